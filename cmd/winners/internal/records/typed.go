package records

import (
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file finds the rows of hand-typed text.

const (
	// pieceBytes is the length from which a line may be passed on in pieces.
	pieceBytes = 1 << 20

	// emptyCell is how CSV writers tell a missing value in a single column from a blank line.
	emptyCell = `""`
)

// A row is the text of one record: a line, several lines that a quote or a bracket holds
// together, or an element of a JSON array.
type row struct {
	text      string
	typed     string // With any Input: and comments, if it had them.
	line      int64
	isElement bool
	isJSON    bool  // It is known to be valid JSON.
	isPiece   bool  // It is only a part of its line.
	goesOn    bool  // It is not the last part.
	err       error // It cannot be split into cells.
}

type typedState struct {
	document  int64 // The line on which the open JSON array starts, or 0.
	openUntil int64 // Rows that start before this line are not followed past their own.
	sawLines  bool  // There has been a row outside a JSON array.
	sawData   bool  // There has been a row since the header.
	midLine   bool  // The last row was a piece, and its line goes on.
	inOutput  bool  // These are the lines under Output:.
	// comment is the headers that the comment above would be, if the next row agrees.
	comment     []*table
	lastComment row // Above the first row.
}

// isWary reports whether even a plain line needs a closer look.
func (r *Reader) isWary() bool {
	return r.typed.inOutput || r.typed.comment != nil || r.typed.midLine || r.typed.document > 0 || r.table.missing != nil
}

// readTyped is the dialect of all that is not a delimited table.
func (r *Reader) readTyped() (bool, error) {
	if r.readPlainRow() || r.readPlainList() {
		return true, nil
	}
	next, ok, err := r.nextRow()
	if !ok {
		return false, err
	}
	return r.interpret(next)
}

// interpret makes a row a record, unless it belongs to the top of a file that was joined on.
func (r *Reader) interpret(next row) (bool, error) {
	r.splitTyped(next)
	if joined, err := r.startsJoinedFile(next); joined {
		return false, err
	}
	r.record.Line, r.goesOn = next.line, next.goesOn
	r.doubtRow(next.text)
	r.tookData()
	return true, nil
}

// readPlainList is the fast path for a list. It takes a line in the window that holds only
// digits and separators, perhaps in square brackets, and starts with a number.
func (r *Reader) readPlainList() bool {
	if !r.options.List || r.table.hasText || r.table.inJSON || r.isWary() || !r.typed.sawLines {
		return false
	}
	text, form := r.text[:min(len(r.text), pieceBytes)], Bare
	end := 0
	if text[0] == '[' {
		end, form = 1, Enclosed
	}
	if !startsWithAny(strings.TrimPrefix(text[end:], "-"), digits) {
		return false
	}
	for end < len(text) && isPlain(text[end]) {
		end++
	}
	if form == Enclosed {
		if !strings.HasPrefix(text[end:], "]") {
			return false
		}
		end++
	}
	if end == len(text) || !isLineEnd(text[end]) {
		return false
	}
	r.record = Record{Header: r.table.variant(form, r.table.Notation), Line: r.line, Cells: append(r.record.Cells[:0], text[:end])}
	r.dropLine(end)
	r.typed.sawData = true
	return true
}

func isPlain(c byte) bool {
	return c-'0' < 10 || c == ',' || c == ' ' || c == '-' || c == '\t' || c == ';'
}

// nextRow takes what comes next, and returns it if it is a row.
func (r *Reader) nextRow() (_ row, ok bool, _ error) {
	switch {
	case r.typed.document > 0:
		return r.nextElement()
	case r.typed.midLine:
		next, ok := r.takePiece()
		return next, ok, nil
	}
	end := r.lineEndWithin(0, pieceBytes)
	if adopted, err := r.adoptAbove(end); adopted || r.isStarved() {
		return row{}, false, err
	}
	if r.passOver(end) {
		return row{}, false, nil
	}
	next, ok := r.takeContent(end)
	if ok {
		r.typed.sawLines, r.typed.comment = true, nil
	}
	return next, ok, nil
}

// passOver takes a line that is no row, given the end of it or of its first piece.
func (r *Reader) passOver(end int) bool {
	line := strings.TrimLeftFunc(r.text[:end], number.IsBlank)
	content := DropInput(line)
	inOutput := r.typed.inOutput && line != "" && content == line
	isEmpty := end < pieceBytes && isEmptyRow(content) && (!r.options.Whole || !r.typed.sawLines || content != emptyCell)
	isSilent := isEmpty || isNoise(content) || isRule(content, r.typed.sawData)
	if !isSilent && !inOutput {
		r.typed.inOutput = false
		return false
	}
	skipped, ok := r.takeRow(r.lineEnd(end))
	if !ok {
		return true
	}
	if !isSilent {
		r.sayOncef("note", "skipped the lines under Output:, from line %d; a blank line or Input: ends them", skipped.line)
	}
	if isComment(content) && !r.typed.sawLines {
		r.typed.lastComment = skipped
	}
	rest, isOutput := cutOutput(line)
	r.typed.inOutput = inOutput || isOutput && rest == ""
	if headers := r.headersInComment(skipped); headers != nil {
		r.typed.comment = headers
	}
	return true
}

// takeContent takes the row that starts on this line, or enters a JSON array of rows.
func (r *Reader) takeContent(lineEnd int) (next row, ok bool) {
	t, head := r.table, r.text[:lineEnd]
	content := DropInput(strings.TrimLeftFunc(head, number.IsBlank))
	start := len(head) - len(content)
	if !r.typed.sawLines && r.startsDocument(start) {
		r.typed.document = r.line
		r.take(start + 1)
		return row{}, false
	}
	if strings.HasPrefix(content, "{") && !r.isDelimited() {
		r.skip(start+1, jsonSpace) // The first key may be on a later line.
	}
	isJSON := isObject(r.text[start:]) && !r.isDelimited() || t.inJSON && strings.HasPrefix(content, "[")
	if isJSON && !r.isStarved() {
		r.take(start)
		head, start = content, 0
		if next, ok = r.takeValue(); ok {
			return next, true
		}
	}

	var end int
	closed := true
	switch list := number.DropLabel(content, nil); {
	case r.options.Whole && !t.hasText && lineEnd == pieceBytes && !strings.Contains(content, `"`):
		r.take(start)
		return r.takePiece()
	case isJSON || !t.hasText && !r.options.Whole && startsWithAny(list, openers):
		end = r.bracketsEnd(list[0])
	case r.isDelimited():
		end, closed = r.quotesEnd(t.quote, t.delimiter)
	default:
		end, closed = r.quotesEnd('"', delimiters...)
	}
	if next, ok = r.takeRow(end); !ok {
		return row{}, false
	}
	next.typed = next.text
	if number.Trim(head[:start]) != "" { // An indent may line cells up, or be an empty one.
		next.text = next.text[start:]
	}
	if !t.hasText {
		next.text = dropComments(next.text)
	}
	if !closed {
		next.err = errOpenQuote
	}
	return next, true
}

// takeRow takes the lines up to an index, unless the source has starved.
func (r *Reader) takeRow(end int) (_ row, ok bool) {
	if r.isStarved() {
		return row{}, false
	}
	line := r.line
	return row{line: line, text: r.takeLine(end)}, true
}

// takePiece takes the next piece of a long line, up to a separator. It prefers the
// separators that cannot be part of a number.
func (r *Reader) takePiece() (next row, ok bool) {
	end := r.lineEndWithin(0, pieceBytes)
	if end == pieceBytes {
		for _, separator := range []string{";", "|", "\t", " ", ",", "，", "\u3000"} {
			if at := strings.LastIndex(r.text[:end], separator); at >= 0 {
				r.typed.midLine = true
				return row{line: r.line, text: r.take(at + len(separator)), isPiece: true, goesOn: true}, true
			}
		}
	}
	if next, ok = r.takeRow(r.lineEnd(end)); ok {
		next.isPiece, r.typed.midLine = true, false
	}
	return next, ok
}

// bracketsEnd returns the end of a row that opens a bracket. It goes on over lines that
// look like its continuation, so that a bracket left open by mistake does not swallow
// the rows after it.
func (s *source) bracketsEnd(opener byte) int {
	var n nesting
	for start := 0; ; {
		end := s.lineEnd(start)
		line := dropComment(s.text[start:end])
		for i := range len(line) {
			n.step(line[i])
		}
		n.step('\n')
		if n.depth <= 0 {
			return end
		}
		start = s.nextLine(end)
		if !s.has(start) || s.text[start] == opener {
			return end
		}
		if !endsWithAny(number.Trim(line), openers+",:") && !startsWithAny(s.text[start:], closers+", \t\r\n") {
			return end
		}
	}
}
