package input

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	jsonSpace = " \t\n"

	// maxDepth is far more nesting than any question has.
	maxDepth = 100
)

// openDocument enters a JSON array of rows, if one starts at the given index.
// Its elements are then read one at a time, however the lines fall.
func (r *rowReader) openDocument(at int) bool {
	if !r.has(at) || r.text[at] != '[' {
		return false
	}
	if first := r.skip(at+1, jsonSpace); !r.has(first) || !startsWithAny(r.text[first:], openers) {
		return false
	}
	r.document = r.line
	r.take(at + 1)
	return true
}

// element takes the next element of the open array, if that is what comes next.
func (r *rowReader) element() (_ row, ok bool) {
	r.take(r.skip(0, jsonSpace+","))
	switch {
	case !r.has(0):
		if r.failure() == nil {
			r.err = errorAt(r.document, "the JSON array that starts here is not closed; the file may be cut short")
		}
		return row{}, false
	case r.text[0] == ']':
		r.take(1)
		r.document = 0
		return row{}, false
	case r.text[0] == '/' && r.has(1) && r.text[1] == '/':
		r.takeLine(r.lineEnd(0))
		return row{}, false
	}

	var n nesting
	end := 0
	for r.has(end) {
		if end > 0 && n.depth <= 0 && !n.inString && startsWithAny(r.text[end:], ",]\n") {
			break
		}
		if n.step(r.text[end]); n.depth > maxDepth {
			r.err = errorAt(r.line, "brackets are nested deeper than the limit of %d", maxDepth)
			break
		}
		end++
	}
	next := row{line: r.line, element: true}
	next.text = dropComments(r.take(end))
	return next, true
}

// isObjectAt is isObject for the text from an index on.
func (s *source) isObjectAt(at int) bool {
	s.skip(at+1, jsonSpace)
	return isObject(s.text[at:])
}

// isObject tells a JSON object from an array in braces, such as {1,5,2}.
func isObject(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, jsonSpace), "{")
	return ok && startsWithAny(strings.TrimLeft(rest, jsonSpace), `"`)
}

// members returns the values that a JSON object gives to the columns: a string
// by its content, and any other value as it is written.
func members(text string, columns []column) ([]string, error) {
	text = strings.TrimSuffix(trim(text), ",")
	if !json.Valid([]byte(text)) {
		return nil, fmt.Errorf("this is not valid JSON: %w", json.Unmarshal([]byte(text), &struct{}{}))
	}
	values, counts := make([]string, len(columns)), make([]int, len(columns))
	for key, value := range gjson.Parse(text).ForEach {
		if i := indexOfColumn(columns, key.Str); i >= 0 {
			counts[i]++
			if values[i] = value.Raw; value.Type == gjson.String {
				values[i] = value.Str
			}
		}
	}
	if i := slices.Index(counts, 0); i >= 0 {
		return nil, fmt.Errorf("the object has no key %s", columns[i])
	}
	if i := slices.IndexFunc(counts, func(count int) bool { return count > 1 }); i >= 0 {
		return nil, fmt.Errorf("the object gives %s more than once", columns[i][0])
	}
	return values, nil
}
