package records

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

var errAmbiguousSpacing = errors.New("cannot tell from the spacing which column each value belongs to; " +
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
func (s *Syntax) alignedCells(rf *rowFormat, text string, words []string) ([]string, error) {
	var byPosition, byGaps []string
	hasGaps := hasWideGap(text)
	if rf.hasOtherColumns {
		positions := extents(text, words)
		if rf.hasRowName(positions) {
			return words, rf.tooManyCellsError(text)
		}
		byPosition = rf.cellsByPosition(words, positions, rf.hasGaps || hasGaps)
	}
	mayBeUnaligned := len(words) == rf.numNames && !hasGaps // It may line up by chance.
	if byPosition != nil && !mayBeUnaligned {
		return byPosition, nil
	}
	if hasGaps {
		byGaps = splitter{separator: wideGap}.cells(text)
	}
	byWordsIsValid := len(words) == rf.numNames && s.areValid(rf, words)
	switch {
	case byWordsIsValid && (s.disagree(rf, words, byPosition) || s.disagree(rf, words, byGaps)):
		return words, errAmbiguousSpacing
	case byWordsIsValid:
		return words, nil
	case byPosition != nil:
		return byPosition, nil
	case len(byGaps) == rf.numNames:
		return byGaps, nil
	case len(words) < rf.numNames:
		return words, errAmbiguousSpacing
	default:
		return words, nil
	}
}

// disagree reports whether a second reading of a row is valid, and has another value in some field.
// Any text is valid, so there the first reading stands.
func (s *Syntax) disagree(rf *rowFormat, first, second []string) bool {
	if s.AnyText || !s.areValid(rf, second) {
		return false
	}
	return slices.ContainsFunc(rf.Spans, func(span Span) bool { return first[span.From] != second[span.From] })
}

// tabsMayAlign reports whether a short row has a second reading, in which the doubled tabs of its header
// only line it up. A long cell then takes the place of one of them.
func (s *Syntax) tabsMayAlign(rf *rowFormat, cells []string) bool {
	if rf.separator != "\t" || len(cells) >= rf.numNames {
		return false
	}
	rest := slices.DeleteFunc(slices.Clone(cells), isEmpty)
	var aligned []string
	for i := 0; len(rest) > 0 && i < min(rf.numNames, maxTabs*len(cells)); i++ {
		if isEmpty(rf.Names[i]) {
			aligned = append(aligned, "")
		} else {
			aligned = append(aligned, rest[0])
			rest = rest[1:]
		}
	}
	fillsHeader := len(rest) == 0 && len(aligned) == rf.numNames
	return fillsHeader && s.areValid(rf, cells) && s.disagree(rf, cells, aligned)
}

// maxTabs is more than anyone puts between two headings. It keeps a row from costing its header's width.
const maxTabs = 16

// hasRowName reports whether the first word of a row stands apart, and before every heading.
func (rf *rowFormat) hasRowName(positions []extent) bool {
	return len(positions) > 1 && positions[0].to < rf.nameExtents[0].from && positions[1].from > positions[0].to+1
}

// cellsByPosition returns the cells of a row if each starts or ends where its heading does, and reaches no
// other; or else nil. Where wide gaps part the columns, a cell may be several words.
func (rf *rowFormat) cellsByPosition(words []string, positions []extent, hasGaps bool) []string {
	if len(words) == 0 {
		return nil
	}
	cells := make([]string, 0, len(words))
	for i, nameExtent := range rf.nameExtents {
		if len(words) == 0 {
			break // The rest are empty, and a row must not cost its header's width.
		}
		if positions[0].from >= nameExtent.to {
			cells = append(cells, "")
			continue
		}
		limit := math.MaxInt
		if i+1 < len(rf.nameExtents) {
			limit = rf.nameExtents[i+1].from
		}
		count := 1
		if hasGaps {
			count = phraseLen(positions, limit)
		}
		from, to := positions[0].from, positions[count-1].to
		if to > limit || from != nameExtent.from && to != nameExtent.to {
			return nil
		}
		cells = append(cells, strings.Join(words[:count], " "))
		words, positions = words[count:], positions[count:]
	}
	if len(words) > 0 {
		return nil
	}
	return cells
}

// phraseLen counts the first word, and those that follow it after single spaces and end by a column.
func phraseLen(positions []extent, limit int) int {
	count := 1
	for count < len(positions) && positions[count].from == positions[count-1].to+1 && positions[count].to <= limit {
		count++
	}
	return count
}
