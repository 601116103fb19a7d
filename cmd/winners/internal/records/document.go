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

// startsDocument reports whether a line of the queue opens a bracket around rows, which may be empty if
// it is all of the file; or starts an object that goes on below.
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

// opensRows reports whether text starts with a bracket inside another.
func opensRows(text string) bool {
	text = number.Trim(text)
	return number.StartsWithAny(text, number.OpenBrackets) && number.StartsWithAny(number.Trim(text[1:]), number.OpenBrackets)
}

// startsObject reports whether text starts with a valid object, or is two lines of one.
func startsObject(text string) bool {
	err := json.NewDecoder(strings.NewReader(text)).Decode(new(json.RawMessage))
	return err == nil || errors.Is(err, io.ErrUnexpectedEOF) && strings.Contains(text, "\n")
}

// A document gives the rows of JSON, or of a list as a program prints it, however its lines fall. It only
// finds where each row ends, so encoding/json, which refuses tuples and a trailing comma, does not serve.
type document struct {
	*parser
	lines    *queue
	hasOuter bool // A bracket stands around the rows. Otherwise they are objects.

	closer string // Of that bracket, while it is open.
	rest   line   // What is left of the line that is being read.
}

func (p *parser) newDocument(lines *queue) *document {
	head := number.Trim(lines.peek(0).text)
	if head == "{" {
		head += lines.peek(1).text
	}
	return &document{parser: p, lines: lines, hasOuter: !isObject(head)}
}

// next returns the next row, as a line.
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

// advance reads the next line, less any fence or comment. The file must not end while a bracket is open.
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

// row returns the row that starts the rest of the line.
func (d *document) row() (line, error) {
	row := line{number: d.rest.number}
	var end rowEnd
	var above strings.Builder // The row's text on earlier lines.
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

// checkRow returns why some text between the rows is none.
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

// maxDepth is the limit on brackets inside each other, as in encoding/json.
const maxDepth = 10_000

// A rowEnd finds where a row ends, a piece at a time: at its closing bracket or quote, or after a bare word.
type rowEnd struct {
	isFound   bool
	isStarted bool
	closers   []byte // Of the open brackets, the innermost last.
	quote     byte   // The open one, or 0.
	isEscaped bool
}

// find returns how much of text belongs to the row.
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
