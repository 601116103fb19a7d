package records

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file reads what stands above the data.

// maxPreamble is the number of rows within which a header must come.
const maxPreamble = 20

// readTop holds rows until it meets a header or a row of data.
func (r *Reader) readTop() error {
	for i := 0; i < maxPreamble; i++ {
		if ok, err := r.hold(i); err != nil || r.table.line != "" || r.typed.sawData {
			return err // A line that looks like a comment has decided it.
		} else if !ok {
			break
		}
		next := r.held[i]
		if delimiter, ok := declaredDelimiter(next.text); ok {
			if !slices.Contains(delimiters, delimiter) {
				return Errorf(next.line, "the separator %s is not supported; use commas, semicolons, tabs or bars", number.Quote(delimiter))
			}
			r.table, r.held, i = r.newTable(nil, splitter{delimiter: delimiter, quote: '"'}), r.held[:i], i-1
			continue
		}
		if r.startsData(next) {
			return r.judgeHeadless(i)
		}
		t := r.readHeader(next)
		if t == nil || t.missing != nil {
			continue
		}
		if t.mayBeTitle() && !r.byPosition() {
			if ok, err := r.hold(i + 1); err != nil || r.table.line != "" {
				return err
			} else if !ok || !r.confirms(t, r.held[i+1]) {
				continue
			}
		}
		return r.adopt(t, next.line, i, i+1)
	}
	return r.judgeHeadless(len(r.held))
}

// hold reads ahead until held[i] exists, and reports whether it does. It stops early if
// a table is adopted on the way.
func (r *Reader) hold(i int) (bool, error) {
	for before := r.table; i == len(r.held) && r.table == before && (r.more() || r.typed.document > 0); {
		next, ok, err := r.nextRow()
		if ok {
			r.held = append(r.held, next)
		}
		if err != nil || r.isStarved() {
			return false, cmp.Or(err, r.starved)
		}
	}
	return i < len(r.held), r.starved
}

// startsData reports whether a row is data in a file with no header. If so, the file takes
// its delimiter, which tells what a comma in a later number means.
func (r *Reader) startsData(next row) bool {
	if next.isElement || next.isPiece || isObject(next.text) {
		return true
	}
	used := r.splitTyped(next)
	switch {
	case r.byPosition():
		if r.record.Err != nil || !r.hasNumber() {
			return false
		}
	case !r.isValid():
		return false
	case r.options.List && r.list.Brackets == 0 && !r.table.hasText:
		used.delimiter = map[number.Notation]string{number.Semicolons: ";", number.Tabbed: "\t"}[r.list.Notation()]
		if used.delimiter == "" && r.list.Len > 1 && !strings.Contains(next.text, ",") {
			used.delimiter = " "
		}
	}
	if r.table.delimiter == "" && (r.record.Form == Bare || !r.table.hasText) {
		r.setTable(r.newTable(nil, splitter{used.delimiter, '"', used.padded, used.framed && !r.options.List}))
	}
	return true
}

// judgeHeadless looks at the rows above the data of a file in which no header was confirmed. One
// that names every field is the header all the same. Otherwise the first may be a title; the
// others stay, to be reported as bad rows.
func (r *Reader) judgeHeadless(above int) error {
	for i, next := range slices.Backward(r.held[:above]) {
		if t := r.readHeader(next); t != nil && t.missing == nil && !r.isSentence(t, above) {
			return r.adopt(t, next.line, i, i+1)
		}
	}
	width := len(r.record.Cells)
	switch {
	case above == len(r.held):
		width = 0
	case r.options.List:
		width = r.list.Len
	}
	for _, next := range r.held[:above] {
		if err := r.checkHeading(next, width); err != nil {
			return err
		}
	}
	if len(r.held) > 0 && !isStructured(r.held[len(r.held)-1], r.options.Fields) { // Or else the rows may name their cells.
		if r.table.missing != nil {
			return Errorf(r.held[0].line, "there is no header with the column %s", r.table.lack())
		}
		r.settleFields(r.table)
	}
	switch {
	case above == 0 && width > 0 && r.typed.lastComment.line > 0 && r.record.Form != JSON:
		r.doubtComment(width)
	case above == 0:
	case len(r.held) == 1 && isEmptyArray(r.held[0].text) && !r.more():
		r.held = nil
	case r.isTitle(r.held[0]):
		r.titles, r.held = []string{number.Trim(r.held[0].text)}, r.held[1:]
		reading := "with no header, the cells of a row are read as " + r.table.fieldNames() + ", in that order"
		if r.options.List {
			reading = "every number below it is read as data"
		}
		r.Notef("skipped the title %s; %s", number.Quote(r.titles[0]), reading)
	}
	return nil
}

