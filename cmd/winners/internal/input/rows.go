package input

import (
	"errors"
	"io"
	"strings"
)

// pieceBytes is the length from which a line may be passed on in pieces.
const pieceBytes = 1 << 20

// A row is the text of one record: a line, several lines that a quote or a
// bracket holds together, or an element of a JSON array.
type row struct {
	text    string
	line    int64
	element bool  // It is an element of a JSON array.
	partial bool  // Its line goes on in the next row.
	err     error // It cannot be split into cells.
}

// A rowReader splits text into rows, and passes over what is not one.
type rowReader struct {
	*source

	// inPieces is for a file that is all one array, and so may not fit a row.
	// Brackets then join no lines, and a long line comes in partial rows.
	inPieces bool
	// hasText is for a table with columns of free text, in which brackets and
	// comment marks mean nothing.
	hasText bool

	midLine  bool  // The last row was partial.
	sawLines bool  // There has been a row outside a JSON array.
	document int64 // The line on which the open JSON array starts, or 0.
}

// next returns the next row, or io.EOF.
func (r *rowReader) next() (row, error) {
	if next, ok := r.plainLine(); ok {
		return next, nil
	}
	for {
		var next row
		var ok bool
		switch {
		case r.document > 0:
			next, ok = r.element()
		case r.midLine:
			next, ok = r.piece(), true
		case r.has(0):
			next, ok = r.anyLine()
		default:
			return row{}, r.err
		}
		// A row that ends where reading failed may be only the start of one.
		if err := r.failure(); err != nil {
			return row{}, err
		}
		if ok {
			r.sawLines = r.sawLines || !next.element
			return next, nil
		}
	}
}

// plainLine is the fast path of anyLine. It takes a line in the window that holds
// only digits and separators, perhaps in square brackets, and starts with a number.
func (r *rowReader) plainLine() (row, bool) {
	text := r.text[:min(len(r.text), pieceBytes)]
	end, ending := 0, "\n"
	if strings.HasPrefix(text, "[") {
		end, ending = 1, "]\n"
	}
	if !startsWithAny(text[end:], digits+"-") || !r.sawLines || r.midLine {
		return row{}, false
	}
	for end < len(text) && isPlain(text[end]) {
		end++
	}
	if !strings.HasPrefix(text[end:], ending) {
		return row{}, false
	}
	end += len(ending) - 1
	r.text = r.text[end+1:]
	r.line++
	return row{text: text[:end], line: r.line - 1}, true
}

func isPlain(c byte) bool {
	return isDigit(c) || c == ',' || c == ' ' || c == '-' || c == '\t' || c == ';'
}

// anyLine takes the row that starts on this line, if one does.
func (r *rowReader) anyLine() (_ row, ok bool) {
	end := r.find('\n', 0, pieceBytes)
	head := r.text[:end]
	content := dropInput(strings.TrimLeftFunc(head, isBlank))
	if r.passesOver(content, end < pieceBytes) {
		r.takeLine(r.lineEnd(end))
		return row{}, false
	}
	// The indent goes, but only up to a tab, which may end an empty cell.
	start := end - len(content)
	indent := start
	if tab := strings.IndexByte(head[:start], '\t'); tab >= 0 && trim(head[:start]) == "" {
		indent = tab
	}
	r.take(indent)
	start -= indent

	next := row{line: r.line}
	switch {
	case !r.sawLines && !r.hasText && r.openDocument(start):
		return row{}, false
	case r.inPieces && end == pieceBytes && !strings.Contains(content, `"`):
		return r.piece(), true
	case !r.hasText && startsWithAny(dropLabel(content), openers) && (!r.inPieces || r.isObjectAt(start)):
		end = r.bracketsEnd(dropLabel(content)[0])
	default:
		end, next.err = r.quotesEnd()
	}
	next.text = r.takeLine(end)
	if !r.hasText {
		next.text = dropComments(next.text)
	}
	return next, true
}

// passesOver reports whether a line is no row, from its start or the whole of it.
func (r *rowReader) passesOver(content string, whole bool) bool {
	if r.inPieces && r.sawLines && content == emptyCell {
		return false
	}
	return isNoise(content) || whole && isEmptyRow(content)
}

// piece takes the next piece of a long line, up to a separator. It prefers the
// separators that cannot be part of a number.
func (r *rowReader) piece() row {
	next := row{line: r.line}
	end := r.find('\n', 0, pieceBytes)
	if end == pieceBytes {
		for _, separator := range []string{";", "\t", " ", ",", "，", "\u3000"} {
			if at := strings.LastIndex(r.text[:end], separator); at >= 0 {
				next.text, next.partial, r.midLine = r.take(at+len(separator)), true, true
				return next
			}
		}
	}
	next.text, r.midLine = r.takeLine(r.lineEnd(end)), false
	return next
}

func isEnd(err error) bool { return errors.Is(err, io.EOF) }
