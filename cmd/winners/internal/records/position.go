package records

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file tells a row from a header or a title where the user gave the fields' positions. No name
// shows a header there, and a row's label may be any text. So a number in a field makes a row.

// hasWordsInFields reports whether a line is a header where the user gave positions.
func (t *table) hasWordsInFields(text string) bool {
	lacksWord := func(place Place) bool { return !isWord(t.Names[place.From]) }
	return !slices.ContainsFunc(t.Places, lacksWord) && !t.holdsValue(text)
}

// headsNumberedColumns reports whether a line of a queue is a header by its first cell, where the user gave
// positions. That cell heads labels; or it is empty above an index, as in pandas's ,0,1,2.
func headsNumberedColumns(q *queue, i int, t *table) bool {
	if t.kind == commented {
		return false
	}
	if first := NormalizeHeading(t.Names[0]); first != "" {
		return headsLabels(first)
	}
	for position, name := range t.Names[1:] {
		if name != strconv.Itoa(position) {
			return false
		}
	}
	below := q.peek(i + 1)
	return below != nil && !strings.HasPrefix(below.text, t.separator)
}

// headsLabels reports whether a heading has the word name or id. With a digit, as in ID 7, it is a label itself.
func headsLabels(heading string) bool {
	if strings.ContainsFunc(heading, unicode.IsDigit) {
		return false
	}
	words := strings.FieldsFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.Contains(words, "name") || slices.Contains(words, "id")
}

// splitterOfValues returns the separator, other than the space, that puts a number in a field which the
// user gave by position. The line is split by that, whatever its other cells hold.
func (p *parser) splitterOfValues(text string) (_ splitter, found bool) {
	if !p.byPosition() {
		return splitter{}, false
	}
	for _, s := range splittersOf(text) {
		if !s.isSpaced() && p.newTable(nil, s).holdsValue(text) {
			return s, true
		}
	}
	return splitter{}, false
}

// isLabelledRow reports whether a line is a row of a table whose first cell is a label, such as Input: or #4.
// A list in brackets does not count, since its commas only look like the table's.
func (p *parser) isLabelledRow(t *table, text string) bool {
	if t.PlaceOf(0) != nil || t.isSpaced() || p.Lists && hasCloser(text) {
		return false
	}
	if t.separator != "" {
		return t.holdsValue(text)
	}
	_, found := p.splitterOfValues(text)
	return found
}

// holdsValue reports whether a line has a number in a field, and so is meant as a row. If spaces split it
// and a label comes first, any number counts, since a label of several words moves the others along.
func (t *table) holdsValue(text string) bool {
	mayShift := t.isSpaced() && t.PlaceOf(0) == nil
	for i, cell := range t.cells(text) {
		if (mayShift || t.PlaceOf(i) != nil) && !isEmpty(cell) && !isWord(cell) {
			return true
		}
	}
	return false
}

func isWord(cell string) bool {
	cell = number.Trim(cell)
	return cell != "" && !number.HasNumericPrefix(cell) && !isNumber(cell)
}
