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

// An extent is the range of terminal columns that a word occupies. It includes
// from and excludes to.
type extent struct{ from, to int }

// extents returns the extent of each word in text. The words must appear in order.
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

// alignedCells returns the cells of a row under a space-separated header, given
// the row's words. There are three ways to interpret the row: by the positions
// of its words, as one word per column, or as cells separated by wide gaps. It
// returns an error if two interpretations give different values for a field.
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
	mayBeUnaligned := len(words) == rf.numNames && !hasGaps // Any alignment may be a coincidence.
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

// disagree reports whether a second interpretation of a row is valid and has a
// different value in some field. With AnyText, almost every interpretation is
// valid, so it returns false and the first one is used.
func (s *Syntax) disagree(rf *rowFormat, first, second []string) bool {
	if s.AnyText || !s.areValid(rf, second) {
		return false
	}
	return slices.ContainsFunc(rf.Spans, func(span Span) bool { return first[span.From] != second[span.From] })
}

// tabsMayAlign reports whether a short tab-separated row is ambiguous.
// Consecutive tabs in a header may be padding rather than unnamed columns, and
// a row with a long cell then needs fewer tabs. The row is ambiguous if that
// interpretation is also valid and gives different values.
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

// maxTabs is more tabs than anyone puts between two column names. The limit
// keeps the time to process a short row independent of the header's width.
const maxTabs = 16

// hasRowName reports whether the first word of a row lies entirely to the left
// of the first column name, and is followed by a wide gap.
func (rf *rowFormat) hasRowName(positions []extent) bool {
	return len(positions) > 1 && positions[0].to < rf.nameExtents[0].from && positions[1].from > positions[0].to+1
}

// cellsByPosition assigns words to columns by their positions. Each cell must
// start or end where its column name does, and must not extend into the next
// column. Otherwise the result is nil. If hasGaps is true, a cell may contain
// several words.
func (rf *rowFormat) cellsByPosition(words []string, positions []extent, hasGaps bool) []string {
	if len(words) == 0 {
		return nil
	}
	cells := make([]string, 0, len(words))
	for i, nameExtent := range rf.nameExtents {
		if len(words) == 0 {
			// The remaining cells are empty. Stop here, so that a short row is cheap
			// even under a wide header.
			break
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

// phraseLen returns the number of words in the first phrase. A phrase is a run
// of words that are separated by single spaces and that end no later than
// limit.
func phraseLen(positions []extent, limit int) int {
	count := 1
	for count < len(positions) && positions[count].from == positions[count-1].to+1 && positions[count].to <= limit {
		count++
	}
	return count
}
