package records

import (
	"cmp"
	"errors"
	"strings"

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

// splitPlain is the fast path for rows of numbers. It makes the record of a line that one byte
// splits into just the table's cells, none of them quoted or empty, with only digits in each field.
func (r *Reader) splitPlain(text string) bool {
	t, cells, start := r.table, r.record.Cells[:0], 0
	separator := cmp.Or(t.separator, t.usual, "\n") // With neither, a line is one cell.
	if len(separator) != 1 || t.padded || r.Holds != Number && !number.IsDigits(text) || t.missing != nil || t.headings != nil && t.hasOthers && !t.isSentence {
		return false
	}
	for i := range len(text) {
		if c := text[i]; c == separator[0] && i > start && len(cells) < t.width {
			cells, start = append(cells, text[start:i]), i+1
		} else if c == separator[0] || c == '"' || c == '[' {
			return false
		}
	}
	cells = append(cells, text[start:])
	for _, place := range t.Places {
		if len(cells) != t.width && t.width != maxCells || place.From >= len(cells) || !number.IsDigits(cells[place.From]) {
			return false
		}
	}
	r.record = Record{Header: t.Header, Cells: cells, Notation: t.notation}
	return true
}
