package records

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// configureFastPath decides whether the rows of a table, which separator splits, can take the fast path.
// They cannot if their cells need more than a split at one byte.
func (rf *rowFormat) configureFastPath(separator string) {
	needsPositions := rf.IsAligned && rf.hasOtherColumns && rf.kind != proseHeader
	if len(separator) != 1 || rf.padded || rf.missing != nil || needsPositions {
		rf.fastSeparator = 0
		return
	}
	rf.fastSeparator = separator[0]
}

// splitFast is the fast path for rows of numbers. It appends the cells of a line that has just the
// table's, none of them quoted or empty, with only digits in each field. No such line is skipped.
func (p *parser) splitFast(rf *rowFormat, cells []string, text string) (_ []string, ok bool) {
	if rf.fastSeparator == 0 || p.OneCell && !number.IsDigits(text) {
		return nil, false
	}
	start := 0
	for i := range len(text) {
		switch text[i] {
		case '"', '[':
			return nil, false
		case rf.fastSeparator:
			if i == start || len(cells) == rf.width {
				return nil, false
			}
			cells = append(cells, text[start:i])
			start = i + 1
		}
	}
	cells = append(cells, text[start:])
	if len(cells) != rf.width && rf.width != maxCells {
		return nil, false
	}
	for _, span := range rf.Spans {
		if span.From >= len(cells) || !number.IsDigits(cells[span.From]) {
			return nil, false
		}
	}
	return cells, true
}

// isPlainText reports whether a line is a row by its first letter, where any text is a value. Of the
// lines that are skipped, only sep= starts with one.
func (s *Syntax) isPlainText(text string) bool {
	if !s.AnyText {
		return false
	}
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && !strings.HasPrefix(text, "sep=")
}

// isOneCell reports whether the lines under a table are typed, and each is its one field.
func (rf *rowFormat) isOneCell() bool {
	return rf.separator == "" && !rf.hasOtherColumns && rf.missing == nil
}
