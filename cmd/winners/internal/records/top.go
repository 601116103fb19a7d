package records

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// maxTop is the number of lines, blank ones and comments aside, within which the first valid row must come.
const maxTop = 100

// readTop finds the form of a file, by trying its first lines as rows. It takes only a header and
// titles, so that every other line is read as a row, or reported.
func (r *Reader) readTop() error {
	var header *table // The last line that may be one,
	at, i := 0, 0     // and its index.
	for limit := maxTop; i < limit && r.text.peek(i) != nil; i++ {
		l, isSure := *r.text.peek(i), header != nil && !header.isSentence
		if r.isSkipped(l.text) && i < maxLookahead {
			limit++
		}
		label, _ := cutLabel(l.text)
		isValid := isObject(l.text) || r.Holds != Text && (len(l.text) >= pieceBytes || r.isValid(r.typed(r.table, nil, l.text)))
		switch {
		case header != nil && r.isRowOf(header, i), isValid && isSure && !isObject(l.text):
			return r.startTable(header, at)
		case label == inputLabel && !r.isPage && r.Holds != Text:
			page := r.text
			r.text, r.isPage = &text{read: r.readPage(page)}, true
			if isSure && !header.hasOthers { // It gives the order of the fields.
				r.text.ahead = []line{header.line}
			}
			return r.readTop()
		case !r.isDocument && r.startsDocument(i):
			above := slices.Clone(r.text.ahead[:i])
			r.text.drop(i)
			r.text, r.isDocument = &text{read: r.readDocument(r.text), ahead: above}, true
			return r.readTop()
		case isValid:
			return r.startLines(i)
		}
		if next := r.headerAt(i); next != nil && (!isSure || header.inComment && !next.isSentence) {
			header, at, r.sawColumns = next, i, next.hasOthers && !next.isSentence
			i += next.lines - 1
		}
	}
	if header != nil && (!header.isSentence || r.text.peek(i) == nil) {
		return r.startTable(header, at)
	}
	return r.startWithoutRow(i)
}

func (r *Reader) isValid(record Record) bool { return r.check(record) == nil }

// isLikeRow is isValid for a line that may be no row. Any text is valid, so there it must fill every column.
func (r *Reader) isLikeRow(record Record) bool {
	return r.isValid(record) && (r.Holds != Text || filled(record.Cells) == filled(record.Names))
}

// check returns why a record is no valid row: it must fit its header, and have a value in each field.
func (r *Reader) check(record Record) error {
	err := record.Err
	for _, place := range record.Places {
		cell, how := record.Cell(place.From)
		switch {
		case err != nil:
		case r.Holds == Number:
			_, err = how.Int(place.Name, cell)
		case IsEmptyRow(strings.Trim(cell, number.Openers+number.Closers)):
			err = errors.New(place.Name + " is empty")
		case r.Holds == List: // Its bracket may close on a later line.
			r.list.Reset()
			r.list.Line(cell, how)
			err = r.list.Err
		}
	}
	return err
}

// isRowOf reports whether a line of the queue shows that a header is one.
func (r *Reader) isRowOf(header *table, i int) bool {
	text := r.text.peek(i).text
	record, _ := r.rowAt(header, nil, i)
	isRow := r.isValid(record) && r.isData(header, &record, text)
	if isRow && header.separator == "" {
		header.follow(record, text)
	}
	return isRow
}

// follow makes typed lines follow their first valid row, and returns its separator and its width.
// Where other columns may hold anything, the row fixes the separator.
func (t *table) follow(first Record, text string) (separator string, width int) {
	text, _ = unbracket(dropComment(text))
	all := splittersOf(text)
	s := all[max(0, slices.IndexFunc(all, func(s splitter) bool { return t.hasOthers && slices.Equal(s.cells(text), first.Cells) }))]
	if first.Form == Bare && t.hasOthers {
		t.splitter = s
	}
	if t.usual = s.separator; !closes(text) { // The semicolon after a bracket only ends a statement.
		t.notation = cmp.Or(t.notation, number.NotationOf(s.separator))
	}
	return s.separator, len(s.cells(text))
}

