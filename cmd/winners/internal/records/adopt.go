package records

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file recognises a header, however it is written, and puts it in force.

// readHeader reads a row as a header, in the way that finds the most fields in it. It
// returns nil if the row cannot be one.
func (r *Reader) readHeader(next row) *table {
	if len(next.text) > pieceBytes || isObject(next.text) {
		return nil
	}
	if values, ok := jsonArray(nil, next.text); ok {
		array := Record{Header: &Header{Form: JSON}, Cells: values}
		names := make([]string, len(values))
		for i := range names {
			names[i], _ = array.Cell(i)
		}
		t := r.newTable(names, splitter{delimiter: ",", quote: '"'})
		t.inJSON, t.line = true, number.Trim(next.text)
		return t
	}
	if next.typed != next.text && next.typed != "" { // What looks like a comment may be part of a name.
		if t := r.headerIn(next.typed); t.missing == nil && t.delimiter != " " {
			return t
		}
	}
	return r.headerIn(next.text)
}

func (r *Reader) headerIn(text string) (best *table) {
	for _, s := range splittersOf(text) {
		if best != nil && s.delimiter == " " {
			break // Words are cells only if nothing else splits the line.
		}
		readings := []*table{r.splitHeader(s, text)}
		if strings.HasPrefix(number.Trim(text), "'") { // As the sqlite3 shell can quote.
			s.quote = '\''
			readings = append(readings, r.splitHeader(s, text))
		}
		for _, t := range readings {
			if best == nil || len(t.places) > len(best.places) {
				best = t
			}
		}
	}
	best.line = number.Trim(text)
	return best
}

func (r *Reader) splitHeader(s splitter, text string) *table {
	if s.delimiter != " " {
		names, filled := s.split(nil, strings.TrimPrefix(text, byteOrderMark), false)
		if s.framed {
			names = names[:max(filled, len(names)-1)]
		}
		return r.newTable(names, s)
	}
	names, extents := s.splitAtGaps(text, 2)
	isAligned := len(names) > 1
	t := r.newTable(append([]string{}, names...), s)
	if t.missing != nil || !isAligned && !t.isOneName(r.options.Fields) {
		names, extents = s.splitAtGaps(text, 1)
		t = r.newTable(append([]string{}, names...), s)
	}
	t.headed, t.headings = text, extents
	return t
}

// isOneName reports whether a header of one cell names its field, spaces and all.
func (t *table) isOneName(fields []Field) bool {
	return t.named == 1 && fields[0].First.Matches(t.Names[0])
}

// mayBeTitle reports whether this may be a sentence that mentions the fields.
func (t *table) mayBeTitle() bool {
	return t.delimiter == " " && t.hasText && (t.missing == nil || t.named > len(t.places)+1)
}

func unmarked(comment string) string { return strings.TrimLeft(comment, "#/ \t") }

// headersInComment returns the headers that a skipped line could be: as it stands, and
// without its mark. A real header is not overruled by a comment.
func (r *Reader) headersInComment(skipped row) (headers []*table) {
	const longest = 1 << 16
	if r.table.line != "" && !r.table.inComment || len(skipped.text) > longest || r.byPosition() && r.typed.sawData {
		return nil
	}
	line := number.Trim(skipped.text)
	if !strings.ContainsFunc(line, unicode.IsLetter) {
		return nil
	}
	for _, text := range []string{line, unmarked(line)} {
		// Words are a header only if every one names a field, so "# test scores" is none.
		if t := r.headerIn(text); t.missing == nil && t.twice == nil && !t.mayBeTitle() {
			t.inComment = true
			t.indent(strings.Index(skipped.text, text))
			headers = append(headers, t)
		}
	}
	return headers
}

// adoptAbove looks at a line before it can be taken for a comment. It adopts the comment
// above as the header if this line has as many cells; or, for fields that were placed by
// position, adopts no header if this line has numbers there.
func (r *Reader) adoptAbove(end int) (adopted bool, _ error) {
	line := r.text[:end]
	if isEmptyRow(line) || r.isStarved() {
		return false, nil
	}
	for _, t := range r.typed.comment {
		text, s := line, t.splitter
		if s.delimiter != " " {
			rowEnd, _ := r.quotesEnd(s.quote, s.delimiter)
			text = r.text[:rowEnd]
		}
		r.splitRow(t, text)
		if r.isStarved() || isNoise(number.Trim(line)) && (s.delimiter == " " || !r.isData(t, text)) {
			continue
		}
		if !t.hasText { // Typed rows may have any delimiter.
			text = dropComment(DropInput(number.Trim(line)))
			if inside, ok := unbracket(text); ok && !r.options.List {
				text = inside
			}
		}
		asMany := func(s splitter) bool {
			cells, filled := s.split(nil, text, true)
			return filled <= t.width && t.width <= len(cells)
		}
		if asMany(s) || r.isValid() && t.width == len(r.record.Cells) && t.hasText || !t.hasText && t.width > 1 && slices.ContainsFunc(splittersOf(text), asMany) {
			return true, r.adopt(t, r.line, len(r.held), len(r.held))
		}
	}
	if r.byPosition() && r.table.delimiter == "" && isMarked(line) {
		s := r.splitBare(line)
		if t := r.newTable(nil, s); s.delimiter != " " && r.isData(t, line) {
			r.setTable(t)
			r.typed.sawData = true
			return true, nil
		}
	}
	return false, nil
}

