package records

import (
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

const (
	digits  = "0123456789"
	openers = "[{("
	closers = "]})"

	// maxCells is far more columns than a spreadsheet has. Splitting stops there, and
	// leaves the rest of the row in the last cell.
	maxCells = 1 << 20

	// maxQuotedBytes is how far a quote is followed over lines before it counts as open.
	maxQuotedBytes = 16 << 20
)

// delimiters are what may split a row into cells, the least ambiguous first. A space
// stands for any run of spaces and tabs.
var delimiters = []string{"│", ";", "\t", ",", "，", "|", " "}

// A splitter splits a row into cells.
type splitter struct {
	delimiter string
	quote     byte // 0 if there is no quoting.
	padded    bool // Spaces around cells only line them up, as in psql.
	framed    bool // The delimiter also starts and ends a row, as in Markdown.
}

// splittersOf returns a splitter for each delimiter that text holds, and last for spaces.
func splittersOf(text string) (all []splitter) {
	text = number.Trim(text)
	for _, delimiter := range delimiters {
		if delimiter != " " && !strings.Contains(text, delimiter) {
			continue
		}
		s := splitter{delimiter: delimiter, quote: '"'}
		if delimiter == "|" || delimiter == "│" {
			s.framed = strings.HasPrefix(text, delimiter) && strings.HasSuffix(text, delimiter)
			s.padded = s.framed || strings.Contains(text, " "+delimiter+" ")
		}
		if s.padded {
			s.quote = 0
		}
		all = append(all, s)
	}
	return all
}

// cells returns the cells of a line that is no row of a table, less the empty ones at its end.
func (s splitter) cells(text string) []string {
	cells, filled := s.split(nil, text, true)
	return cells[:filled]
}

// split puts the cells of a row in buffer, and says how many come before the blank ones at
// its end. A cell in quotes is never blank, and may hold the delimiter; so may a list in
// brackets, if asked.
func (s splitter) split(buffer []string, text string, brackets bool) (cells []string, filled int) {
	if s.delimiter == " " {
		cells, _ = s.splitAtGaps(text, 1)
		return cells, len(cells)
	}
	if s.framed {
		text = strings.TrimPrefix(number.Trim(text), s.delimiter)
	}
	cells = buffer[:0]
	for more := true; more; {
		end := len(text)
		if len(cells) < maxCells {
			end = s.cellEnd(text, s.protectedPrefix(text, brackets))
		}
		more = end < len(text)
		cells = append(cells, s.content(text[:end]))
		if number.Trim(text[:end]) != "" {
			filled = len(cells)
		}
		text = text[min(end+len(s.delimiter), len(text)):]
	}
	return cells, filled
}

// cellEnd returns the index of the first delimiter at or after from, or the end of text.
func (s splitter) cellEnd(text string, from int) int {
	for {
		at := strings.Index(text[from:], s.delimiter)
		if at < 0 {
			return len(text)
		}
		from += at
		if !s.framed || !strings.HasSuffix(text[:from], `\`) { // Markdown writes \| inside a cell.
			return from
		}
		from++
	}
}

// content returns a cell without its quotes or padding.
func (s splitter) content(cell string) string {
	if s.framed && s.delimiter == "|" {
		cell = strings.ReplaceAll(cell, `\|`, "|")
	}
	if s.padded {
		return number.Trim(cell)
	}
	quoted := strings.Trim(cell, " ")
	if len(quoted) < 2 || quoted[0] != s.quote || s.protectedPrefix(quoted, false) != len(quoted) {
		return cell
	}
	return strings.ReplaceAll(quoted[1:len(quoted)-1], quoted[:1]+quoted[:1], quoted[:1])
}

// protectedPrefix returns the length of the quoted text or bracketed list that starts a
// cell, or 0.
func (s splitter) protectedPrefix(text string, brackets bool) int {
	cell := strings.TrimLeft(text, " ")
	switch {
	case cell == "":
	case cell[0] == s.quote:
		for at := 1; at < len(cell); at++ {
			if cell[at] != s.quote {
				continue
			}
			at++
			if at == len(cell) || cell[at] != s.quote { // Two quotes stand for one.
				return len(text) - len(cell) + at
			}
		}
	case brackets && startsWithAny(cell, openers):
		inside := strings.TrimLeft(cell[1:], digits+"+-.,; eE^*_")
		if startsWithAny(inside, closers) {
			return len(text) - len(inside)
		}
	}
	return 0
}

// loneCell returns the content of a row's only cell, if that is in quotes.
func (s splitter) loneCell(text string) (cell string, ok bool) {
	end := s.protectedPrefix(text, false)
	return s.content(text[:end]), end > 0 && isEmptyRow(text[end:])
}

// quotesEnd returns the end of a row whose quoted cells may hold line breaks, in a file
// with any of the given delimiters. A quote that is not properly closed spoils only the
// row's first line, whose end it then returns.
func (r *Reader) quotesEnd(quote byte, delimiters ...string) (end int, closed bool) {
	first := r.lineEnd(0)
	end = first
	for at := 0; quote != 0; {
		offset := strings.IndexByte(r.text[at:end], quote)
		if offset < 0 {
			break
		}
		open, before := at+offset, strings.TrimRight(r.text[:at+offset], " ")
		at = open + 1
		if before != "" && !slices.ContainsFunc(delimiters, func(d string) bool { return strings.HasSuffix(before, d) }) {
			continue
		}
		limit := open + maxQuotedBytes
		if r.line < r.typed.openUntil {
			limit = 0
		}
		at = r.afterQuote(open, max(end, limit))
		if at > end {
			end = r.lineEnd(at)
			after := strings.TrimLeft(r.text[at:end], " ")
			if after != "" && !slices.ContainsFunc(delimiters, func(d string) bool { return strings.HasPrefix(after, d) }) {
				at = -1
			}
		}
		if at < 0 {
			r.spoil(open)
			return first, false
		}
	}
	return end, true
}

// afterQuote returns the index after the quote that closes the one at open, or -1.
func (s *source) afterQuote(open, limit int) int {
	quote := s.text[open]
	for at := open + 1; ; at += 2 {
		at = s.find(quote, at, limit)
		if at >= limit || !s.has(at) {
			return -1
		}
		if !s.has(at+1) || s.text[at+1] != quote {
			return at + 1
		}
	}
}

// spoil notes that a row was followed as far as an index, and came to nothing. The lines
// before that are not followed again, or time would grow with their square.
func (r *Reader) spoil(index int) {
	if !r.isStarved() {
		r.typed.openUntil = max(r.typed.openUntil, r.lineOf(index))
	}
}

// unbracket returns what is inside the pair of brackets around text, after which only
// separators may follow.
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

func startsWithAny(text, set string) bool {
	return text != "" && strings.IndexByte(set, text[0]) >= 0
}

func endsWithAny(text, set string) bool {
	return text != "" && strings.IndexByte(set, text[len(text)-1]) >= 0
}
