package records

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

var errOpenQuote = errors.New("a quote is not closed at the end of its cell")

// A table is a header, and how the rows under it are written.
type table struct {
	*Header
	location
	splitter

	named     int  // The columns up to the last that has a name.
	width     int  // The most cells that a row may have.
	hasText   bool // Some columns are no field, and so may hold anything.
	inJSON    bool // The header and its rows are JSON arrays.
	inComment bool
	line      string // The header as typed.
	hasList   bool   // Its field is a list, whose cell may hold spaces.

	// If spaces split the cells, these are the header with its indent, and where its names stand.
	headed   string
	headings []extent

	variants []*Header
}

// newTable returns a table with the given names, or with no header if they are nil.
func (r *Reader) newTable(names []string, s splitter) *table {
	t := &table{location: locate(r.options.Fields, r.options.Extra, names), splitter: s, named: len(names), width: len(names), hasList: r.options.List}
	t.Header = &Header{File: r.file, Names: names, Places: t.places, Notation: number.NotationOf(s.delimiter)}
	for t.named > 0 && number.Trim(names[t.named-1]) == "" {
		t.named--
	}
	for i := range t.named {
		t.hasText = t.hasText || t.PlaceOf(i) == nil
	}
	hasExtra := r.options.Extra.Position > 0
	t.hasText = t.hasText || r.byPosition() || names == nil && hasExtra
	switch {
	case names != nil:
	case r.byPosition():
		t.width = maxCells
	case hasExtra:
		t.width = len(t.places) + 1
	default:
		t.width = len(t.places)
	}
	return t
}

// byPosition reports whether the user has placed a field by its position.
func (r *Reader) byPosition() bool {
	return slices.ContainsFunc(r.options.Fields, func(f Field) bool { return f.First.Position > 0 })
}

// variant returns the header for a row that is written in its own way.
func (t *table) variant(form Form, how number.Notation) *Header {
	for _, h := range t.variants {
		if h.Form == form && h.Notation == how {
			return h
		}
	}
	h := *t.Header
	h.Form, h.Notation = form, how
	t.variants = append(t.variants, &h)
	return &h
}

// readTable is the dialect of a delimited table.
func (r *Reader) readTable() (bool, error) {
	if r.readPlainRow() {
		return true, nil
	}
	if r.typed.comment != nil {
		if adopted, err := r.adoptAbove(r.lineEnd(0)); adopted {
			return false, err
		}
	}
	t := r.table
	end, closed := r.quotesEnd(t.quote, t.delimiter)
	if r.isStarved() {
		return false, nil
	}
	r.splitRow(t, r.text[:end])
	if !closed || !r.isData(t, r.text[:end]) {
		return r.readTyped()
	}
	r.record.Line = r.line
	r.doubtRow(r.takeLine(end))
	r.tookData()
	return true, nil
}

// readPlainRow is the fast path of every dialect that has cells. It takes a line that is
// in the window, and has no quotes, just the header's cells, and digits in each field.
func (r *Reader) readPlainRow() bool {
	t := r.table
	isLoose := t.delimiter == " " && t.hasText && (t.Names != nil || t.PlaceOf(0) == nil) // A row may be lined up, or a comment.
	if len(t.delimiter) != 1 || t.padded || t.inJSON || isLoose || r.options.List || r.isWary() {
		return false
	}
	cells, start, delimiter := r.record.Cells[:0], 0, t.delimiter[0]
	text := r.text[:min(len(r.text), pieceBytes)]
	for i := range len(text) {
		switch c := text[i]; {
		case c == delimiter:
			cells, start = append(cells, text[start:i]), i+1
		case c > '\'':
		case c == t.quote:
			return false
		case isLineEnd(c):
			cells = append(cells, text[start:i])
			if len(cells) != t.width || !t.hasDigitsInEachField(cells) {
				return false
			}
			r.record = Record{Header: t.Header, Line: r.line, Cells: cells}
			r.dropLine(i)
			r.tookData()
			return true
		}
	}
	return false
}

func (t *table) hasDigitsInEachField(cells []string) bool {
	for _, place := range t.places {
		for _, cell := range cells[place.From:min(place.To, len(cells))] {
			if !allDigits(cell) {
				return false
			}
		}
	}
	return true
}

func allDigits(text string) bool {
	for i := range len(text) {
		if text[i]-'0' > 9 {
			return false
		}
	}
	return text != ""
}

