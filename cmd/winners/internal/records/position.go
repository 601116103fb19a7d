package records

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file distinguishes rows from headers and titles when the user selects
// fields by position. Column names cannot identify the header in that case, and
// the other columns may contain any text, so a line is a row if it has a number
// in a field.

// hasWordsInFields reports whether a line has a word in every field and no
// numeric value, which makes it a header.
func (rf *rowFormat) hasWordsInFields(text string) bool {
	lacksWord := func(span Span) bool { return !isWord(rf.Names[span.From]) }
	return !slices.ContainsFunc(rf.Spans, lacksWord) && !rf.hasFieldValue(text)
}

// isHeaderByFirstCell reports whether line i is a header even though it has
// numbers in its fields. It is if its first cell names a column of labels, or
// if it has the form of pandas's ",0,1,2" and the next line starts with an
// index.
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

// namesLabelColumn reports whether a column name contains the word "name" or
// "id". Text with a digit, such as "ID 7", is a label rather than a column
// name.
func namesLabelColumn(name string) bool {
	if strings.ContainsFunc(name, unicode.IsDigit) {
		return false
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.Contains(words, "name") || slices.Contains(words, "id")
}

// splitterOfValues looks for a separator, other than a space, that puts a
// number in a field that was selected by position. If there is one, the line
// must be split by it, whatever its other cells contain.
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

// isLabeledRow reports whether a line is a table row whose first cell is a
// label, such as "Input:" or "#4". A line with a list in brackets does not
// count, because the list's commas could be mistaken for the table's.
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

// hasFieldValue reports whether a line has a number in a field, and so is meant
// to be a row. If the line is space-separated and starts with a label, a number
// in any cell counts, because a label of several words shifts the later cells.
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
