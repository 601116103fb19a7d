package records

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

var errSpaces = errors.New("cannot tell from the spacing which column each value belongs to; " +
	"align the row with the header, put any list in brackets, or separate the columns with commas")

// An extent is where a word stands in the columns of a terminal, up to but not including to.
type extent struct{ from, to int }

// extents returns where some words, in their order, stand in a line.
func extents(text string, words []string) []extent {
	all := make([]extent, 0, len(words))
	column := 0
	for _, word := range words {
		gap, rest, _ := strings.Cut(text, word)
		from := column + uniseg.StringWidth(gap)
		column = from + uniseg.StringWidth(word)
		text = rest
		all = append(all, extent{from, column})
	}
	return all
}

// alignedCells returns the cells of a row under a header that spaces split, given its words. They may
// line up, there may be one for each heading, or wide gaps may part them. If two readings give
// different questions, the row is bad.
func (s *Syntax) alignedCells(t *table, text string, words []string) ([]string, error) {
	var linedUp, byGaps []string
	hasGaps := hasWideGap(text)
	if t.hasOthers {
		spans := extents(text, words)
		if t.hasRowName(spans) {
			return words, t.tooWide(text)
		}
		linedUp = t.linedUpCells(words, spans, t.hasGaps || hasGaps)
	}
	mayBeTyped := len(words) == t.named && !hasGaps // It may line up by chance.
	if linedUp != nil && !mayBeTyped {
		return linedUp, nil
	}
	if hasGaps {
		byGaps = splitter{separator: wideGap}.cells(text)
	}
	byWordsIsValid := len(words) == t.named && s.areValid(t, words)
	switch {
	case byWordsIsValid && (s.disagree(t, words, linedUp) || s.disagree(t, words, byGaps)):
		return words, errSpaces
	case byWordsIsValid:
		return words, nil
	case linedUp != nil:
		return linedUp, nil
	case len(byGaps) == t.named:
		return byGaps, nil
	case len(words) < t.named:
		return words, errSpaces
	default:
		return words, nil
	}
}

// disagree reports whether a second reading of a row is valid, and has another value in some field.
// Any text is valid, so there the first reading stands.
func (s *Syntax) disagree(t *table, first, second []string) bool {
	if s.AnyText || !s.areValid(t, second) {
		return false
	}
	return slices.ContainsFunc(t.Places, func(place Place) bool { return first[place.From] != second[place.From] })
}

// tabsMayAlign reports whether a short row has a second reading, in which the doubled tabs of its header
// only line it up. A long cell then takes the place of one of them.
func (s *Syntax) tabsMayAlign(t *table, cells []string) bool {
	if t.separator != "\t" || len(cells) >= t.named {
		return false
	}
	rest := slices.DeleteFunc(slices.Clone(cells), isEmpty)
	var aligned []string
	for i := 0; len(rest) > 0 && i < min(t.named, maxTabs*len(cells)); i++ {
		if isEmpty(t.Names[i]) {
			aligned = append(aligned, "")
		} else {
			aligned = append(aligned, rest[0])
			rest = rest[1:]
		}
	}
	fillsHeader := len(rest) == 0 && len(aligned) == t.named
	return fillsHeader && s.areValid(t, cells) && s.disagree(t, cells, aligned)
}

// maxTabs is more than anyone puts between two headings. It keeps a row from costing its header's width.
const maxTabs = 16

// hasRowName reports whether the first word of a row stands apart, and before every heading.
func (t *table) hasRowName(spans []extent) bool {
	return len(spans) > 1 && spans[0].to < t.headings[0].from && spans[1].from > spans[0].to+1
}

// linedUpCells returns the cells of a row if each starts or ends where its heading does, and reaches no
// other; or else nil. Where wide gaps part the columns, a cell may be several words.
func (t *table) linedUpCells(words []string, spans []extent, hasGaps bool) []string {
	if len(words) == 0 {
		return nil
	}
	cells := make([]string, 0, len(words))
	for i, heading := range t.headings {
		if len(words) == 0 {
			break // The rest are empty, and a row must not cost its header's width.
		}
		if spans[0].from >= heading.to {
			cells = append(cells, "")
			continue
		}
		limit := math.MaxInt
		if i+1 < len(t.headings) {
			limit = t.headings[i+1].from
		}
		count := 1
		if hasGaps {
			count = phraseLen(spans, limit)
		}
		from, to := spans[0].from, spans[count-1].to
		if to > limit || from != heading.from && to != heading.to {
			return nil
		}
		cells = append(cells, strings.Join(words[:count], " "))
		words, spans = words[count:], spans[count:]
	}
	if len(words) > 0 {
		return nil
	}
	return cells
}

// phraseLen counts the first word, and those that follow it after single spaces and end by a column.
func phraseLen(spans []extent, limit int) int {
	count := 1
	for count < len(spans) && spans[count].from == spans[count-1].to+1 && spans[count].to <= limit {
		count++
	}
	return count
}