// startTable adopts the header at a line of the queue. The lines above it are titles.
func (r *Reader) startTable(header *table, at int) error {
	for i := range at {
		l := *r.text.peek(i)
		switch record, _ := r.rowAt(header, nil, i); {
		case r.isSkipped(l.text) || IsEmptyRow(l.text):
		case r.isLikeRow(record):
			return Errorf(l.number, "%s looks like a row, but stands above the header; move it below, or remove it", number.Quote(l.text))
		default:
			r.Notef("skipped the title %s", number.Quote(l.text))
		}
	}
	r.text.drop(at + header.lines)
	return r.adopt(header)
}

// startLines starts a file with no header, whose first valid row is at a line of the queue. Of the
// lines above, the first may be a title, and none may be a header of other names, or another order.
func (r *Reader) startLines(row int) error {
	text := r.text.peek(row).text
	first := r.typed(r.table, nil, text)
	separator, width := r.table.follow(first, text)
	for i, l := range r.text.ahead[:row] {
		if first.Names != nil || r.byPosition() || r.isSkipped(l.text) && !splitsComment(l.text, separator) {
			continue
		}
		if err := r.checkHeading(l, separator, width); err != nil && width > 1 {
			return err
		}
		if h := r.headerAt(i); h != nil && !slices.IsSortedFunc(h.Places, func(a, b Place) int { return a.From - b.From }) {
			return Errorf(l.number, "this names the fields in another order than %s, but the rows do not fit under it; make it a header, or remove it", r.table.fields)
		}
	}
	at := slices.IndexFunc(r.text.ahead[:row], func(l line) bool { return !r.isSkipped(l.text) })
	if r.HasTitle = at >= 0 && isTitle(r.text.ahead[at].text, separator); r.HasTitle {
		r.Notef("skipped the title %s; with no header, each row is read as %s", number.Quote(r.text.ahead[at].text), r.table.fields)
		r.text.drop(at + 1)
	}
	return nil
}

// checkHeading refuses a line that heads rows of some width, but does not name their fields.
func (r *Reader) checkHeading(l line, separator string, width int) error {
	text, _ := unbracket(l.text)
	names := splitter{separator: separator}.cells(text)
	t := r.newTable(names, splitter{})
	isNumbered := r.Holds == List && separator != " " && !startsLikeData(text) // As pandas writes ,0,1,2.
	isAsWide := separator != " " || len(names) == width || len(splitter{separator: wideGap}.cells(text)) == width
	switch {
	case len(names) < 2 || !isNumbered && !isWords(names):
	case t.missing == nil && r.Holds == List && len(names) <= width:
		return Errorf(l.number, "%s may be a title or a header; remove it, or put each list under it in brackets", number.Quote(text))
	case t.missing != nil && isAsWide:
		return Errorf(l.number, "the header has no column %s; if it is no header, remove it", t.lack())
	}
	return nil
}

// startWithoutRow starts a file that has no header, and no valid row among its first n lines.
func (r *Reader) startWithoutRow(n int) error {
	at := slices.IndexFunc(r.text.ahead[:n], func(l line) bool { return !r.isSkipped(l.text) })
	if r.Holds == Text || at < 0 {
		return nil
	}
	l := r.text.ahead[at]
	err := r.checkHeading(l, splittersOf(l.text)[0].separator, 0)
	if err == nil && (r.text.peek(n) != nil || r.table.missing != nil) {
		return Errorf(l.number, "%w; and no row is valid within %d lines", r.check(r.typed(r.table, nil, l.text)), maxTop)
	}
	return err
}

// startsLikeData reports whether a line that is no valid row was still meant for one.
func startsLikeData(text string) bool {
	text = number.Trim(text)
	return number.Starts(text) || number.StartsWithAny(text, number.Openers) || strings.Contains(text, "=") || isErrorCell(text) || text == `""`
}

// isTitle reports whether a first line is words. It may hold a number, as Week 3 does, unless it
// could then be one of the rows with a slip in it.
func isTitle(text, separator string) bool {
	cells := strings.FieldsFunc(number.Fold(text), func(c rune) bool { return strings.ContainsRune(",;|\t ", c) })
	words := len(slices.DeleteFunc(slices.Clone(cells), isNumber))
	return !startsLikeData(text) && (2*words > len(cells) || words == 1 && len(cells) == 2 && !strings.Contains(text, cmp.Or(separator, ",")))
}
