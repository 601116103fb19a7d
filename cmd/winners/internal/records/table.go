package records

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rivo/uniseg"

	"github.com/winners/winners/cmd/winners/internal/number"
)

const (
	maxLookahead = 100_000 // The lines over which a quote is followed, or the top sought.
	wideGap      = "  "    // Where it parts the columns, single spaces stand inside cells.
)

var (
	errOpenQuote = errors.New("a quote is not closed at the end of its cell; close it, or remove it")
	errDitto     = errors.New("a quote opens a cell that would hold other rows; if it is a ditto mark or means inches, remove it")
	errSpaces    = errors.New("its spaces do not show which cell is in which column; line it up with the header, put any list in brackets, or use commas")
)

// rowAt returns the row that starts at a line of the queue, and the number of its lines. A quote
// that is a slip spoils only the first.
func (r *Reader) rowAt(t *table, buffer []string, i int) (_ Record, lines int) {
	if t.separator == "" {
		return r.typedRow(t, buffer, i)
	}
	first := *r.text.peek(i)
	record, isOpen := r.splitRow(t, buffer, first.text)
	if !isOpen {
		return record, 1
	}
	texts, err := r.quotedLines(t, i)
	if err != nil {
		r.openUntil = max(r.openUntil, first.number+int64(len(texts))-1)
		record.Err = err
		return record, 1
	}
	record, _ = r.splitRow(t, nil, strings.Join(texts, "\n"))
	return record, len(texts)
}

// quotedLines returns the lines of a row that starts at a line of the queue, and leaves a quote open there.
func (r *Reader) quotedLines(t *table, i int) (texts []string, _ error) {
	first, rows, size := *r.text.peek(i), 0, 0
	for first.number >= r.openUntil && len(texts) < maxLookahead && size < maxRowBytes && r.text.peek(i+len(texts)) != nil {
		text := r.text.peek(i + len(texts)).text
		texts, size = append(texts, text), size+len(text)
		isProse := strings.Contains(text, ",00") || r.Holds == List && closes(first.text) && !closes(text) // It has thousands, or is unlike the first.
		if alone, _ := r.splitRow(t, nil, text); !isProse && r.isLikeRow(alone) {
			rows++
		}
		end := heldLength(`"`+text, false) // Of the cell that the line starts in.
		rest := strings.TrimLeft(text[max(end-1, 0):], " ")
		switch _, opensAgain := t.split(nil, rest, false); {
		case rows > 1:
			return texts, errDitto
		case len(texts) == 1 || end < 0:
		case rest != "" && !strings.HasPrefix(rest, t.separator):
			return texts, errOpenQuote
		case !opensAgain:
			return texts, nil
		}
	}
	return texts, errOpenQuote
}

// splitRow returns the record of a row, and whether a quote is left open in it.
func (r *Reader) splitRow(t *table, buffer []string, text string) (record Record, isQuoteOpen bool) {
	if !t.hasOthers && r.Holds != Text {
		text = dropComment(text)
	}
	record = Record{Header: t.Header, Notation: t.notation}
	cells, isQuoteOpen := t.split(buffer, text, t.separator == " ")
	if filled(cells) > t.width || r.Holds == List && t.missing == nil && t.Places[0].From < len(cells) && isOpen(cells[t.Places[0].From]) {
		cells, isQuoteOpen = t.split(cells[:0], text, true)
	}
	placed := t.place(text, cells)
	if placed != nil {
		cells = placed
	}
	record.Cells = cells[:max(filled(cells), min(len(cells), len(t.Names)))]
	record.Err = t.checkWidth(record.Cells, text)
	switch named := t.named; {
	case record.Err != nil || t.Names == nil:
	case t.headings != nil && placed == nil && len(cells) < named, t.isSentence && r.Holds == List && !closes(text) && (!r.Whole || number.Starts(text)):
		record.Err = errSpaces
	case len(cells) > named && r.Holds == List && number.Starts(cells[named]), // The list has spilled out of its cell.
		len(cells) == t.width+1 && r.Holds != Text && r.isValid(Record{Header: t.Header, Cells: cells[1:]}):
		record.Err = t.tooWide(text)
	}
	return record, isQuoteOpen
}

// checkWidth returns why the cells of a row are too many or too few for a table.
func (t *table) checkWidth(cells []string, text string) error {
	switch {
	case t.missing != nil:
		return fmt.Errorf("there is no header with the column %s", t.lack())
	case t.Names == nil && len(cells) == 1 && len(t.Places) > 1:
		return fmt.Errorf("%s has too few cells for %s; with one number on each line, say --layout stream, or give the rest by flags such as -k", number.Quote(text), t.fields)
	case t.Names == nil && slices.ContainsFunc(t.Places, func(place Place) bool { return place.From >= len(cells) }):
		return fmt.Errorf("%s has too few cells for %s", number.Quote(text), t.fields)
	case len(cells) <= t.width:
		return nil
	case t.Names == nil:
		return fmt.Errorf("%s has more cells than %s; with other columns, add a header of words, or use --field", number.Quote(text), t.fields)
	}
	return t.tooWide(text)
}

func (t *table) tooWide(text string) error {
	return fmt.Errorf("%s has more cells than the header's %d; a cell that holds the separator needs quotes, and a row name, as from R or pandas, needs a heading",
		number.Quote(text), t.named)
}

// An extent is where a word stands in the columns of a terminal, up to but not including to.
type extent struct{ from, to int }

// extents returns where some words, in their order, stand in a line.
func extents(text string, words []string) (all []extent) {
	column := 0
	for _, word := range words {
		gap, rest, _ := strings.Cut(text, word)
		from := column + uniseg.StringWidth(gap)
		text, column = rest, from+uniseg.StringWidth(word)
		all = append(all, extent{from, column})
	}
	return all
}

// place returns the cells of a row that spaces line up, given its words: each cell must start or end
// where its heading does, and reach no other. Otherwise it returns nil.
func (t *table) place(text string, words []string) (cells []string) {
	if t.headings == nil || !t.hasOthers {
		return nil
	}
	spans, hasGaps := extents(text, words), t.hasGaps || strings.Contains(number.Trim(text), wideGap)
	if len(spans) > 1 && spans[0].to < t.headings[0].from && spans[1].from > spans[0].to+1 {
		return slices.Concat(words, words) // The first is a row's name, with no heading, so there are too many.
	}
	for i, heading := range t.headings {
		if len(spans) == 0 {
			break // The rest are empty, and a row must not cost its header's width.
		}
		if spans[0].from >= heading.to {
			cells = append(cells, "")
			continue
		}
		reachesNext := func(word extent) bool { return i+1 < len(t.headings) && word.to > t.headings[i+1].from }
		last := 0
		for hasGaps && last+1 < len(spans) && spans[last+1].from == spans[last].to+1 && !reachesNext(spans[last+1]) {
			last++
		}
		if reachesNext(spans[last]) || spans[0].from != heading.from && spans[last].to != heading.to {
			return nil
		}
		cells, words, spans = append(cells, strings.Join(words[:last+1], " ")), words[last+1:], spans[last+1:]
	}
	if len(spans) > 0 {
		return nil
	}
	return cells
}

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
