package input

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/winners/winners/solve"
)

// This file reads one row as a circle.

// parse reads a row under a header, which may be nil, and says what delimits it.
func (c *circleReader) parse(r row, h *header) (_ solve.Circle, delimiter string, _ error) {
	if circle, ok := c.parsePlain(r, h); ok {
		return circle, c.delimiter, nil
	}
	switch {
	case r.err != nil:
		return solve.Circle{}, "", r.err
	case isObject(r.text):
		cells, err := members(r.text, circleColumns)
		return circleOf(cells, "", err)
	case h != nil && h.hasOthers(), h != nil && h.delimiter != " " && strings.Contains(r.text, h.delimiter):
		cells, err := h.pick(r.text, h.delimiter)
		return circleOf(cells, h.delimiter, err)
	}

	text := trim(fold(r.text))
	if strings.Contains(text, "=") {
		cells, err := namedCells(text)
		return circleOf(cells, ",", err)
	}
	inside, isList := unbracket(text)
	if isList {
		text = strings.ReplaceAll(inside, "\n", " ")
	} else if r.element {
		return solve.Circle{}, "", fmt.Errorf("%s is neither an object nor a pair", Quote(text))
	}
	// Lines typed by hand mix their delimiters. At most one makes two numbers.
	var firstErr error
	for _, delimiter := range delimitersIn(text) {
		if delimiter == "," && !isList && c.commaIsInNumber(text) {
			continue
		}
		cells, err := pair(text, delimiter, h)
		circle, _, err := circleOf(cells, delimiter, err)
		if err == nil {
			return circle, delimiter, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return solve.Circle{}, "", firstErr
}

// commaIsInNumber reports whether a comma in a row is part of a number, in a file
// whose delimiter is something else.
func (c *circleReader) commaIsInNumber(text string) bool {
	return notationOf(c.delimiter) != standard || c.delimiter == " " && ungroup(text) != text
}

// parsePlain is the fast path of parse, for digits, the file's delimiter, digits.
func (c *circleReader) parsePlain(r row, h *header) (_ solve.Circle, ok bool) {
	first, at := plainPrefix(r.text)
	if first < 1 || at == len(r.text) || r.text[at:at+1] != c.delimiter || r.element || h != nil && h.hasOthers() {
		return solve.Circle{}, false
	}
	second, length := plainPrefix(r.text[at+1:])
	if h != nil && h.at[0] == 1 {
		first, second = second, first
	}
	return solve.Circle{N: first, K: second}, min(first, second) >= 1 && at+1+length == len(r.text)
}

// pair splits a row that holds only n and k, in the order of the header if any.
func pair(text, delimiter string, h *header) ([]string, error) {
	if h != nil {
		return h.pick(text, delimiter)
	}
	switch cells := split(text, delimiter); len(cells) {
	case 2:
		return cells, nil
	case 0, 1:
		return nil, fmt.Errorf("%s is not the two numbers n and k", Quote(text))
	}
	return nil, fmt.Errorf("%s has more than the two cells n and k; with other columns, add a header that names n and k", Quote(text))
}

// namedCells reads n = 5, k = 2, in either order. A value runs up to the next
// name, so it may hold commas.
func namedCells(text string) ([]string, error) {
	const separators = ",; \t"
	if parts := strings.SplitN(text, "=", 4); len(parts) == 3 {
		middle := trim(parts[1])
		cut := strings.LastIndexAny(middle, separators) + 1
		values := []string{strings.TrimRight(middle[:cut], separators), strings.TrimRight(parts[2], separators)}
		switch [2]int{indexOfColumn(circleColumns, parts[0]), indexOfColumn(circleColumns, middle[cut:])} {
		case [2]int{0, 1}:
			return values, nil
		case [2]int{1, 0}:
			return []string{values[1], values[0]}, nil
		}
	}
	return nil, fmt.Errorf("%s is not of the form n = 5, k = 2", Quote(text))
}

// circleOf reads the cells for n and k, unless finding them gave an error.
func circleOf(cells []string, delimiter string, err error) (circle solve.Circle, _ string, _ error) {
	if err == nil {
		circle.N, err = parsePositive("n", cells[0], notationOf(delimiter))
	}
	if err == nil {
		circle.K, err = parsePositive("k", cells[1], notationOf(delimiter))
	}
	return circle, delimiter, err
}
