package records

import (
	"cmp"
	"iter"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// maxTop is the number of lines, blank ones and comments aside, within which the first valid row must come.
const maxTop = 100

// A candidate is a line at the top of a file that may be its header.
type candidate struct {
	*table     // Of the kind noHeader, until one is found.
	index  int // In the queue.
}

// top yields the index of each line at the top of a file. It passes over the later lines of a header that has several.
func (r *Reader) top(header *candidate) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, limit := 0, maxTop; i < limit && r.lines.peek(i) != nil; i = max(i+1, header.index+header.lines) {
			if r.isSkipped(r.lines.peek(i).text) && i < maxLookahead {
				limit++
			}
			if !yield(i) {
				return
			}
		}
	}
}

// readTop finds the form of a file, by trying its first lines as rows. It takes only a header and
// titles, so that every other line is read as a row, or reported.
func (r *Reader) readTop() error {
	if r.AnyText {
		return r.readTextTop()
	}
	header := candidate{table: r.table}
	labelled := -1 // The first row that may instead be the prose of a page.
	tried := 0
	for i := range r.top(&header) {
		tried = i + 1
		text := r.lines.peek(i).text
		isRow := r.isRowAlone(i)
		switch {
		case header.kind != noHeader && r.isRowOf(header.table, i):
			return r.startTable(header)
		case header.kind.isSure() && isRow && !isObject(text): // It is a bad row of the table.
			return r.startTable(header)
		case r.startsPage(i) && !r.isLabelledRow(header.table, text):
			return r.startPage(header)
		case r.startsDocument(i):
			return r.startDocument(i)
		case isRow && r.hasOtherLabel(text) && r.firstUnskipped(i) >= 0:
			if labelled < 0 {
				labelled = i
			}
		case isRow && labelled >= 0:
			return r.startLines(labelled)
		case isRow:
			return r.startLines(i)
		}
		if next := r.headerAt(r.lines, i); next != nil && next.kind.beats(header.kind) {
			header = candidate{next, i}
			r.sawColumns = next.hasOthers && next.kind != sentence
		}
	}
	switch {
	case labelled >= 0:
		return r.startLines(labelled)
	case header.kind.isSure(), header.kind == sentence && r.lines.peek(tried) == nil:
		return r.startTable(header)
	default:
		return r.startWithoutRow(tried)
	}
}

// isRowAlone reports whether a line of the queue is a row that needs no header.
func (r *Reader) isRowAlone(i int) bool {
	text := r.lines.peek(i).text
	if !isObject(text) && len(text) < pieceBytes && !r.isTypedRow(text) {
		return false
	}
	return !r.byPosition() || r.headerAt(r.lines, i) == nil // There a header may be valid too, as name,2024,2025 is.
}

func (r *Reader) isTypedRow(text string) bool { return r.isValid(r.typed(r.table, nil, text)) }

// isRowOf reports whether a line of the queue shows that a header is one.
func (r *Reader) isRowOf(header *table, i int) bool {
	text := r.lines.peek(i).text
	record, _ := r.rowAt(r.lines, i, header, nil)
	isRow := r.isValid(record) && r.isData(header, &record, text)
	if isRow && header.separator == "" {
		header.follow(record, text)
	}
	return isRow
}

// follow makes typed lines follow their first valid row, and returns its separator and its width.
// Where other columns may hold anything, the row fixes the separator.
func (t *table) follow(first Record, text string) (separator string, width int) {
	if !t.hasOthers {
		text = dropComment(text)
	}
	text = unbracket(text)
	splitters := splittersOf(text)
	s := splitters[0]
	if t.hasOthers {
		givesCells := func(s splitter) bool { return slices.Equal(s.cells(text), first.Cells) }
		s = splitters[max(0, slices.IndexFunc(splitters, givesCells))]
	}
	if t.hasOthers && first.Form == Bare {
		t.splitter = s
	}
	if !hasCloser(text) { // The semicolon after a bracket only ends a statement.
		t.notation = cmp.Or(t.notation, number.NotationOf(s.separator))
	}
	t.allowPlain(s.separator)
	return s.separator, len(s.cells(text))
}

func (r *Reader) startsPage(i int) bool {
	if r.inPage {
		return false
	}
	label, _ := cutPageLabel(r.lines, i, r.isTypedRow)
	return label == inputLabel
}

// startPage reads the top of a page's inputs.
func (r *Reader) startPage(header candidate) error {
	source := &page{parser: &r.parser, lines: r.lines, isRow: r.isTypedRow}
	r.lines = &queue{read: source.next}
	r.inPage = true
	if header.kind.isSure() && !header.hasOthers { // It gives the order of the fields.
		r.lines.ahead = []line{header.line}
	}
	return r.readTop()
}

// documentHead returns a line of the queue from where a document would start. The first line may have a label
// before that, as in cases = [[5,2]]; a later one is likelier to be prose.
func (r *Reader) documentHead(i int) string {
	text := r.lines.peek(i).text
	if r.hasOtherLabel(text) && r.firstUnskipped(i) >= 0 {
		return text
	}
	return number.Trim(number.TrimLabel(text, r.Fields[0].First.Names))
}

// startDocument reads the top of a document that starts at a line of the queue, under the lines above it.
func (r *Reader) startDocument(i int) error {
	above := slices.Clone(r.lines.ahead[:i])
	r.lines.ahead[i].text = r.documentHead(i)
	r.lines.drop(i)
	r.lines = &queue{read: r.newDocument(r.lines).next, ahead: above}
	r.inDocument = true
	if len(above) > 0 { // Its bracket sets the lines above apart, as a rule would.
		r.lines.ahead = append(r.lines.ahead, line{text: "====", number: above[len(above)-1].number})
	}
	return r.readTop()
}

// startTable adopts a header. The lines above it are titles.
func (r *Reader) startTable(header candidate) error {
	if err := r.skipAboveHeader(header); err != nil {
		return err
	}
	return r.adopt(header.table)
}

// startLines starts a file with no header, whose first valid row is at a line of the queue. Of the
// lines above, the first may be a title.
func (r *Reader) startLines(row int) error {
	text := r.lines.peek(row).text
	first := r.typed(r.table, nil, text)
	separator, width := r.table.follow(first, text)
	if row > 0 && first.Names == nil && !r.byPosition() {
		if err := r.checkAbove(row, separator, width); err != nil {
			return err
		}
	}
	r.skipLoneTitle(row, separator)
	return nil
}

// startWithoutRow starts a file that has no header, and no valid row among its first n lines.
func (r *Reader) startWithoutRow(n int) error {
	at := r.firstUnskipped(n)
	if at < 0 {
		return nil
	}
	l := r.lines.ahead[at]
	if cells := splittersOf(l.text)[0].cells(unbracket(l.text)); r.isUnknownHeader(l.text, cells) {
		return r.errUnknownHeader(at, cells)
	}
	if r.lines.peek(n) == nil && r.table.missing == nil {
		return nil // They are all of the file, and each is reported as a bad row.
	}
	return Errorf(l.number, "%w (no valid row was found in the first %d lines)", r.check(r.typed(r.table, nil, l.text)), maxTop)
}

// firstUnskipped returns the index of the first of n lines of the queue that is not skipped, or -1.
func (r *Reader) firstUnskipped(n int) int {
	return slices.IndexFunc(r.lines.ahead[:n], func(l line) bool { return !r.isSkipped(l.text) })
}
