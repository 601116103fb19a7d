package records

// This file finds the header of a file in which any text is a value, as in a list of names. No row is
// invalid there, so the likeliest header among the first lines is the one.

// detectTextFormat is detectFormat for such a file.
func (r *Reader) detectTextFormat() error {
	if r.byPosition() {
		r.startUnnamedColumns()
		return nil
	}
	header := candidate{rowFormat: r.format}
	for i := range r.leadingLines(&header) {
		switch {
		case header.kind != noHeader && r.isRowOf(header.rowFormat, i): // It has a number, or is JSON.
			return r.startTable(header)
		case r.startsDocument(i):
			return r.startDocument(i)
		case isObject(r.lines.peek(i).text):
			return r.startLines(i)
		}
		next := candidate{r.headerAt(r.lines, i), i}
		if next.rowFormat != nil && next.kind.overrides(header.kind) && r.isTextHeader(next) {
			header = next
		}
	}
	if header.kind == noHeader {
		return nil
	}
	return r.startTable(header)
}

// startUnnamedColumns starts a file whose column the user chose by position. A header cannot be told
// from a row there, so every line is a record. The first row decides the separator. Single
// spaces never separate cells, because a value may contain them.
func (r *Reader) startUnnamedColumns() {
	s := splitter{separator: wideGap}
	for i := range r.leadingLines(&candidate{rowFormat: r.format}) {
		if text := r.lines.peek(i).text; !r.isSkipped(text) {
			if own := splittersOf(text)[0]; !own.isSpaced() {
				s = own
			}
			break
		}
	}
	r.format = r.newRowFormat(nil, s)
}

// isTextHeader reports whether a candidate is a header, and no value. A doubtful one must have no row
// above it, and a line below.
func (r *Reader) isTextHeader(header candidate) bool {
	switch {
	case header.kind == proseHeader, isNumber(header.Names[0]): // As Student list and 1,Ann,Student.
		return false
	case header.kind == mixedHeader, header.kind == guessedHeader:
		return r.rowAbove(header) == nil && r.hasLineFrom(header.index+header.lines)
	default:
		return true
	}
}

// hasLineFrom reports whether some line of the queue, from an index on, is not skipped.
func (r *Reader) hasLineFrom(i int) bool {
	for ; i < maxLookahead && r.lines.peek(i) != nil; i++ {
		if !r.isSkipped(r.lines.peek(i).text) {
			return true
		}
	}
	return false
}