// splitRow makes the record of a row under a header with a delimiter. Brackets hold a list
// together only if the row is not valid without that.
func (r *Reader) splitRow(t *table, text string) {
	r.splitBy(t, t.splitter, text, false)
	if strings.ContainsAny(text, openers) && !r.isValid() {
		asParsed := r.record
		r.record.Cells = nil
		r.splitBy(t, t.splitter, text, true)
		if !r.isValid() && asParsed.Err == nil {
			r.record = asParsed
		}
	}
}

func (r *Reader) splitBy(t *table, s splitter, text string, brackets bool) {
	cells, filled := s.split(r.record.Cells, text, brackets)
	r.record = Record{Header: t.Header, Cells: cells[:max(filled, min(len(cells), len(t.Names)))]}
	// Under scores,, the row 1,5,2 is a list that has spilled out of its cell.
	spilled := r.options.List && t.Names != nil && filled > t.named && startsWithAny(number.Trim(cells[t.named]), digits+"-")
	if filled > t.width || spilled {
		r.record.Err = t.errTooWide(text)
	}
}

func (t *table) errTooWide(text string) error {
	text = number.Quote(number.Trim(text))
	if t.Names == nil {
		return fmt.Errorf("%s has more cells than %s; with other columns, add a header or use --field", text, t.fieldNames())
	}
	return fmt.Errorf("%s has more cells than the header's %d; a cell that holds the separator needs quotes, and a row name, as from R or pandas, needs a heading", text, t.named)
}

func (t *table) fieldNames() string {
	names := make([]string, len(t.places))
	for i, place := range t.places {
		names[i] = place.Name
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// isData reports whether the record, made from a line of a table, is a row of it whatever
// that line starts with. Unless the mark stands in a field, #12,41,3 is no comment.
func (r *Reader) isData(t *table, line string) bool {
	if !t.hasText {
		return r.isValid()
	}
	if t.PlaceOf(0) != nil && isMarked(line) {
		return false
	}
	return r.record.Err == nil && r.hasNumber()
}

// isValid reports whether the record fits its header, and each field starts with a value.
func (r *Reader) isValid() bool {
	return r.record.Err == nil && !slices.ContainsFunc(r.record.Places, func(place Place) bool {
		cell, how := r.record.Cell(place.From)
		if !r.options.List {
			return !how.IsInt(cell)
		}
		r.list.Reset()
		r.list.Line(cell, how)
		if r.record.Names != nil { // A typed list may go on in the next row.
			_ = r.list.Close()
		}
		return r.list.Err != nil || r.list.Len == 0
	})
}

// hasNumber reports whether any field of the record holds a number, usable or not.
func (r *Reader) hasNumber() bool {
	for _, place := range r.record.Places {
		for i := place.From; i < min(place.To, len(r.record.Cells)); i++ {
			cell, _ := r.record.Cell(i)
			if r.options.List && strings.ContainsAny(cell, digits) && startsWithAny(number.Trim(cell), digits+openers+"+-") || number.Is(cell) {
				return true
			}
		}
	}
	return false
}

// tookData ends whatever stood above a row of data, and notes one that may be the sum at
// the foot of a spreadsheet.
func (r *Reader) tookData() {
	r.typed.sawData, r.typed.inOutput, r.typed.comment = true, false, nil
	t := r.table
	if len(r.record.Cells) > t.named && t.named > 0 && r.record.Err == nil && r.record.Header == t.Header &&
		r.record.PlaceOf(t.named) == nil && startsWithAny(number.Trim(r.record.Cells[t.named]), digits) {
		r.WarnOncef("line %d has a number past the header's last name; if it is part of the cell before, put that in quotes", r.record.Line)
	}
	if !t.hasText {
		return
	}
	for i, cell := range r.record.Cells {
		if len(cell) >= len("sum") && len(cell) < 16 && isTotal(cell) && r.record.PlaceOf(i) == nil {
			r.sayOncef("note", "line %d looks like a total, but is read like the other rows", r.record.Line)
		}
	}
}

func isTotal(label string) bool {
	if c := label[0] | ' '; c != 't' && c != 's' && c != 'g' && label[0] != ' ' { // Nearly every cell ends here.
		return false
	}
	return slices.Contains([]string{"total", "totals", "grand total", "sum"}, strings.ToLower(strings.Trim(label, ": ")))
}
