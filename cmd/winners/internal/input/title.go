package input

import (
	"slices"
	"strings"
)

// This file judges the lines above the data.

func isEmptyArray(text string) bool {
	inside, ok := unbracket(trim(text))
	return ok && trim(inside) == ""
}

// isStructured reports whether a row has the form of data, whatever it holds.
func isStructured(r row) bool {
	text := fold(trim(r.text[:min(len(r.text), 256)]))
	name, _, isNamed := strings.Cut(text, "=")
	return r.element || r.partial || r.err != nil || startsWithAny(dropLabel(text), openers) ||
		isNamed && indexOfColumn([]column{nColumn, kColumn, scoresColumn}, name) >= 0
}

// cellsOf splits a line that is not data by the first delimiter that it holds.
func cellsOf(r row) (cells []string, delimiter string) {
	text := fold(r.text[:min(len(r.text), pieceBytes)])
	delimiter = delimitersIn(text)[0]
	return split(text, delimiter), delimiter
}

// isTitle reports whether no cell of a row is a number, in a file with the given
// delimiter. Unless that is the space, Week 3 is one cell; but 5 x, which starts
// like data, never is.
func isTitle(r row, fileDelimiter string) bool {
	if isStructured(r) {
		return false
	}
	cells, delimiter := cellsOf(r)
	if delimiter == " " && fileDelimiter != " " && fileDelimiter != "" {
		numbers := len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !isDataCell(cell) }))
		return numbers == 0 || numbers == 1 && !isDataCell(cells[0])
	}
	return !slices.ContainsFunc(cells, isDataCell)
}
