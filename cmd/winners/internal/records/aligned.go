package records

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file reads tables whose cells are split by spaces, though a cell may hold one too.

var errSpaces = errors.New("its spaces do not show which cell is in which column; line it up with the header, or use commas or tabs")

// An extent is the columns of the screen that a cell takes, up to but not including to.
type extent struct{ from, to int }

// splitAtGaps splits text at each tab, and at each run of at least gap spaces.
func (s splitter) splitAtGaps(text string, gap int) (cells []string, extents []extent) {
	spaces, column := strings.Repeat(" ", gap), 0
	for len(cells) < maxCells {
		rest := strings.TrimLeftFunc(text, number.IsBlank)
		if rest == "" {
			break
		}
		end := s.protectedPrefix(rest, true)
		for end < len(rest) && rest[end] != '\t' && !strings.HasPrefix(rest[end:], spaces) {
			end++
		}
		cell := number.Trim(rest[:end])
		from := column + utf8.RuneCountInString(text[:len(text)-len(rest)])
		column, text = from+utf8.RuneCountInString(rest[:end]), rest[end:]
		cells, extents = append(cells, s.content(cell)), append(extents, extent{from, column})
	}
	return cells, extents
}

// splitAligned makes the record of a row under such a header. There are two readings: by
// wide gaps, and by every space. One is taken if it is sure, or has no rival.
func (r *Reader) splitAligned(t *table, text string) {
	var wide []string
	var isWideValid bool
	for _, gap := range []int{2, 1} {
		cells, extents := t.splitAtGaps(text, gap)
		r.record = Record{Header: t.Header, Cells: cells}
		if len(cells) > t.width {
			r.record.Err = t.errTooWide(text)
		}
		isValid := r.isValid()
		if t.Names == nil && gap == 1 || t.Names != nil && isValid && (gap == 2 && len(cells) == t.width || t.linesUp(extents)) {
			return
		}
		if gap == 2 {
			wide, isWideValid = cells, isValid
			continue
		}
		hasRival := isWideValid && !slices.Equal(wide, cells)
		mayHaveHole := t.headings != nil && strings.Contains(strings.TrimRight(text, " "), "   ")
		isShort := len(cells) < t.width && (mayHaveHole || t.mayHaveSpaceInName())
		if hasRival || isValid && isShort {
			r.record.Err = errSpaces
		}
	}
}

// linesUp reports whether each field's cell stands under its heading.
func (t *table) linesUp(cells []extent) bool {
	return t.headings != nil && !slices.ContainsFunc(t.places, func(place Place) bool {
		cell, heading := cells[place.From], t.headings[place.From]
		return cell.to <= heading.from || heading.to <= cell.from
	})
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
