package records

import (
	"cmp"
	"iter"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// maxLeadingLines is the number of lines, blank ones and comments aside, within which the first valid row must come.
const maxLeadingLines = 100

// A candidate is a line at the top of a file that may be its header.
type candidate struct {
	*rowFormat     // Of the kind noHeader, until one is found.
	index      int // In the queue.
}

// leadingLines yields the index of each line at the top of a file. It passes over the later lines of a header that has several.
func (r *Reader) leadingLines(header *candidate) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, limit := 0, maxLeadingLines; i < limit && r.lines.peek(i) != nil; i = max(i+1, header.index+header.lines) {
			if r.isSkipped(r.lines.peek(i).text) && i < maxLookahead {
				limit++
			}
			if !yield(i) {
				return
			}
		}
	}
}

// detectFormat finds the form of a file, by trying its first lines as rows. It takes only a header and
// titles, so that every other line is read as a row, or reported.
func (r *Reader) detectFormat() error {
	if r.AnyText {
		return r.detectTextFormat()
	}
	header := candidate{rowFormat: r.format}
	labeled := -1 // The first row that may instead be the prose of a page.
	tried := 0
	for i := range r.leadingLines(&header) {
		tried = i + 1
		text := r.lines.peek(i).text
		isRow := r.isStandaloneRow(i)
		switch {
		case header.kind != noHeader && r.isRowOf(header.rowFormat, i):
			return r.startTable(header)
		case header.kind.isConclusive() && isRow && !isObject(text): // It is a bad row of the table.
			return r.startTable(header)
		case r.startsStatement(i) && !r.isLabeledRow(header.rowFormat, text):
			return r.startStatement(header)
		case r.startsDocument(i):
			return r.startDocument(i)
		case isRow && r.hasOtherLabel(text) && r.firstUnskipped(i) >= 0:
			if labeled < 0 {
				labeled = i
			}
		case isRow && labeled >= 0:
			return r.startLines(labeled)
		case isRow:
			return r.startLines(i)
		}
		if next := r.headerAt(r.lines, i); next != nil && next.kind.overrides(header.kind) {
			header = candidate{next, i}
			r.sawColumns = next.hasOtherColumns && next.kind != proseHeader
		}
	}
	switch {
	case labeled >= 0:
		return r.startLines(labeled)
	case header.kind.isConclusive(), header.kind == proseHeader && r.lines.peek(tried) == nil:
		return r.startTable(header)
	default:
		return r.startWithoutRow(tried)
	}
}

// isStandaloneRow reports whether a line of the queue is a row that needs no header.
func (r *Reader) isStandaloneRow(i int) bool {
	text := r.lines.peek(i).text
	if !isObject(text) && len(text) < fragmentBytes && !r.isFreeFormRow(text) {
		return false
	}
	return !r.byPosition() || r.headerAt(r.lines, i) == nil // There a header may be valid too, as name,2024,2025 is.
}

func (r *Reader) isFreeFormRow(text string) bool {
	return r.isValid(r.parseFreeForm(r.format, nil, text))
}

// isRowOf reports whether a line of the queue shows that a header is one.
func (r *Reader) isRowOf(header *rowFormat, i int) bool {
	text := r.lines.peek(i).text
	record, _ := r.rowAt(r.lines, i, header, nil)
	isRow := r.isValid(record) && r.isData(header, &record, text)
	if isRow && header.separator == "" {
		header.inferFromRow(record, text)
	}
	return isRow
}

// inferFromRow makes typed lines follow their first valid row, and returns its separator and its width.
// Where other columns may hold anything, the row fixes the separator.
func (rf *rowFormat) inferFromRow(first Record, text string) (separator string, width int) {
	if !rf.hasOtherColumns {
		text = trimComment(text)
	}
	text = unbracket(text)
	splitters := splittersOf(text)
	s := splitters[0]
	if rf.hasOtherColumns {
		givesCells := func(s splitter) bool { return slices.Equal(s.cells(text), first.Cells) }
		s = splitters[max(0, slices.IndexFunc(splitters, givesCells))]
	}
	if rf.hasOtherColumns && first.Form == FreeForm {
		rf.splitter = s
	}
	if !hasCloseBracket(text) { // The semicolon after a bracket only ends a statement.
		rf.notation = cmp.Or(rf.notation, number.NotationOf(s.separator))
	}
	rf.configureFastPath(s.separator)
	return s.separator, len(s.cells(text))
}

func (r *Reader) startsStatement(i int) bool {
	if r.inStatement {
		return false
	}
	label, _ := cutStatementLabel(r.lines, i, r.isFreeFormRow)
	return label == inputLabel
}

// startStatement reads the top of a page's inputs.
func (r *Reader) startStatement(header candidate) error {
	source := &statement{parser: &r.parser, lines: r.lines, isRow: r.isFreeFormRow}
	r.lines = &queue{read: source.next}
	r.inStatement = true
	if header.kind.isConclusive() && !header.hasOtherColumns { // It gives the order of the fields.
		r.lines.ahead = []line{header.line}
	}
	return r.detectFormat()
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
	return r.detectFormat()
}

// startTable adopts a header. The lines above it are titles.
func (r *Reader) startTable(header candidate) error {
	if err := r.skipAboveHeader(header); err != nil {
		return err
	}
	return r.useHeader(header.rowFormat)
}

// startLines starts a file with no header, whose first valid row is at a line of the queue. Of the
// lines above, the first may be a title.
func (r *Reader) startLines(row int) error {
	text := r.lines.peek(row).text
	first := r.parseFreeForm(r.format, nil, text)
	separator, width := r.format.inferFromRow(first, text)
	if row > 0 && first.Names == nil && !r.byPosition() {
		if err := r.checkAbove(row, separator, width); err != nil {
			return err
		}
	}
	r.skipHeaderlessTitle(row, separator)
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
	if r.lines.peek(n) == nil && r.format.missing == nil {
		return nil // They are all of the file, and each is reported as a bad row.
	}
	return Errorf(l.number, "%w (no valid row was found in the first %d lines)", r.check(r.parseFreeForm(r.format, nil, l.text)), maxLeadingLines)
}

// firstUnskipped returns the index of the first of n lines of the queue that is not skipped, or -1.
func (r *Reader) firstUnskipped(n int) int {
	return slices.IndexFunc(r.lines.ahead[:n], func(l line) bool { return !r.isSkipped(l.text) })
}
