package records

import (
	"regexp"
	"strings"
	"sync"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// maxCells is far more columns than a spreadsheet has. The rest of a row stays in its last cell.
const maxCells = 1 << 20

// A splitter splits a row into cells. It splits a well-formed row as encoding/csv does, which would
// refuse a quote inside a cell, as in 5" nail, and knows neither brackets nor spaces before a quote.
type splitter struct {
	separator string // A space stands for any run of blanks.
	padded    bool   // Spaces around cells only line them up, and quotes are text, as in psql.
	framed    bool   // The separator also starts and ends a row, as in Markdown.
}

// splittersOf returns a splitter for each separator that text holds, the least ambiguous first.
func splittersOf(text string) (all []splitter) {
	text = number.Trim(text)
	for _, separator := range []string{"│", ";", "\t", ",", "，", "|"} {
		isBar := separator == "|" || separator == "│"
		framed := isBar && strings.HasPrefix(text, separator) && strings.HasSuffix(text, separator)
		if strings.Contains(text, separator) {
			all = append(all, splitter{separator, framed || isBar && strings.Contains(text, " "+separator+" "), framed})
		}
	}
	return append(all, splitter{separator: " "})
}

// cells returns the cells of a line, less the empty ones at its end.
func (s splitter) cells(text string) []string {
	cells, _ := s.split(nil, text, true)
	return cells[:filled(cells)]
}

// filled returns the number of cells that come before the empty ones at the end of a row.
func filled(cells []string) int {
	count := len(cells)
	for count > 0 && number.Trim(cells[count-1]) == "" {
		count--
	}
	return count
}

// split appends the cells of a row, and reports whether a quote is left open. A cell in quotes may
// hold the separator; so may a list in brackets, if asked.
func (s splitter) split(cells []string, text string, brackets bool) (_ []string, isOpen bool) {
	if s.framed {
		text = strings.TrimSuffix(strings.TrimPrefix(number.Trim(text), s.separator), s.separator)
	}
	isSpaced := s.separator[0] == ' '
	for len(cells) < maxCells {
		if isSpaced {
			text = number.Trim(text)
		}
		held := 0
		if !s.padded {
			held = heldLength(text, brackets)
		}
		end := s.cellEnd(text, max(held, 0))
		cells, isOpen = append(cells, s.content(text[:end])), isOpen || held < 0 && !isSpaced
		if end == len(text) {
			return cells, isOpen
		}
		text = text[end+len(s.separator):]
	}
	return append(cells, text), isOpen
}

// cellEnd returns the index of the first separator at or after from, or the end of text.
func (s splitter) cellEnd(text string, from int) int {
	for {
		at := strings.Index(text[from:], s.separator)
		if at < 0 {
			return len(text)
		}
		if from += at + 1; !s.framed || !strings.HasSuffix(text[:from-1], `\`) { // Markdown writes \| inside a cell.
			return from - 1
		}
	}
}

var markdownEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\[[:punct:]]|<br>`) })

// content returns a cell without its quotes, its padding or Markdown's escapes.
func (s splitter) content(cell string) string {
	switch {
	case s.framed && s.separator == "|" && strings.ContainsAny(cell, `\<`):
		return markdownEscape().ReplaceAllStringFunc(number.Trim(cell), func(escape string) string {
			return strings.Replace(escape[1:], "br>", "\n", 1)
		})
	case s.padded:
		return number.Trim(cell)
	}
	if end := heldLength(cell, false); end > 0 && strings.Trim(cell[end:], " ") == "" {
		return strings.ReplaceAll(cell[strings.IndexByte(cell, '"')+1:end-1], `""`, `"`)
	}
	return cell
}

// heldLength returns the length of the quoted text or the bracketed list that starts a cell; 0 if
// there is none, and -1 for a quote that is not closed.
func heldLength(text string, brackets bool) int {
	rest := strings.TrimLeft(text, " ")
	switch {
	case strings.HasPrefix(rest, `"`):
		for strings.HasPrefix(rest, `"`) { // Two quotes stand for one.
			if !strings.Contains(rest[1:], `"`) {
				return -1
			}
			_, rest, _ = strings.Cut(rest[1:], `"`)
		}
		return len(text) - len(rest)
	case brackets && number.StartsWithAny(rest, number.Openers):
		if rest = strings.TrimLeft(rest[1:], "0123456789+-.,; eE^*_"); number.StartsWithAny(rest, number.Closers) {
			return len(text) - len(rest)
		}
	}
	return 0
}

// unbracket returns what is inside the one pair of brackets around text, or else text.
func unbracket(text string) (inside string, ok bool) {
	list := strings.TrimRight(number.Trim(text), ",; \t")
	if !number.StartsWithAny(list, number.Openers) || strings.IndexAny(list, number.Closers) != len(list)-1 {
		return text, false
	}
	return list[1 : len(list)-1], true
}
