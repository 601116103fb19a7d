package records

// This file finds the header of a file in which any text is a valid value, such
// as a list of names. A valid row proves nothing in such a file, so the most
// likely header among the first lines is used.

// detectTextFormat detects the format of a file whose syntax has AnyText set.
func (r *Reader) detectTextFormat() error {
	if r.byPosition() {
		r.startUnnamedColumns()
		return nil
	}
	header := candidate{rowFormat: r.format}
	for i := range r.leadingLines(&header) {
		switch {
		case header.kind != noHeader && r.isRowOf(header.rowFormat, i):
			// The line has a number, or is JSON.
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

// startUnnamedColumns prepares to read a file whose column the user chose by
// position. A header cannot be distinguished from a row in that case, so every
// line is a record. The first row determines the separator. Single spaces never
// separate cells, because a value may contain them.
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

// isTextHeader reports whether a candidate is a header rather than a value. An
// uncertain candidate is accepted only if it has no row above it and a line
// below it.
func (r *Reader) isTextHeader(header candidate) bool {
	switch {
	case header.kind == proseHeader, isNumber(header.Names[0]):
		// For example, "Student list" or "1,Ann,Student".
		return false
	case header.kind == mixedHeader, header.kind == guessedHeader:
		return r.rowAbove(header) == nil && r.hasLineFrom(header.index+header.lines)
	default:
		return true
	}
}

// hasLineFrom reports whether there is a line at index i or later that is not skipped.
func (r *Reader) hasLineFrom(i int) bool {
	for ; i < maxLookahead && r.lines.peek(i) != nil; i++ {
		if !r.isSkipped(r.lines.peek(i).text) {
			return true
		}
	}
	return false
}
