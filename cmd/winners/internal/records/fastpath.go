package records

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// configureFastPath enables or disables the fast path for rows with the given
// separator. The fast path is possible only if splitting at a single byte is
// enough to find the cells.
func (rf *rowFormat) configureFastPath(separator string) {
	needsPositions := rf.IsAligned && rf.hasOtherColumns && rf.kind != proseHeader
	if len(separator) != 1 || rf.padded || rf.missing != nil || needsPositions {
		rf.fastSeparator = 0
		return
	}
	rf.fastSeparator = separator[0]
}

// splitFast is the fast path for rows of numbers. It appends the cells of text
// and returns true if the line has the expected number of cells, has no quotes,
// square brackets or empty cells before the last, and has only digits in each
// field. A line like that is never skipped.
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

// isPlainText reports whether, with AnyText, a line can be recognized as a row
// from its first letter. The only skipped line that starts with a letter is
// "sep=".
func (s *Syntax) isPlainText(text string) bool {
	if !s.AnyText {
		return false
	}
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && !strings.HasPrefix(text, "sep=")
}

// isOneCell reports whether the rows are free-form lines that contain nothing
// but the field.
func (rf *rowFormat) isOneCell() bool {
	return rf.separator == "" && !rf.hasOtherColumns && rf.missing == nil
}
