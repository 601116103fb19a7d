package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// startsDocument reports whether a line of the queue starts an array of rows, which may be empty if
// it is all of the file; or an object that goes on below.
func (r *Reader) startsDocument(i int) bool {
	head := number.Trim(r.text.peek(i).text)
	isShort := head == "[" || head == "{" || head == "[]" || isObject(head) && !r.isJSON(head)
	if isShort && r.text.peek(i+1) != nil {
		head += "\n" + r.text.peek(i+1).text
	}
	if !isObject(head) {
		return head == "[]" || opens(head, "[", "[{") || r.Holds == Text && opens(head, "[", `"`)
	}
	err := json.NewDecoder(strings.NewReader(head)).Decode(new(json.RawMessage))
	return isShort && (err == nil || errors.Is(err, io.ErrUnexpectedEOF) && strings.Contains(head, "\n"))
}

// A document is JSON whose rows are read one at a time, however its lines fall.
type document struct {
	text    *text
	decoder *json.Decoder
	isArray bool // The rows are in arrays.
	inArray bool
	rest    line // What is left of the last line that the decoder was given.
	size    int  // The bytes that it was given since the last row.
}

// readDocument returns a function that reads the next row of a document, as a line.
func (r *Reader) readDocument(source *text) func() (line, error) {
	d := &document{text: source, isArray: strings.HasPrefix(number.Trim(source.peek(0).text), "[")}
	d.decoder = json.NewDecoder(d)
	var row json.RawMessage
	return func() (_ line, err error) {
		for err == nil && d.isArray && (!d.inArray || !d.decoder.More()) {
			var token json.Token
			if token, err = d.decoder.Token(); err == nil && token != json.Delim('[') && token != json.Delim(']') {
				err = Errorf(d.rest.number, "there is more after the JSON array; remove it")
			}
			d.inArray = d.inArray != (err == nil)
		}
		if err == nil {
			err = d.decoder.Decode(&row)
		}
		if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
			return line{}, Errorf(d.rest.number, "this is not valid JSON: %w", err)
		} else if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) && d.inArray {
			return line{}, Errorf(d.rest.number, "the JSON is not closed; the file may be cut short")
		}
		l := line{text: string(row)}
		l.number, d.size = d.rest.number-int64(strings.Count(l.text, "\n")), 0
		if r.Holds != Text && !number.StartsWithAny(l.text, "[{") {
			l.err = fmt.Errorf("%s is neither an object nor an array", number.Quote(l.text))
		}
		return l, err
	}
}

// Read gives the decoder no more than a line, so that the line of each row is known.
func (d *document) Read(p []byte) (int, error) {
	for ; d.rest.text == ""; d.text.drop(1) {
		if d.text.peek(0) == nil {
			return 0, d.text.err
		}
		if d.rest = *d.text.peek(0); isFence(d.rest.text) {
			d.rest.text = ""
		} else if !d.rest.goesOn {
			d.rest.text += "\n"
		}
	}
	n := copy(p, d.rest.text)
	if d.rest.text, d.size = d.rest.text[n:], d.size+n; d.size > maxRowBytes {
		return 0, &Error{d.rest.number, errLongRow}
	}
	return n, nil
}
