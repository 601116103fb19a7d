package records

import (
	"cmp"
	"iter"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// maxLeadingLines is the number of lines that are searched for the first valid
// row. Skipped lines, such as blank lines and comments, are not counted.
const maxLeadingLines = 100

// A candidate is a line near the start of a file that may be its header.
type candidate struct {
	*rowFormat     // Its kind is noHeader until a candidate is found.
	index      int // The index of the line in the queue.
}

// leadingLines yields the queue index of each line that is examined to detect
// the format. It omits the continuation lines of a multi-line header.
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

// detectFormat determines the format of the file by trying to parse its first
// lines as rows. It consumes only the header and any titles, so every other
// line is later either read as a row or reported.
func (r *Reader) detectFormat() error {
	if r.AnyText {
		return r.detectTextFormat()
	}
	header := candidate{rowFormat: r.format}
	labeled := -1 // The first row with an unknown label, which may be prose in a problem statement.
	tried := 0
	for i := range r.leadingLines(&header) {
		tried = i + 1
		text := r.lines.peek(i).text
		isRow := r.isStandaloneRow(i)
		switch {
		case header.kind != noHeader && r.isRowOf(header.rowFormat, i):
			return r.startTable(header)
		case header.kind.isConclusive() && isRow && !isObject(text):
			// The line does not fit the header, so it will be an invalid row of the table.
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

// isStandaloneRow reports whether line i is a row that can be read without a header.
func (r *Reader) isStandaloneRow(i int) bool {
	text := r.lines.peek(i).text
	if !isObject(text) && len(text) < fragmentBytes && !r.isFreeFormRow(text) {
		return false
	}
	// If fields are selected by position, a header such as "name,2024,2025" can also
	// look like a valid row.
	return !r.byPosition() || r.headerAt(r.lines, i) == nil
}

func (r *Reader) isFreeFormRow(text string) bool {
	return r.isValid(r.parseFreeForm(r.format, nil, text))
}

// isRowOf reports whether line i is a valid row under header, which confirms
// the header.
func (r *Reader) isRowOf(header *rowFormat, i int) bool {
	text := r.lines.peek(i).text
	record, _ := r.rowAt(r.lines, i, header, nil)
	isRow := r.isValid(record) && r.isData(header, &record, text)
	if isRow && header.separator == "" {
		header.inferFromRow(record, text)
	}
	return isRow
}

// inferFromRow sets the notation and the fast path for free-form lines from
// their first valid row, and returns that row's separator and number of cells.
// If the file has other columns, which may contain anything, the row's
// separator also becomes mandatory.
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
	if !hasCloseBracket(text) { // A semicolon after a bracket is not a separator.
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

// startStatement switches to reading only the inputs of a problem statement,
// and detects their format.
func (r *Reader) startStatement(header candidate) error {
	source := &statement{parser: &r.parser, lines: r.lines, isRow: r.isFreeFormRow}
	r.lines = &queue{read: source.next}
	r.inStatement = true
	if header.kind.isConclusive() && !header.hasOtherColumns {
		// Keep the header, because it specifies the order of the fields.
		r.lines.ahead = []line{header.line}
	}
	return r.detectFormat()
}

// documentHead returns line i, starting from where a document would begin. A
// label, as in "cases = [[5,2]]", is removed from the first line. On a later
// line, an unknown label is kept, because it is more likely to be prose.
func (r *Reader) documentHead(i int) string {
	text := r.lines.peek(i).text
	if r.hasOtherLabel(text) && r.firstUnskipped(i) >= 0 {
		return text
	}
	return number.Trim(number.TrimLabel(text, r.Fields[0].First.Names))
}

// startDocument switches to reading the rows of the document that starts at
// line i, and detects their format. The lines before i stay at the front of the
// queue.
func (r *Reader) startDocument(i int) error {
	above := slices.Clone(r.lines.ahead[:i])
	r.lines.ahead[i].text = r.documentHead(i)
	r.lines.drop(i)
	r.lines = &queue{read: r.newDocument(r.lines).next, ahead: above}
	r.inDocument = true
	if len(above) > 0 {
		// The opening bracket separates the earlier lines from the rows, so treat it
		// as a divider.
		r.lines.ahead = append(r.lines.ahead, line{text: "====", number: above[len(above)-1].number})
	}
	return r.detectFormat()
}

// startTable skips the titles above header, and starts reading rows under it.
func (r *Reader) startTable(header candidate) error {
	if err := r.skipAboveHeader(header); err != nil {
		return err
	}
	return r.useHeader(header.rowFormat)
}

// startLines prepares to read a file without a header, given the index of its
// first valid row. If there are lines above that row, the first may be a title.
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

// startWithoutRow handles a file that has no header and no valid row in its
// first n lines.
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
		return nil // That is the whole file. Each line will be reported as an invalid row.
	}
	return Errorf(l.number, "%w (no valid row was found in the first %d lines)",
		r.check(r.parseFreeForm(r.format, nil, l.text)), maxLeadingLines)
}

// firstUnskipped returns the index of the first line that is not skipped among
// the first n lines, or -1.
func (r *Reader) firstUnskipped(n int) int {
	return slices.IndexFunc(r.lines.ahead[:n], func(l line) bool { return !r.isSkipped(l.text) })
}
