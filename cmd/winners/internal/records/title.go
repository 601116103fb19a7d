package records

import (
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A Title is a line above the rows of a file in which no header was found. It may have been meant for one.
type Title struct {
	Text      string   // Less any brackets around it.
	Cells     []string // As the first row's separator splits it.
	Separator string
	RowWidth  int   // The number of cells in that row, or 0 if no row is valid.
	Lack      error // Which field it does not name, and what to do; or nil.
}

// IsWords reports whether the title holds a letter, and no cell with = or a number.
func (t Title) IsWords() bool { return areHeadings(t.Cells) }

// StartsLikeData reports whether the title starts as a row does.
func (t Title) StartsLikeData() bool { return startsLikeData(t.Text) }

// FitsRow reports whether the title could head the row. If spaces split it, it must have a heading for each cell.
func (t Title) FitsRow() bool {
	if t.Separator != " " || len(t.Cells) == t.RowWidth {
		return true
	}
	return len(splitter{separator: wideGap}.cells(t.Text)) == t.RowWidth
}

// checkTitle refuses a line that may head rows of some width.
func (p *parser) checkTitle(l line, separator string, rowWidth int) error {
	text, _ := unbracket(l.text)
	title := Title{Text: text, Cells: splitter{separator: separator}.cells(text), Separator: separator, RowWidth: rowWidth}
	if len(title.Cells) < 2 {
		return nil
	}
	if t := p.newTable(title.Cells, splitter{}); t.missing != nil {
		title.Lack = fmt.Errorf("the header has no column %s; if it is no header, remove it", t.lack())
	}
	if err := p.CheckTitle(title); err != nil {
		return &Error{l.number, err}
	}
	return nil
}

// isInOrder reports whether the fields of a header stand as they would with no header.
func (h *Header) isInOrder() bool {
	return slices.IsSortedFunc(h.Places, func(a, b Place) int { return a.From - b.From })
}

// startsLikeData reports whether a line that is no valid row was still meant for one.
func startsLikeData(text string) bool {
	text = number.Trim(text)
	switch {
	case number.Starts(text), number.StartsWithAny(text, number.Openers), isErrorCell(text):
		return true
	default:
		return strings.Contains(text, "=") || text == `""`
	}
}

// isTitle reports whether a first line is words. It may hold a number, as Week 3 does, unless it
// could then be one of the rows with a slip in it.
func isTitle(text, separator string) bool {
	if startsLikeData(text) {
		return false
	}
	cells := strings.FieldsFunc(number.Fold(text), func(c rune) bool { return strings.ContainsRune(",;|\t ", c) })
	words := len(slices.DeleteFunc(slices.Clone(cells), isNumber))
	if words == 1 && len(cells) == 2 {
		return !strings.Contains(text, separator)
	}
	return 2*words > len(cells)
}
