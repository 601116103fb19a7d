package records

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// An extent is where a word stands in the columns of a terminal, up to but not including to.
type extent struct{ from, to int }

// extents returns where some words, in their order, stand in a line.
func extents(text string, words []string) (all []extent) {
	column := 0
	for _, word := range words {
		gap, rest, _ := strings.Cut(text, word)
		from := column + uniseg.StringWidth(gap)
		text, column = rest, from+uniseg.StringWidth(word)
		all = append(all, extent{from, column})
	}
	return all
}

// place returns the cells of a row that spaces line up, given its words: each cell must start or end
// where its heading does, and reach no other. Otherwise it returns nil.
func (t *table) place(text string, words []string) (cells []string) {
	if t.headings == nil || !t.hasOthers {
		return nil
	}
	spans, hasGaps := extents(text, words), t.hasGaps || strings.Contains(number.Trim(text), wideGap)
	if len(spans) > 1 && spans[0].to < t.headings[0].from && spans[1].from > spans[0].to+1 {
		return slices.Concat(words, words) // The first is a row's name, with no heading, so there are too many.
	}
	for i, heading := range t.headings {
		if len(spans) == 0 {
			break // The rest are empty, and a row must not cost its header's width.
		}
		if spans[0].from >= heading.to {
			cells = append(cells, "")
			continue
		}
		reachesNext := func(word extent) bool { return i+1 < len(t.headings) && word.to > t.headings[i+1].from }
		last := 0
		for hasGaps && last+1 < len(spans) && spans[last+1].from == spans[last].to+1 && !reachesNext(spans[last+1]) {
			last++
		}
		if reachesNext(spans[last]) || spans[0].from != heading.from && spans[last].to != heading.to {
			return nil
		}
		cells, words, spans = append(cells, strings.Join(words[:last+1], " ")), words[last+1:], spans[last+1:]
	}
	if len(spans) > 0 {
		return nil
	}
	return cells
}
