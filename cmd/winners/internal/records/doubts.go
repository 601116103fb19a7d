package records

import "strings"

// This file warns of rows that keep their usual reading, but may mean something else.

// wouldBeRow reports whether some cells hold a value for each field of the table.
func (r *Reader) wouldBeRow(cells []string) bool {
	record := r.record
	defer func() { r.record = record }()
	r.record = Record{Header: r.table.Header, Cells: cells}
	return r.isValid()
}

// doubtRow looks again at the text of the record.
func (r *Reader) doubtRow(text string) {
	t := r.table
	if !t.hasText || t.delimiter == "" || r.record.Form > Bare {
		return
	}
	if strings.ContainsAny(text, "\r\n") {
		rows := 0
		for line := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '\r' || c == '\n' }) {
			if r.wouldBeRow(t.cells(line)) {
				rows++
			}
		}
		if rows > 1 {
			r.WarnOncef("line %d opens a quote that holds what may be another row; if the quote is a ditto mark or a slip, remove it", r.record.Line)
		}
	}
	if t.Names != nil && !t.framed && r.record.Err == nil && strings.HasSuffix(strings.TrimSuffix(text, emptyCell), t.delimiter) {
		cells, _ := t.split(nil, text, false)
		if len(cells) == t.width+1 && r.wouldBeRow(cells[1:]) && !t.asksTheSame(cells, cells[1:]) {
			r.WarnOncef("line %d has one cell more than the header, and its empty last cell is dropped; if its first is a row name, give that a heading", r.record.Line)
		}
	}
}

// doubtComment looks at the comment above a first row of so many cells, in a file with no header.
func (r *Reader) doubtComment(width int) {
	above := r.typed.lastComment
	above.text = unmarked(above.text)
	if t := r.readHeader(above); t != nil && t.named == width && r.checkHeading(above, width) != nil {
		r.WarnOncef("line %d is taken for a comment, and the rows are read with no header; if it is the header, remove its mark, and name the columns", above.line)
	}
}
