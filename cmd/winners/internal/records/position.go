package records

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// This file gives each word of a row to the heading that it stands under.

// A fit is how well a row lines up with its header.
type fit int

const (
	apart        fit = iota // Some word has no heading.
	afterRowName            // Only the first has none, and it stands left of them all.
	loose                   // Each cell is somewhere under its heading.
	likely                  // Each also starts or ends with its heading, or else wide gaps part them all.
	flush                   // Both.
)

// place returns the cells of a row, with the blank ones before its last, if it lines up.
func (t *table) place(text string) ([]string, fit) {
	if t.headings == nil || !isSpaced(t.headed) && !isSpaced(text) {
		return nil, apart
	}
	cells, fit := t.placeBy(text, utf8.RuneCountInString)
	if len(text) == utf8.RuneCountInString(text) && len(t.headed) == utf8.RuneCountInString(t.headed) {
		return cells, fit
	}
	// Some programs line up by characters, and others by the width that a terminal gives them.
	others, otherFit := t.placeBy(text, uniseg.StringWidth)
	switch {
	case otherFit > fit:
		return others, otherFit
	case otherFit == fit && !slices.Equal(cells, others):
		return nil, apart
	}
	return cells, fit
}

// inColumns returns extents of a line that were in bytes as columns of the screen.
func inColumns(line string, extents []extent, width func(string) int) []extent {
	columns := make([]extent, len(extents))
	var before, last extent
	for i, e := range extents {
		from := last.to + width(line[before.to:e.from])
		before, last = e, extent{from, from + width(line[e.from:e.to])}
		columns[i] = last
	}
	return columns
}

func (t *table) placeBy(text string, width func(string) int) (cells []string, _ fit) {
	_, inBytes := t.splitAtGaps(text, 1)
	words := inColumns(text, inBytes, width)
	if len(words) == 0 {
		return nil, apart
	}
	headings := inColumns(t.headed, t.headings, width)
	hasRowName := len(words) > 1 && words[0].to < headings[0].from && words[1].from > words[0].to+1
	if hasRowName {
		words, inBytes = words[1:], inBytes[1:]
	}
	owners, isFlush, isParted := t.ownersOf(words, headings), true, isSpaced(text)
	for first := 0; first < len(words); {
		owner, last := owners[first], first
		for last+1 < len(words) && owners[last+1] == owner && words[last+1].from == words[last].to+1 {
			last++
		}
		isSplitNumber := last > first && !t.hasList && owner >= 0 && t.PlaceOf(owner) != nil
		if owner < len(cells) || isSplitNumber {
			return nil, apart
		}
		isFlush = isFlush && (words[first].from == headings[owner].from || words[last].to == headings[owner].to)
		isParted = isParted && (first == 0 || words[first].from > words[first-1].to+1)
		cells = append(cells, make([]string, owner-len(cells))...)
		cells, first = append(cells, t.content(text[inBytes[first].from:inBytes[last].to])), last+1
	}
	switch {
	case hasRowName:
		return cells, afterRowName
	case isFlush && isParted && isSpaced(t.headed):
		return cells, flush
	case isFlush || isParted:
		return cells, likely
	}
	return cells, loose
}

// ownersOf returns the index of each word's heading, or -1. That is the only one that the word
// stands under; or else that of a word which single spaces join it to, and which is no field
// if there is a choice.
func (t *table) ownersOf(words, headings []extent) []int {
	owners := slices.Repeat([]int{-1}, len(words))
	next := 0 // The first heading that does not end before the word.
	for i, word := range words {
		for next < len(headings) && headings[next].to <= word.from {
			next++
		}
		if next+1 < len(headings) && headings[next+1].from < word.to {
			return slices.Repeat([]int{-1}, len(words))
		}
		if next < len(headings) && headings[next].from < word.to {
			owners[i] = next
		}
	}
	isJoined := func(i int) bool { return i > 0 && i < len(words) && words[i].from == words[i-1].to+1 }
	for first := 0; first < len(words); first++ {
		if owners[first] >= 0 {
			continue
		}
		end, left, right := first+1, -1, -1
		for isJoined(end) && owners[end] < 0 {
			end++
		}
		if isJoined(first) {
			left = owners[first-1]
		}
		if isJoined(end) {
			right = owners[end]
		}
		if left < 0 || right >= 0 && t.PlaceOf(left) != nil {
			left = right
		}
		for i := first; i < end; i++ {
			owners[i] = left
		}
		first = end - 1
	}
	return owners
}

// indent moves the headings right, for a header that was read without its start.
func (t *table) indent(spaces int) {
	if !isSpaced(t.headed) {
		t.headings = nil
		return
	}
	t.headed = strings.Repeat(" ", spaces) + t.headed
	for i, e := range t.headings {
		t.headings[i] = extent{e.from + spaces, e.to + spaces}
	}
}
