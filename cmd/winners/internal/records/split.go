package records

import (
	"regexp"
	"strings"
	"sync"

	"github.com/winners/winners/cmd/winners/internal/number"
)

const (
	// maxCells is far more columns than a spreadsheet can have. Splitting stops
	// there, and the rest of the row is left in one last cell.
	maxCells = 1 << 20

	wideGap = "  " // If columns are separated by wide gaps, cells may contain single spaces.
)

// A splitter splits a row into cells. It gives the same result as encoding/csv
// for a well-formed row. That package is not used because it rejects a quote
// inside a cell, as in 5" nail, and does not support brackets or spaces before
// a quote.
type splitter struct {
	separator string // " " means any run of spaces.
	padded    bool   // Spaces around cells are padding and quotes are literal, as in psql.
	framed    bool   // The separator also starts and ends each row, as in Markdown.

	parentheses bool // Parentheses may contain the separator, as in the column name J(n,k).
}

// splittersOf returns a splitter for each separator that text contains,
// starting with the least ambiguous. The last splitter always uses a space.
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

// isSpaced reports whether the separator is a space or a wide gap.
func (s splitter) isSpaced() bool { return strings.HasPrefix(s.separator, " ") }

// hasWideGap reports whether a line has two consecutive spaces between its words.
func hasWideGap(text string) bool { return strings.Contains(number.Trim(text), wideGap) }

// cells returns the cells of a line, without trailing empty cells.
func (s splitter) cells(text string) []string {
	cells, _ := s.split(nil, text, true)
	return cells[:trimmedLen(cells)]
}

// trimmedLen returns the number of cells, not counting trailing empty ones.
func trimmedLen(cells []string) int {
	count := len(cells)
	for count > 0 && isEmpty(cells[count-1]) {
		count--
	}
	return count
}

func isEmpty(cell string) bool { return number.Trim(cell) == "" }

// split appends the cells of a row to cells, and reports whether a quote is
// left unclosed. A quoted cell may contain the separator. If brackets is true,
// a bracketed list may also contain it.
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

// enclosedLen returns the length of the quoted or bracketed text at the start
// of a cell, within which separators are ignored. It returns -1 for an unclosed
// quote.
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

// parentheticalEnd returns the index of the parenthesis that closes a short
// remark in the first cell of text, or 0 if there is none.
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

// cellEnd returns the index of the first separator at or after from, or
// len(text) if there is none.
func (s splitter) cellEnd(text string, from int) int {
	for {
		at := strings.Index(text[from:], s.separator)
		if at < 0 {
			return len(text)
		}
		at += from
		// In Markdown, \| is a literal | inside a cell.
		isEscaped := s.framed && strings.HasSuffix(text[:at], `\`)
		if !isEscaped {
			return at
		}
		from = at + 1
	}
}

var markdownEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\[[:punct:]]|<br>`) })

// content returns a cell without its quotes, padding or Markdown escapes.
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

// quotedPrefixLen returns the length of the quoted text at the start of a cell.
// It returns 0 if the cell is not quoted, and -1 if the quote is not closed.
func quotedPrefixLen(text string) int {
	rest := strings.TrimLeft(text, " ")
	if !strings.HasPrefix(rest, `"`) {
		return 0
	}
	for strings.HasPrefix(rest, `"`) { // A doubled quote is an escaped quote.
		var isClosed bool
		_, rest, isClosed = strings.Cut(rest[1:], `"`)
		if !isClosed {
			return -1
		}
	}
	return len(text) - len(rest)
}

// listPrefixLen returns the index of the bracket that closes a list of numbers
// at the start of a cell, or 0 if there is no such list.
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

// unbracket removes a single pair of brackets that encloses text. If there is
// no such pair, it returns text unchanged.
func unbracket(text string) string {
	list := strings.TrimRight(number.Trim(text), ",; \t")
	if !number.StartsWithAny(list, number.OpenBrackets) || strings.IndexAny(list, number.CloseBrackets) != len(list)-1 {
		return text
	}
	return list[1 : len(list)-1]
}

func hasCloseBracket(text string) bool { return strings.LastIndexAny(text, number.CloseBrackets) >= 0 }

// opensList reports whether text starts with an opening bracket and has no closing one.
func opensList(text string) bool {
	return number.StartsWithAny(number.Trim(text), number.OpenBrackets) && !hasCloseBracket(text)
}

// Words splits a line at every space, tab, comma, semicolon and vertical bar.
func Words(text string) []string {
	return strings.FieldsFunc(number.Fold(text), func(c rune) bool { return strings.ContainsRune(",;|\t ", c) })
}
