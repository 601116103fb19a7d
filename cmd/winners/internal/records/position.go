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
func (rf *rowFormat) hasWordsInFields(text string) bool {
	lacksWord := func(span Span) bool { return !isWord(rf.Names[span.From]) }
	return !slices.ContainsFunc(rf.Spans, lacksWord) && !rf.hasFieldValue(text)
}

// isHeaderByFirstCell reports whether a line of a queue is a header by its first cell, where the user gave
// positions. That cell heads labels; or it is empty above an index, as in pandas's ,0,1,2.
func isHeaderByFirstCell(q *queue, i int, rf *rowFormat) bool {
	if rf.kind == commentHeader {
		return false
	}
	if first := NormalizeName(rf.Names[0]); first != "" {
		return namesLabelColumn(first)
	}
	for position, name := range rf.Names[1:] {
		if name != strconv.Itoa(position) {
			return false
		}
	}
	below := q.peek(i + 1)
	return below != nil && !strings.HasPrefix(below.text, rf.separator)
}

// namesLabelColumn reports whether a heading has the word name or id. With a digit, as in ID 7, it is a label itself.
func namesLabelColumn(name string) bool {
	if strings.ContainsFunc(name, unicode.IsDigit) {
		return false
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.Contains(words, "name") || slices.Contains(words, "id")
}

// splitterOfValues returns the separator, other than the space, that puts a number in a field which the
// user gave by position. The line is split by that, whatever its other cells hold.
func (p *parser) splitterOfValues(text string) (_ splitter, found bool) {
	if !p.byPosition() {
		return splitter{}, false
	}
	for _, s := range splittersOf(text) {
		if !s.isSpaced() && p.newRowFormat(nil, s).hasFieldValue(text) {
			return s, true
		}
	}
	return splitter{}, false
}

// isLabeledRow reports whether a line is a row of a table whose first cell is a label, such as Input: or #4.
// A list in brackets does not count, since its commas only look like the table's.
func (p *parser) isLabeledRow(rf *rowFormat, text string) bool {
	if rf.SpanAt(0) != nil || rf.isSpaced() || p.Lists && hasCloseBracket(text) {
		return false
	}
	if rf.separator != "" {
		return rf.hasFieldValue(text)
	}
	_, found := p.splitterOfValues(text)
	return found
}

// hasFieldValue reports whether a line has a number in a field, and so is meant as a row. If spaces split it
// and a label comes first, any number counts, since a label of several words moves the others along.
func (rf *rowFormat) hasFieldValue(text string) bool {
	mayShift := rf.isSpaced() && rf.SpanAt(0) == nil
	for i, cell := range rf.cells(text) {
		if (mayShift || rf.SpanAt(i) != nil) && !isEmpty(cell) && !isWord(cell) {
			return true
		}
	}
	return false
}

func isWord(cell string) bool {
	cell = number.Trim(cell)
	return cell != "" && !number.HasNumericPrefix(cell) && !isNumber(cell)
}
