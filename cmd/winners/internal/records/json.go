package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// isObject reports whether text starts like a JSON object, as opposed to a list
// in braces such as {1,5,2}. It does not check that the object is valid.
func isObject(text string) bool {
	rest, found := strings.CutPrefix(number.Trim(text), "{")
	return found && strings.HasPrefix(number.Trim(rest), `"`)
}

func isArray(text string) bool { return strings.HasPrefix(number.Trim(text), "[") && isJSON(text) }

// isJSON reports whether text is valid JSON, ignoring the trailing comma that a
// row has if it was copied out of an array.
func isJSON(text string) bool {
	text = strings.TrimSuffix(number.Trim(text), ",")
	if len(text) <= maxDepth { // gjson is several times faster, but does not limit nesting.
		return gjson.Valid(text)
	}
	return json.Valid([]byte(text))
}

// isItem reports whether a row is a single JSON value. Outside a document, a
// JSON string looks like a quoted CSV cell, so it is recognized only if it
// contains an escape sequence that CSV does not use.
func (p *parser) isItem(text string) bool {
	if p.IsItem == nil {
		return false
	}
	isEscaped := strings.HasPrefix(text, `"`) && (strings.Contains(text, `\u`) || strings.Contains(text, `\"`))
	return (p.inDocument || isEscaped) && json.Valid([]byte(text))
}

// members appends the raw values of a valid object or array to cells, and
// stores their keys in p.keys.
func (p *parser) members(cells []string, text string) []string {
	p.keys = p.keys[:0]
	for key, value := range gjson.Parse(number.Trim(text)).ForEach {
		p.keys = append(p.keys, key.Str)
		cells = append(cells, value.Raw)
		if len(cells) > maxCells {
			break
		}
	}
	return cells
}

// parseArray converts a valid JSON array to a record with one cell per element.
func (p *parser) parseArray(rf *rowFormat, buffer []string, text string) Record {
	cells := p.members(buffer, text)
	return Record{Header: rf.Header, Cells: cells, Err: rf.checkWidth(cells, text), Form: JSON, Notation: number.JSON}
}

// parseObject converts a JSON object to a record that uses the keys as its header.
func (p *parser) parseObject(rf *rowFormat, buffer []string, text string) Record {
	if !isJSON(text) {
		err := json.Unmarshal([]byte(text), new(json.RawMessage))
		return Record{Header: rf.Header, Err: fmt.Errorf("invalid JSON: %w", err)}
	}
	cells := p.members(buffer, text)
	if len(cells) > maxCells {
		return Record{Header: rf.Header, Err: errors.New("the object has too many keys (the limit is 2^20)")}
	}
	own := p.formatForKeys(p.keys)
	record := Record{Header: own.Header, Cells: cells, Form: JSON, Notation: number.JSON}
	if own.missing != nil {
		record.Err = fmt.Errorf("the object has no key %s", own.describeMissing(p.suggest(own, cells)))
	} else if own.ambiguity != nil {
		record.Err = fmt.Errorf("the object %w", own.ambiguity)
	}
	return record
}
