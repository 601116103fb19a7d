package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/winners/winners/cmd/winners/internal/number"
)

const (
	jsonSpace = " \t\r\n"

	// maxDepth is the most nesting that encoding/json reads.
	maxDepth = 10_000
)

// startsDocument reports whether a JSON array of rows starts at an index.
func (s *source) startsDocument(at int) bool {
	if !s.has(at) || s.text[at] != '[' {
		return false
	}
	first := s.skip(at+1, jsonSpace)
	return s.has(first) && startsWithAny(s.text[first:], openers)
}

// nextElement takes the next element of the open array, if that is what comes next. The
// elements are read one at a time, however the lines fall.
func (r *Reader) nextElement() (_ row, ok bool, _ error) {
	r.take(r.skip(0, jsonSpace+","))
	switch {
	case !r.has(0) && !r.isStarved():
		return row{}, false, Errorf(r.typed.document, "the JSON array that starts here is not closed; the file may be cut short")
	case r.isStarved():
		return row{}, false, nil
	case r.text[0] == ']':
		r.take(1)
		r.typed.document = 0
		return row{}, false, nil
	case r.text[0] == '/' && r.has(1) && r.text[1] == '/':
		r.takeRow(r.lineEnd(0))
		return row{}, false, nil
	}

	var n nesting
	end := 0
	for ; r.has(end); end++ {
		if end > 0 && n.depth <= 0 && !n.inString && startsWithAny(r.text[end:], ",]\r\n") {
			break
		}
		n.step(r.text[end])
		if n.depth > maxDepth {
			return row{}, false, Errorf(r.line, "brackets are nested deeper than the limit of %d", maxDepth)
		}
	}
	if r.isStarved() {
		return row{}, false, nil
	}
	next := row{line: r.line, isElement: true}
	next.text = dropComments(r.take(end))
	return next, true, nil
}

// takeValue takes the JSON value that starts the window, if it is valid and has nothing
// after it on its line but a comma, a comment or another object.
func (r *Reader) takeValue() (_ row, ok bool) {
	if r.line < r.typed.openUntil {
		return row{}, false
	}
	rest := &lookahead{source: &r.source}
	decoder := json.NewDecoder(rest)
	if err := decoder.Decode(new(anyValue)); err != nil {
		stop := rest.at
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			stop = min(int(syntax.Offset), stop)
		}
		r.spoil(stop)
		if !r.isStarved() {
			r.typed.openUntil-- // The line before the fault may be a sound row that was taken for a value.
		}
		return row{}, false
	}
	end := int(decoder.InputOffset())
	after := r.skip(end, " \t,")
	if r.has(after) && !startsWithAny(r.text[after:], "{#/\r\n") || r.isStarved() {
		return row{}, false
	}
	next := row{line: r.line, isJSON: true}
	next.text = r.take(after)[:end]
	return next, true
}

// anyValue decodes from any JSON, and keeps nothing.
type anyValue struct{}

func (*anyValue) UnmarshalJSON([]byte) error { return nil }

// A lookahead reads a source's window without taking from it.
type lookahead struct {
	*source
	at int
}

func (l *lookahead) Read(p []byte) (int, error) {
	if !l.has(l.at) {
		return 0, io.EOF
	}
	n := copy(p, l.text[l.at:])
	l.at += n
	return n, nil
}

// isObject tells a JSON object from a list in braces, such as {1,5,2}.
func isObject(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, jsonSpace), "{")
	return ok && startsWithAny(strings.TrimLeft(rest, jsonSpace), `"`)
}

// splitObject makes the record of a JSON object, whose keys are its header.
func (r *Reader) splitObject(next row) {
	text := strings.TrimSuffix(number.Trim(next.text), ",")
	if !next.isJSON && !json.Valid([]byte(text)) {
		err := json.Unmarshal([]byte(text), new(anyValue))
		r.record = Record{Header: r.table.Header, Err: fmt.Errorf("this is not valid JSON: %w", err)}
		return
	}
	keys, cells := make([]string, 0, 8), r.record.Cells[:0]
	for key, value := range gjson.Parse(text).ForEach {
		if len(keys) == maxCells {
			r.record = Record{Header: r.table.Header, Err: errors.New("the object has more keys than the limit of 2^20")}
			return
		}
		keys, cells = append(keys, key.Str), append(cells, value.Raw)
	}
	t := r.tableOfKeys(keys)
	r.record = Record{Header: t.variant(JSON, number.JSON), Cells: cells}
	if t.missing != nil {
		r.record.Err = fmt.Errorf("the object has no key %s", t.lack())
	} else if t.twice != nil {
		r.record.Err = fmt.Errorf("the object %w", t.twice)
	}
}

// tableOfKeys returns the table of a record that names its own cells.
func (r *Reader) tableOfKeys(keys []string) *table {
	if r.keys == nil || !slices.Equal(r.keys.Names, keys) {
		r.keys = r.newTable(slices.Clone(keys), splitter{})
		r.settleFields(r.keys)
	}
	return r.keys
}

// jsonArray returns the raw values of a row that is a JSON array.
func jsonArray(buffer []string, text string) (values []string, ok bool) {
	text = strings.TrimSuffix(number.Trim(text), ",")
	if !strings.HasPrefix(text, "[") || !json.Valid([]byte(text)) {
		return nil, false
	}
	values = buffer[:0]
	for _, value := range gjson.Parse(text).ForEach {
		values = append(values, value.Raw)
		if len(values) > maxCells {
			break
		}
	}
	return values, true
}

// A nesting counts open brackets, outside JSON strings.
type nesting struct {
	depth             int
	inString, escaped bool
}

func (n *nesting) step(c byte) {
	switch {
	case isLineEnd(c):
		n.inString, n.escaped = false, false
	case n.escaped:
		n.escaped = false
	case c == '"':
		n.inString = !n.inString
	case n.inString:
		n.escaped = c == '\\'
	case c == '[', c == '{', c == '(':
		n.depth++
	case c == ']', c == '}', c == ')':
		n.depth--
	}
}
