package records

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// allowPlain decides whether the rows of a table, which separator splits, can take the fast path.
// They cannot if their cells need more than a split at one byte.
func (t *table) allowPlain(separator string) {
	goesByPosition := t.IsLinedUp && t.hasOthers && t.kind != sentence
	if len(separator) != 1 || t.padded || t.missing != nil || goesByPosition {
		t.plain = 0
		return
	}
	t.plain = separator[0]
}

// splitPlain is the fast path for rows of numbers. It appends the cells of a line that has just the
// table's, none of them quoted or empty, with only digits in each field. No such line is skipped.
func (p *parser) splitPlain(t *table, cells []string, text string) (_ []string, ok bool) {
	if t.plain == 0 || p.OneCell && !number.IsDigits(text) {
		return nil, false
	}
	start := 0
	for i := range len(text) {
		switch text[i] {
		case '"', '[':
			return nil, false
		case t.plain:
			if i == start || len(cells) == t.width {
				return nil, false
			}
			cells = append(cells, text[start:i])
			start = i + 1
		}
	}
	cells = append(cells, text[start:])
	if len(cells) != t.width && t.width != maxCells {
		return nil, false
	}
	for _, place := range t.Places {
		if place.From >= len(cells) || !number.IsDigits(cells[place.From]) {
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
func (t *table) isOneCell() bool { return t.separator == "" && !t.hasOthers && t.missing == nil }
