package records

import (
	"errors"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file reads tables whose cells are split by spaces, though a cell may hold one too.

var errSpaces = errors.New("its spaces do not show which cell is in which column; line it up with the header, or use commas or tabs")

// An extent is where a cell stands in its line, up to but not including to.
type extent struct{ from, to int }

// splitAtGaps splits text at each tab, and at each run of at least gap spaces. The extents are in bytes.
func (s splitter) splitAtGaps(text string, gap int) (cells []string, extents []extent) {
	spaces := strings.Repeat(" ", gap)
	for rest := text; len(cells) < maxCells; {
		rest = strings.TrimLeftFunc(rest, number.IsBlank)
		if rest == "" {
			break
		}
		end := s.protectedPrefix(rest, true)
		for end < len(rest) && rest[end] != '\t' && !strings.HasPrefix(rest[end:], spaces) {
			end++
		}
		cell, from := number.Trim(rest[:end]), len(text)-len(rest)
		cells, extents, rest = append(cells, s.content(cell)), append(extents, extent{from, from + len(cell)}), rest[end:]
	}
	return cells, extents
}

// isSpaced reports whether a line has more spaces than it takes to part its words.
func isSpaced(line string) bool {
	line = strings.TrimRight(line, " ")
	return strings.HasPrefix(line, " ") || strings.Contains(line, "  ")
}

// splitAligned makes the record of a row under such a header. There are two readings: by where the
// words stand, and by their count. A row that is flush with its headings is read by position.
// Otherwise it may only have been typed loosely, and it is bad if both readings fit and differ.
func (r *Reader) splitAligned(t *table, text string) {
	placed, fit := t.place(text)
	r.record = Record{Header: t.Header, Cells: placed}
	if fit == flush {
		return
	}
	isValid := fit != apart && r.isValid()
	r.splitByCount(t, text)
	isFull := r.isValid() && len(r.record.Cells) == t.width
	switch {
	case !isValid:
	case fit == afterRowName:
		r.record.Err = t.errTooWide(text)
	case !isFull:
		r.record = Record{Header: t.Header, Cells: placed}
	case fit == likely && !t.asksTheSame(placed, r.record.Cells):
		r.record.Err = errSpaces
	}
}

// splitByCount splits a row at wide gaps if that fills the header, and otherwise at every space.
// It is then bad if a blank cell, or a space inside one, could have moved a field.
func (r *Reader) splitByCount(t *table, text string) {
	split := func(gap int) (cells []string, isValid bool) {
		cells, _ = t.splitAtGaps(text, gap)
		r.record = Record{Header: t.Header, Cells: cells}
		if len(cells) > t.width {
			r.record.Err = t.errTooWide(text)
		}
		return cells, r.isValid()
	}
	wide, isWideValid := split(2)
	if isWideValid && t.Names != nil && len(wide) == t.width {
		return
	}
	words, isValid := split(1)
	mayHaveHole := isSpaced(t.headed) && strings.Contains(strings.TrimRight(text, " "), "   ")
	isShort := len(words) < t.width && (mayHaveHole || t.mayHaveSpaceInName())
	if t.Names != nil && (isWideValid && !slices.Equal(wide, words) || isValid && isShort) {
		r.record.Err = errSpaces
	}
}

// asksTheSame reports whether two rows that have every field agree on them.
func (t *table) asksTheSame(a, b []string) bool {
	return !slices.ContainsFunc(t.places, func(place Place) bool { return a[place.From] != b[place.From] })
}

// mayHaveSpaceInName reports whether two words before a field may be one name.
func (t *table) mayHaveSpaceInName() bool {
	for i := 1; i < t.lastField(); i++ {
		if t.PlaceOf(i-1) == nil && t.PlaceOf(i) == nil {
			return true
		}
	}
	return false
}

// lastField returns the index of the last cell that a row needs.
func (t *table) lastField() (last int) {
	for _, place := range t.places {
		last = max(last, place.From)
	}
	return last
}
