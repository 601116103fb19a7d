package records

import (
	"errors"
	"math"
	"strings"

	"github.com/rivo/uniseg"
)

var errSpaces = errors.New("its spaces do not show which cell is in which column; " +
	"line it up with the header, put any list in brackets, or use commas")

// An extent is where a word stands in the columns of a terminal, up to but not including to.
type extent struct{ from, to int }

// extents returns where some words, in their order, stand in a line.
func extents(text string, words []string) (all []extent) {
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

// alignedCells returns the cells of a row under a header that spaces split, given its words. Either
// they line up, or there is one for each heading.
func (t *table) alignedCells(text string, words []string) ([]string, error) {
	if t.hasOthers {
		spans := extents(text, words)
		if t.hasRowName(spans) {
			return words, t.tooWide(text)
		}
		if cells := t.byPosition(words, spans, t.hasGaps || hasWideGap(text)); cells != nil {
			return cells, nil
		}
	}
	if len(words) < t.named {
		return words, errSpaces
	}
	return words, nil
}

// hasRowName reports whether the first word of a row stands apart, and before every heading.
func (t *table) hasRowName(spans []extent) bool {
	return len(spans) > 1 && spans[0].to < t.headings[0].from && spans[1].from > spans[0].to+1
}

// byPosition returns the cells of a row if each starts or ends where its heading does, and reaches no
// other; or else nil. Where wide gaps part the columns, a cell may be several words.
func (t *table) byPosition(words []string, spans []extent, hasGaps bool) (cells []string) {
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
