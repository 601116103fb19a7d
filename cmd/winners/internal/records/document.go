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

// startsDocument reports whether line i starts a document. It does if it opens
// a bracket that contains rows, is an empty array that makes up the whole file,
// or starts an object that continues on the next line.
func (r *Reader) startsDocument(i int) bool {
	if r.inDocument {
		return false
	}
	head := r.documentHead(i)
	isShort := slices.Contains([]string{"[", "{", "(", "[]"}, head) || isObject(head) && !isJSON(head)
	if isShort && r.lines.peek(i+1) != nil {
		head += "\n" + r.lines.peek(i+1).text
	}
	if isObject(head) {
		return isShort && startsObject(head)
	}
	items, isArray := strings.CutPrefix(head, "[")
	return head == "[]" || opensRows(head) || isArray && r.IsItem != nil && r.IsItem(number.Trim(items))
}

// opensRows reports whether text starts with two opening brackets.
func opensRows(text string) bool {
	text = number.Trim(text)
	return number.StartsWithAny(text, number.OpenBrackets) && number.StartsWithAny(number.Trim(text[1:]), number.OpenBrackets)
}

// startsObject reports whether text starts with a valid JSON object, or is the
// first two lines of one.
func startsObject(text string) bool {
	err := json.NewDecoder(strings.NewReader(text)).Decode(new(json.RawMessage))
	return err == nil || errors.Is(err, io.ErrUnexpectedEOF) && strings.Contains(text, "\n")
}

// A document splits JSON, or a nested list as a program prints it, into rows,
// regardless of line breaks. It only finds where each row ends. It does not use
// encoding/json, which would reject tuples and trailing commas.
type document struct {
	*parser
	lines    *queue
	hasOuter bool // The rows are inside an outer bracket, rather than a sequence of objects.

	closer string // The outer closing bracket that is expected, if any.
	rest   line   // The unread part of the current line.
}

func (p *parser) newDocument(lines *queue) *document {
	head := number.Trim(lines.peek(0).text)
	if head == "{" {
		head += lines.peek(1).text
	}
	return &document{parser: p, lines: lines, hasOuter: !isObject(head)}
}

// next returns the next row as a line.
func (d *document) next() (line, error) {
	for {
		text := strings.TrimLeftFunc(d.rest.text, isBetweenRows)
		d.rest.text = text
		switch {
		case text == "":
			if err := d.advance(d.closer != ""); err != nil {
				return line{}, err
			}
		case d.closer != "" && strings.HasPrefix(text, d.closer):
			d.closer = ""
			d.rest.text = text[1:]
		case d.closer != "":
			return d.row()
		case !number.StartsWithAny(text, number.OpenBrackets):
			return line{}, Errorf(d.rest.number, "unexpected text after the closing bracket; remove it")
		case d.hasOuter:
			d.closer = number.ClosingBracket(text[0])
			d.rest.text = text[1:]
		default:
			return d.row()
		}
	}
}

func isBetweenRows(r rune) bool { return r == ',' || r == ';' || number.IsBlank(r) }

// advance reads the next line into d.rest, removing code fences and comments.
// If isOpen is true, a bracket is open, so the end of the file is an error.
func (d *document) advance(isOpen bool) error {
	next := d.lines.peek(0)
	switch {
	case next == nil && isOpen && errors.Is(d.lines.err, io.EOF):
		return Errorf(d.rest.number, "unexpected end of file: a bracket is not closed; the file may be truncated")
	case next == nil:
		return d.lines.err
	}
	isFragment := d.rest.continues || next.continues
	d.rest = *next
	switch {
	case isFragment:
		d.lines.drop(1)
	case d.skip(d.lines, 0, documentSkipReason(d.rest.text)):
		d.rest.text = ""
	default:
		d.lines.drop(1)
		d.rest.text = trimComment(trimBlockComment(d.rest.text))
	}
	if !d.rest.continues {
		d.rest.text += "\n"
	}
	return nil
}

// row reads the row at the start of d.rest, which may continue on later lines.
func (d *document) row() (line, error) {
	row := line{number: d.rest.number}
	var end rowEnd
	var above strings.Builder // The part of the row on earlier lines.
	for {
		length, err := end.find(d.rest.text)
		switch {
		case err != nil:
			return line{}, Errorf(d.rest.number, "invalid JSON: %w", err)
		case above.Len()+length > MaxRowBytes:
			return line{}, &Error{d.rest.number, errLongRow}
		case end.isFound:
			row.text = above.String() + d.rest.text[:length]
			d.rest.text = d.rest.text[length:]
			row.err = d.checkRow(row.text)
			return row, nil
		}
		above.WriteString(d.rest.text)
		if err := d.advance(true); err != nil {
			return line{}, err
		}
	}
}

// checkRow returns an error if an item of the document cannot be a row.
func (d *document) checkRow(text string) error {
	switch {
	case strings.HasPrefix(text, "/"):
		return fmt.Errorf("unexpected %s; if this is a comment, start each of its lines with //", number.Quote(text))
	case d.IsItem == nil && !number.StartsWithAny(text, number.OpenBrackets):
		return fmt.Errorf("expected an object or an array, but found %s", number.Quote(text))
	default:
		return nil
	}
}

// maxDepth is the maximum nesting of brackets. It is the same as in encoding/json.
const maxDepth = 10_000

// A rowEnd finds the end of a row in text that arrives in parts. A row ends at
// its closing bracket or quote, or at the end of an unquoted word.
type rowEnd struct {
	isFound   bool
	isStarted bool
	closers   []byte // A stack of the closing brackets that are expected.
	quote     byte   // The quote character that is open, or 0.
	isEscaped bool
}

// find returns the number of bytes of text that belong to the row. It sets
// e.isFound if the row ends there.
func (e *rowEnd) find(text string) (length int, _ error) {
	for i := range len(text) {
		c := text[i]
		isOutside := len(e.closers) == 0
		switch {
		case e.quote != 0 && c == '\n':
			return 0, errors.New("missing closing quote")
		case e.isEscaped:
			e.isEscaped = false
		case e.quote != 0:
			e.isEscaped = c == '\\'
			if c == e.quote {
				e.quote = 0
				e.isFound = isOutside
			}
		case c == '"', c == '\'' && !e.isStarted:
			e.quote = c
		case c == '[', c == '{', c == '(':
			if len(e.closers) == maxDepth {
				return 0, errors.New("brackets are nested too deeply")
			}
			e.closers = append(e.closers, number.ClosingBracket(c)[0])
		case isOutside && e.isStarted && strings.IndexByte(number.CloseBrackets+",; \t\n", c) >= 0:
			e.isFound = true
			return i, nil
		case c == ']', c == '}', c == ')':
			if isOutside || c != e.closers[len(e.closers)-1] {
				return 0, fmt.Errorf("unmatched %c", c)
			}
			e.closers = e.closers[:len(e.closers)-1]
			e.isFound = len(e.closers) == 0
		}
		e.isStarted = true
		if e.isFound {
			return i + 1, nil
		}
	}
	return len(text), nil
}