// isSentence reports whether a line of words that names every field may be passed over: it is not
// set out as a header, and the data, which is held at an index, is read as it would be under one.
func (r *Reader) isSentence(t *table, data int) bool {
	switch {
	case strings.Contains(t.line, "  "), slices.ContainsFunc(t.Names, isLabelName):
		return false
	case r.options.List, data < len(r.held) && r.table.delimiter != " ":
		return true
	}
	return data < len(r.held) && slices.IsSortedFunc(t.places, func(a, b Place) int { return a.From - b.From })
}

// checkHeading returns an error if a line above the data is a header under which the data
// would be misread. width is the number of cells in the first row of data, or 0 if there is none.
func (r *Reader) checkHeading(next row, width int) error {
	t := r.readHeader(next)
	if t == nil || t.missing == nil || isStructured(next, r.options.Fields) {
		return nil
	}
	hasData := slices.ContainsFunc(t.Names, isDataCell)
	if !r.options.List {
		// Under a header that is wider than the fields, and as wide as its rows, no row can be read.
		isOther := t.delimiter != " " && t.named > len(r.table.places) && len(r.held) > 1 && width == 0 && !isStructured(r.held[len(r.held)-1], r.options.Fields) &&
			len(t.cells(r.held[len(r.held)-1].text)) == t.named
		if (len(t.places) > 0 || t.missing.Placed || isOther) && !t.mayBeTitle() && !hasData {
			return Errorf(next.line, "the header has no column %s", t.lack())
		}
		return nil
	}
	if t.named < 2 || hasData && !isLabelName(t.Names[0]) && !isNumberedHeader(t.Names[:t.named]) {
		return nil
	}
	if t.delimiter == " " && (hasData || !isLabelName(t.Names[0]) || t.named != width) {
		return nil
	}
	remedy := fmt.Sprintf(", or for a score in each cell --field %s=FIRST..LAST", t.missing.Name)
	if t.missing.Fixed {
		remedy = "; rename one, or use winners batch predict"
	}
	return Errorf(next.line, "the header has no column %s%s; a column such as an id must not be read as a score", t.lack(), remedy)
}

// confirms reports whether a line of words, only some of which name fields, is a header
// and not a title, given the row below it: "id scores", but not "Exam scores".
func (r *Reader) confirms(t *table, below row) bool {
	r.splitAligned(t, below.text)
	if !r.options.List {
		return r.isValid()
	}
	cell, _ := r.record.Cell(t.lastField())
	return slices.ContainsFunc(t.Names, isLabelName) ||
		len(r.record.Cells) == t.width && (startsWithAny(cell, openers) || strings.Contains(cell, " "))
}

// isLabelName reports whether a heading is that of a column that only labels the rows.
func isLabelName(heading string) bool {
	return Column{Names: []string{"id", "index", "#", "no", "no.", "row", "case", "name", "label"}}.Matches(heading)
}

// isNumberedHeader recognises ,0,1,2: what pandas writes above an index and columns that
// have no names.
func isNumberedHeader(names []string) bool {
	for i, name := range names[1:] {
		if number.Trim(name) != strconv.Itoa(i) {
			return false
		}
	}
	return number.Trim(names[0]) == ""
}

// isTitle reports whether no cell of a row is a number. Unless spaces split the file's
// cells, Week 3 is one cell; but 5 x, which starts like data, never is.
func (r *Reader) isTitle(next row) bool {
	if isStructured(next, r.options.Fields) {
		return false
	}
	text := number.Fold(next.text[:min(len(next.text), pieceBytes)])
	s := splittersOf(text)[0]
	cells := s.cells(text)
	numbers := len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !isDataCell(cell) }))
	return numbers == 0 || numbers == 1 && !isDataCell(cells[0]) && s.delimiter == " " && r.table.delimiter != " " && len(r.held) > 1
}

// isStructured reports whether a row has the form of data, whatever it holds.
func isStructured(next row, fields []Field) bool {
	text := number.Fold(number.Trim(next.text[:min(len(next.text), 256)]))
	name, _, isNamed := strings.Cut(text, "=")
	return next.isElement || next.isPiece || next.err != nil || startsWithAny(number.DropLabel(text, nil), openers) ||
		isNamed && slices.ContainsFunc(fields, func(f Field) bool { return f.First.Matches(name) })
}

func isEmptyArray(text string) bool {
	inside, ok := unbracket(number.Trim(text))
	return ok && number.Trim(inside) == ""
}

// declaredDelimiter reads Excel's sep=; line.
func declaredDelimiter(text string) (delimiter string, ok bool) {
	delimiter, ok = strings.CutPrefix(strings.Trim(text, `"`+byteOrderMark), "sep=")
	return delimiter, ok && len(delimiter) == 1
}
