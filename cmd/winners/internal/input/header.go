package input

import (
	"fmt"
	"slices"
	"strings"
)

// A column is the names of one thing that a game reads, its own name first.
type column []string

var (
	nColumn      = column{"n", "players", "people"}
	kColumn      = column{"k", "step"}
	scoresColumn = column{"scores", "nums"}

	// idColumn is the names of a column that only labels the rows.
	idColumn = column{"id", "index", "#", "no", "no.", "row", "case", "name", "label"}
)

func (c column) String() string {
	return fmt.Sprintf("%s (or %s)", c[0], strings.Join(c[1:], ", "))
}

// columnName returns a heading as columns list it: in lower case, and without a
// remark in parentheses.
func columnName(heading string) string {
	heading, _, _ = strings.Cut(fold(heading), "(")
	return strings.ToLower(trim(heading))
}

func indexOfColumn(columns []column, heading string) int {
	name := columnName(heading)
	return slices.IndexFunc(columns, func(c column) bool { return slices.Contains(c, name) })
}

// A header says where in a row each of a game's columns is.
type header struct {
	text      string
	delimiter string
	names     []string
	at        []int // For each column its index in names, or -1.
	repeated  error // Set if it names a column twice.
}

// readHeader reads a row as a header, by the delimiter that finds the most
// columns in it.
func readHeader(r row, columns []column) (best *header) {
	text := r.text
	if len(text) > pieceBytes || r.element || isObject(text) {
		text = ""
	}
	for _, delimiter := range delimitersIn(text) {
		h := &header{text: trim(text), delimiter: delimiter, names: split(text, delimiter), at: slices.Repeat([]int{-1}, len(columns))}
		for i, name := range h.names {
			c := indexOfColumn(columns, name)
			if c < 0 {
				continue
			}
			if h.at[c] >= 0 {
				h.repeated = errorAt(r.line, "the header names %s twice, as %s and %s; rename one",
					columns[c][0], Quote(h.names[h.at[c]]), Quote(name))
			}
			h.at[c] = i
		}
		// Words with spaces between are cells only if nothing else splits the line.
		if best == nil || delimiter != " " && h.found() > best.found() {
			best = h
		}
	}
	return best
}

func (h *header) found() (columns int) {
	for _, at := range h.at {
		if at >= 0 {
			columns++
		}
	}
	return columns
}

func (h *header) complete() bool { return h.found() == len(h.at) }

// hasOthers reports whether there are columns that the game does not read.
func (h *header) hasOthers() bool { return len(h.names) > len(h.at) }

// ignored returns the names of those columns, for a message.
func (h *header) ignored() (names []string) {
	const most = 10
	for i, name := range h.names {
		switch {
		case slices.Contains(h.at, i):
		case len(names) == most:
			return append(names, "and more")
		case name == "":
			names = append(names, fmt.Sprintf("%d (no name)", i+1))
		default:
			names = append(names, Quote(name))
		}
	}
	return names
}

// pick returns a row's cell for each column, split by the given delimiter.
func (h *header) pick(text, delimiter string) ([]string, error) {
	cells := split(text, delimiter)
	if len(cells) > len(h.names) {
		return nil, fmt.Errorf("%s has more cells than the header's %d; a cell that holds the separator needs quotes",
			Quote(text), len(h.names))
	}
	picked := make([]string, len(h.at))
	for c, at := range h.at {
		if at < len(cells) {
			picked[c] = cells[at]
		}
	}
	return picked, nil
}

// mayBeTitle reports whether this may be a sentence that mentions the columns.
func (h *header) mayBeTitle() bool { return h.delimiter == " " && h.hasOthers() }
