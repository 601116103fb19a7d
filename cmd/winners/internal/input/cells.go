package input

import (
	"slices"
	"strings"
)

// maxCells is more columns than a spreadsheet has. Splitting stops there, and
// leaves the rest of the row in the last cell.
const maxCells = 1 << 15

// delimiters are what may split a row into cells, the least ambiguous first.
// A space stands for any run of spaces and tabs.
var delimiters = []string{";", "\t", ",", "，", " "}

// delimitersIn returns the delimiters that text holds, and always the space.
func delimitersIn(text string) []string {
	text = trim(text)
	return slices.DeleteFunc(slices.Clone(delimiters), func(d string) bool {
		return d != " " && !strings.Contains(text, d)
	})
}

// split returns the cells of a row, trimmed and unquoted, without the empty ones
// at its end. A cell in quotes or brackets may hold the delimiter.
func split(text, delimiter string) []string {
	if delimiter == " " {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	cells := make([]string, 0, 4)
	for text != "" && len(cells) < maxCells {
		if delimiter == " " {
			text = strings.TrimLeft(text, " ")
		}
		from := protectedPrefix(text)
		end := len(text)
		if at := strings.Index(text[from:], delimiter); at >= 0 {
			end = from + at
		}
		cells = append(cells, unquote(trim(text[:end])))
		text = text[min(end+len(delimiter), len(text)):]
	}
	if text != "" {
		cells = append(cells, text)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// protectedPrefix returns the length of the quoted text or bracketed list that
// starts a cell, or 0.
func protectedPrefix(text string) int {
	start := len(text) - len(strings.TrimLeft(text, " "))
	switch cell := text[start:]; {
	case startsWithAny(cell, `"`):
		for at := 1; at < len(cell); at++ {
			if cell[at] == '"' {
				if at++; !startsWithAny(cell[at:], `"`) {
					return start + at
				}
			}
		}
	case startsWithAny(cell, openers):
		inside := strings.TrimLeft(cell[1:], digits+"+-.,; eE^*_")
		if startsWithAny(inside, closers) {
			return len(text) - len(inside)
		}
	}
	return 0
}

func unquote(cell string) string {
	if len(cell) < 2 || cell[0] != '"' || protectedPrefix(cell) != len(cell) {
		return cell
	}
	return trim(strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`))
}

// unbracket returns what is inside the pair of brackets around text, after which
// only separators may follow.
func unbracket(text string) (inside string, ok bool) {
	text = strings.TrimRight(text, ",; \t")
	if len(text) < 2 {
		return text, false
	}
	kind := strings.IndexByte(openers, text[0])
	if kind < 0 || text[len(text)-1] != closers[kind] {
		return text, false
	}
	return text[1 : len(text)-1], true
}

// isDataCell reports whether a cell is a number, or what a program writes in
// place of one.
func isDataCell(cell string) bool {
	return isNumber(cell) || isErrorCell(cell) ||
		slices.Contains([]string{"nan", "na", "n/a", "null", "none", "inf", "-inf", "infinity"}, strings.ToLower(cell))
}
