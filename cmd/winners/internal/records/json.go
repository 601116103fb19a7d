package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// opens reports whether text starts with a bracket, and then with one of some characters.
func opens(text, bracket, set string) bool {
	rest, ok := strings.CutPrefix(number.Trim(text), bracket)
	return ok && number.StartsWithAny(number.Trim(rest), set)
}

// isObject tells a JSON object, valid or not, from a list in braces such as {1,5,2}.
func isObject(text string) bool { return opens(text, "{", `"`) }

func (r *Reader) isArray(text string) bool {
	return strings.HasPrefix(number.Trim(text), "[") && r.isJSON(text)
}

// isJSON reports whether a row is valid JSON, but for the comma that it has if it was cut from an array.
func (r *Reader) isJSON(text string) bool {
	return r.isDocument || json.Valid([]byte(strings.TrimSuffix(number.Trim(text), ",")))
}

// members appends the raw values of a valid object or array, and leaves their keys in r.names.
func (r *Reader) members(cells []string, text string) []string {
	r.names = r.names[:0]
	for key, value := range gjson.Parse(text).ForEach {
		if r.names, cells = append(r.names, key.Str), append(cells, value.Raw); len(cells) > maxCells {
			break
		}
	}
	return cells
}

// object returns the record of an object, whose keys are its header.
func (r *Reader) object(cells []string, text string) Record {
	if !r.isJSON(text) {
		return Record{Header: r.table.Header, Err: fmt.Errorf("this is not valid JSON: %w", json.Unmarshal([]byte(text), new(json.RawMessage)))}
	}
	if cells = r.members(cells, text); len(cells) > maxCells {
		return Record{Header: r.table.Header, Err: errors.New("the object has more keys than the limit of 2^20")}
	}
	t := r.tableOfKeys(r.names)
	record := Record{Header: t.Header, Cells: cells, Form: JSON, Notation: number.JSON}
	if t.missing != nil {
		record.Err = fmt.Errorf("the object has no key %s", t.lack())
	} else if t.twice != nil {
		record.Err = fmt.Errorf("the object %w", t.twice)
	}
	return record
}
