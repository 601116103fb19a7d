package records

import (
	"regexp"
	"strings"
	"sync"

	"github.com/winners/winners/cmd/winners/internal/number"
)

const (
	// maxCells is far more columns than a spreadsheet has. The rest of a row stays in its last cell.
	maxCells = 1 << 20

	wideGap = "  " // Where it parts the columns, single spaces stand inside cells.
)

// A splitter splits a row into cells. It splits a well-formed row as encoding/csv does, which would
// refuse a quote inside a cell, as in 5" nail, and knows neither brackets nor spaces before a quote.
type splitter struct {
	separator string // A space stands for any run of blanks.
	padded    bool   // Spaces around cells only line them up, and quotes are text, as in psql.
	framed    bool   // The separator also starts and ends a row, as in Markdown.

	parentheses bool // They may hold the separator, as in the heading J(n,k).
}

// splittersOf returns a splitter for each separator that text holds, the least ambiguous first.
// The last is always the space.
func splittersOf(text string) (all []splitter) {
	text = number.Trim(text)
	for _, separator := range []string{"│", ";", "\t", ",", "，", "|"} {
		if !strings.Contains(text, separator) {
			continue
		}
		s := splitter{separator: separator}
		if separator == "|" || separator == "│" {
			s.framed = strings.HasPrefix(text, separator) && strings.HasSuffix(text, separator)
			s.padded = s.framed || strings.Contains(text, " "+separator+" ")
		}
		all = append(all, s)
	}
	return append(all, splitter{separator: " "})
}

// isSpaced reports whether the separator is a space, or a wide gap.
func (s splitter) isSpaced() bool { return strings.HasPrefix(s.separator, " ") }

// hasWideGap reports whether two spaces stand together between the words of a line.
func hasWideGap(text string) bool { return strings.Contains(number.Trim(text), wideGap) }

// cells returns the cells of a line, less the empty ones at its end.
func (s splitter) cells(text string) []string {
	cells, _ := s.split(nil, text, true)
	return cells[:trimmedLen(cells)]
}

// trimmedLen returns the number of cells that come before the empty ones at the end of a row.
func trimmedLen(cells []string) int {
	count := len(cells)
	for count > 0 && isEmpty(cells[count-1]) {
		count--
	}
	return count
}

func isEmpty(cell string) bool { return number.Trim(cell) == "" }

// split appends the cells of a row, and reports whether a quote is left open. A cell in quotes may
// hold the separator; so may a list in brackets, if asked.
func (s splitter) split(cells []string, text string, brackets bool) (_ []string, isOpen bool) {
	if s.framed {
		text = strings.TrimSuffix(strings.TrimPrefix(number.Trim(text), s.separator), s.separator)
	}
	for len(cells) < maxCells {
		if s.isSpaced() {
			text = number.Trim(text)
		}
		enclosed := s.enclosedLen(text, brackets)
		if enclosed < 0 && !s.isSpaced() {
			isOpen = true
		}
		end := s.cellEnd(text, max(enclosed, 0))
		cells = append(cells, s.content(text[:end]))
		if end == len(text) {
			return cells, isOpen
		}
		text = text[end+len(s.separator):]
	}
	return append(cells, text), isOpen
}

// enclosedLen returns the length of the start of a cell in which no separator counts; or -1 for a
// quote that is not closed.
func (s splitter) enclosedLen(text string, brackets bool) int {
	if s.padded {
		return 0
	}
	quoted := quotedPrefixLen(text)
	switch {
	case quoted != 0:
		return quoted
	case brackets:
		return listPrefixLen(text)
	case s.parentheses:
		return s.parentheticalEnd(text)
	default:
		return 0
	}
}

// parentheticalEnd returns the index of the parenthesis that closes a short remark in the first cell of text, or 0.
func (s splitter) parentheticalEnd(text string) int {
	const maxLength = 80
	opener := strings.IndexByte(text[:s.cellEnd(text, 0)], '(')
	if opener < 0 {
		return 0
	}
	inside := text[opener+1 : min(len(text), opener+maxLength)]
	closer := strings.IndexAny(inside, "()")
	if closer < 0 || inside[closer] != ')' {
		return 0
	}
	return opener + 1 + closer
}

// cellEnd returns the index of the first separator at or after from, or the end of text.
func (s splitter) cellEnd(text string, from int) int {
	for {
		at := strings.Index(text[from:], s.separator)
		if at < 0 {
			return len(text)
		}
		at += from
		isEscaped := s.framed && strings.HasSuffix(text[:at], `\`) // Markdown writes \| inside a cell.
		if !isEscaped {
			return at
		}
		from = at + 1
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
	if end := quotedPrefixLen(cell); end > 0 && strings.Trim(cell[end:], " ") == "" {
		return strings.ReplaceAll(cell[strings.IndexByte(cell, '"')+1:end-1], `""`, `"`)
	}
	return cell
}

// quotedPrefixLen returns the length of the quoted text that starts a cell; 0 if there is none, and
// -1 if its quote is not closed.
func quotedPrefixLen(text string) int {
	rest := strings.TrimLeft(text, " ")
	if !strings.HasPrefix(rest, `"`) {
		return 0
	}
	for strings.HasPrefix(rest, `"`) { // Two quotes stand for one.
		var isClosed bool
		_, rest, isClosed = strings.Cut(rest[1:], `"`)
		if !isClosed {
			return -1
		}
	}
	return len(text) - len(rest)
}

// listPrefixLen returns the index of the bracket that closes a list of numbers at the start of a cell, or 0.
func listPrefixLen(text string) int {
	rest := strings.TrimLeft(text, " ")
	if !number.StartsWithAny(rest, number.OpenBrackets) {
		return 0
	}
	rest = strings.TrimLeft(rest[1:], "0123456789+-.,; eE^*_")
	if !number.StartsWithAny(rest, number.CloseBrackets) {
		return 0
	}
	return len(text) - len(rest)
}

// unbracket returns what is inside the one pair of brackets around text, or else text.
func unbracket(text string) string {
	list := strings.TrimRight(number.Trim(text), ",; \t")
	if !number.StartsWithAny(list, number.OpenBrackets) || strings.IndexAny(list, number.CloseBrackets) != len(list)-1 {
		return text
	}
	return list[1 : len(list)-1]
}

func hasCloseBracket(text string) bool { return strings.LastIndexAny(text, number.CloseBrackets) >= 0 }

// opensList reports whether text starts a list in brackets, and does not end it.
func opensList(text string) bool {
	return number.StartsWithAny(number.Trim(text), number.OpenBrackets) && !hasCloseBracket(text)
}

// Words splits a line at every space and separator.
func Words(text string) []string {
	return strings.FieldsFunc(number.Fold(text), func(c rune) bool { return strings.ContainsRune(",;|\t ", c) })
}