// startsJoinedFile reports whether a row, whose record has been made, belongs to the top of
// a second file. If it is a different header, the rows below are read by that.
func (r *Reader) startsJoinedFile(next row) (bool, error) {
	text := number.Trim(next.text)
	isWords := r.options.List && !next.isPiece && r.record.Form != JSON && !strings.Contains(text, "=")
	if _, isDeclaration := declaredDelimiter(text); isDeclaration {
		return true, nil
	}
	if !isWords && r.isValid() || next.isPiece || !strings.ContainsFunc(text, unicode.IsLetter) {
		return false, nil
	}
	if text == r.table.line || slices.Contains(r.titles, text) {
		r.typed.sawData = false
		return true, nil
	}
	t := r.readHeader(next)
	if t == nil || t.missing != nil || t.mayBeTitle() || slices.ContainsFunc(t.Names, isDataCell) || r.byPosition() && (r.typed.sawData || !t.inJSON) {
		return false, nil
	}
	return true, r.adopt(t, next.line, 0, 0)
}

// adopt puts a header in force. It drops some of the held rows, of which the first are
// titles, and makes one note of what is passed over.
func (r *Reader) adopt(t *table, line int64, titles, dropped int) error {
	if t.twice != nil {
		return Errorf(line, "the header %w; rename one, or choose by position with --field", t.twice)
	}
	var notes []string
	for _, title := range r.held[:titles] {
		r.titles = append(r.titles, number.Trim(title.text))
	}
	if titles == 1 {
		notes = append(notes, "skipped the title "+number.Quote(r.titles[0]))
	} else if titles > 1 {
		notes = append(notes, fmt.Sprintf("skipped %d title lines, from %s", titles, number.Quote(r.titles[0])))
	}
	if ignored := r.ignoredColumns(t); ignored != nil {
		notes = append(notes, "ignored columns: "+strings.Join(ignored, ", "))
		if r.options.Keeps != nil {
			notes = append(notes, "--keep prints them beside the answers")
		}
	}
	if notes != nil {
		r.Notef("%s", strings.Join(notes, "; "))
	}
	if t.named == 1 { // One name does not show the delimiter.
		t.Notation = r.table.Notation
	}
	r.held = r.held[dropped:]
	r.typed.comment, r.typed.sawData, r.typed.sawLines = nil, false, r.typed.document == 0
	r.settleFields(t)
	r.setTable(t)
	return nil
}

func (r *Reader) setTable(t *table) {
	r.table, r.dialect = t, (*Reader).readTyped
	if r.isDelimited() {
		r.dialect = (*Reader).readTable
	}
}

// isDelimited reports whether the rows are those of a delimited table.
func (r *Reader) isDelimited() bool {
	t := r.table
	return t.delimiter != "" && t.delimiter != " " && !t.inJSON && (t.hasText || t.Names != nil && !r.options.Whole)
}

// settleFields drops the spare field, or the one that it stands in for, as a header has it.
func (r *Reader) settleFields(t *table) {
	if t.missing == nil && !r.options.Lines {
		r.options.Fields = Settle(r.options.Fields, t.Header)
	}
}

// Settle returns the fields that a header reads, none of them spare any more.
func Settle(fields []Field, h *Header) (read []Field) {
	for _, field := range fields {
		if slices.ContainsFunc(h.Places, func(place Place) bool { return place.Name == field.Name }) {
			field.Spare = false
			read = append(read, field)
		}
	}
	return read
}

func (r *Reader) ignoredColumns(t *table) (names []string) {
	const most = 10
	for i, name := range t.Names[:t.named] {
		name = number.Trim(name)
		switch {
		case t.PlaceOf(i) != nil, r.options.Extra.is(i, name), r.options.Keeps != nil && r.options.Keeps(name):
		case len(names) == most:
			return append(names, "and more")
		case name == "":
			names = append(names, fmt.Sprintf("%d (no name)", i+1))
		default:
			names = append(names, number.Quote(name))
		}
	}
	return names
}
