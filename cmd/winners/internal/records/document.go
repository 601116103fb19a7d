package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// startsDocument reports whether a line of a queue starts an array of rows, which may be empty if
// it is all of the file; or an object that goes on below.
func (p *parser) startsDocument(q *queue, i int) bool {
	head := number.Trim(q.peek(i).text)
	isShort := slices.Contains([]string{"[", "{", "[]"}, head) || isObject(head) && !p.isJSON(head)
	if isShort && q.peek(i+1) != nil {
		head += "\n" + q.peek(i+1).text
	}
	if isObject(head) {
		return isShort && startsObject(head)
	}
	return head == "[]" || opens(head, "[", "[{") || p.AnyText && opens(head, "[", `"`)
}

// startsObject reports whether text starts with a valid object, or is two lines of one.
func startsObject(text string) bool {
	err := json.NewDecoder(strings.NewReader(text)).Decode(new(json.RawMessage))
	return err == nil || errors.Is(err, io.ErrUnexpectedEOF) && strings.Contains(text, "\n")
}

// A document is JSON whose rows are read one at a time, however its lines fall.
type document struct {
	lines      *queue
	decoder    *json.Decoder
	hasScalars bool // A string or a number may be a row.
	isArray    bool // The rows are in arrays.
	inArray    bool
	row        json.RawMessage
	rest       line // What is left of the last line that the decoder was given.
	size       int  // The bytes that it was given since the last row.
}

func newDocument(lines *queue, hasScalars bool) *document {
	d := &document{lines: lines, hasScalars: hasScalars, isArray: strings.HasPrefix(number.Trim(lines.peek(0).text), "[")}
	d.decoder = json.NewDecoder(d)
	return d
}

// next returns the next row, as a line.
func (d *document) next() (line, error) {
	if err := d.skipBrackets(); err != nil {
		return line{}, d.fault(err)
	}
	if err := d.decoder.Decode(&d.row); err != nil {
		return line{}, d.fault(err)
	}
	d.size = 0
	l := line{text: string(d.row)}
	l.number = d.rest.number - int64(strings.Count(l.text, "\n"))
	if !d.hasScalars && !number.StartsWithAny(l.text, "[{") {
		l.err = fmt.Errorf("%s is neither an object nor an array", number.Quote(l.text))
	}
	return l, nil
}

// skipBrackets passes the brackets around the rows, up to the next row.
func (d *document) skipBrackets() error {
	for d.isArray && (!d.inArray || !d.decoder.More()) {
		token, err := d.decoder.Token()
		switch {
		case err != nil:
			return err
		case token == json.Delim('['):
			d.inArray = true
		case token == json.Delim(']'):
			d.inArray = false
		default:
			return Errorf(d.rest.number, "there is more after the JSON array; remove it")
		}
	}
	return nil
}

// fault words an error of the decoder.
func (d *document) fault(err error) error {
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return Errorf(d.rest.number, "this is not valid JSON: %w", err)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) && d.inArray {
		return Errorf(d.rest.number, "the JSON is not closed; the file may be cut short")
	}
	return err
}

// Read gives the decoder no more than a line, so that the line of each row is known.
func (d *document) Read(p []byte) (int, error) {
	for d.rest.text == "" {
		if d.lines.peek(0) == nil {
			return 0, d.lines.err
		}
		d.rest = *d.lines.peek(0)
		d.lines.drop(1)
		if isFence(d.rest.text) {
			d.rest.text = ""
		} else if !d.rest.goesOn {
			d.rest.text += "\n"
		}
	}
	n := copy(p, d.rest.text)
	d.rest.text = d.rest.text[n:]
	d.size += n
	if d.size > maxRowBytes {
		return 0, &Error{d.rest.number, errLongRow}
	}
	return n, nil
}
