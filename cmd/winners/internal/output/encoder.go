package output

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"io"
	"math/big"
	"slices"
	"strconv"
)

// bufferBytes is the amount of output that an Encoder buffers before writing it.
const bufferBytes = 64 << 10

// An Encoder writes rows one cell at a time, and ends each row after its last
// cell. It writes nothing until the first cell is added or Close is called.
// After a write error, it discards all further output, and Err, Flush and Close
// return the error.
type Encoder struct {
	w       io.Writer
	aligner *alignWriter // The same as w for the aligned formats, and otherwise nil.
	style   Style
	width   int
	name    func(column int) string

	separator byte
	objects   bool // Each row is a JSON object.
	array     bool // The objects are enclosed in a JSON array.

	buffer  []byte
	column  int
	rows    int64 // The number of completed rows.
	started bool
	wrote   bool
	err     error
}

// NewEncoder returns an Encoder for rows of width cells. The name function
// returns the name of a column, which must already be escaped for the format.
func NewEncoder(w io.Writer, style Style, width int, name func(column int) string) *Encoder {
	e := &Encoder{w: w, style: style, width: width, name: name, separator: ','}
	switch style.Format {
	case Text:
		e.separator = ' '
	case TSV:
		e.separator = '\t'
	case Aligned, Markdown:
		e.separator, e.aligner = '\t', newAlignWriter(w, style)
		e.w = e.aligner
	case JSON, JSONL:
		e.objects, e.array = true, style.Format == JSON && !style.Single
	case CSV:
		e.separator = cmp.Or(style.Separator, ',')
	}
	return e
}

// Int writes an integer. Most output consists only of integers, so for formats
// other than JSON, the work of startCell and endCell is inlined here.
func (e *Encoder) Int(value int64) {
	if e.objects || !e.started {
		e.startCell()
		e.buffer = appendInt(e.buffer, value)
		e.endCell()
		return
	}
	buffer := e.buffer
	if e.column > 0 {
		buffer = append(buffer, e.separator)
	}
	buffer = appendInt(buffer, value)
	e.column++
	if e.column == e.width {
		buffer = append(buffer, '\n')
		e.column = 0
		e.rows++
	}
	e.buffer = buffer
	e.flushIfFull()
}

// Big writes an integer of any size.
func (e *Encoder) Big(value *big.Int) {
	e.startCell()
	e.buffer = value.Append(e.buffer, 10)
	e.endCell()
}

// Hex writes bytes as a string of hexadecimal digits, which never need escaping.
func (e *Encoder) Hex(data []byte) {
	quote := ""
	if e.objects {
		quote = `"`
	}
	e.startCell()
	e.buffer = append(hex.AppendEncode(append(e.buffer, quote...), data), quote...)
	e.endCell()
}

// Bool writes true or false.
func (e *Encoder) Bool(value bool) {
	e.startCell()
	e.buffer = strconv.AppendBool(e.buffer, value)
	e.endCell()
}

// Verdict writes whether the first player wins, using the style's words if it has any.
func (e *Encoder) Verdict(wins bool) {
	switch {
	case e.style.Win == "":
		e.Bool(wins)
	case wins:
		e.UserText(e.style.Win)
	default:
		e.UserText(e.style.Loss)
	}
}

// Ints writes an array of integers in the form [1,5,2].
func (e *Encoder) Ints(values []int64) {
	if e.style.Format == CSV && len(values) > 1 {
		e.integers(values, `"[`, ',', `]"`)
	} else {
		e.integers(values, "[", ',', "]")
	}
}

// List writes an array of integers in the form "1 5 2" for the Text format, as
// online judges do, and in the form [1,5,2] for other formats.
func (e *Encoder) List(values []int64) {
	if e.style.Format == Text {
		e.integers(values, "", ' ', "")
	} else {
		e.Ints(values)
	}
}

func (e *Encoder) integers(values []int64, open string, separator byte, closing string) {
	e.startCell()
	e.buffer = append(e.buffer, open...)
	for i, value := range values {
		if i > 0 {
			e.buffer = append(e.buffer, separator)
		}
		e.buffer = appendInt(e.buffer, value)
		e.flushIfFull()
	}
	e.buffer = append(e.buffer, closing...)
	e.endCell()
}

// Null writes an empty cell.
func (e *Encoder) Null() {
	e.startCell()
	switch {
	case e.objects:
		e.buffer = append(e.buffer, "null"...)
	case (e.style.Format == CSV || e.style.Format == TSV) && e.width == 1:
		e.buffer = append(e.buffer, `""`...) // CSV and TSV readers would skip an empty line.
	}
	e.endCell()
}

// EmptyRow writes a row with no values.
func (e *Encoder) EmptyRow() {
	if e.style.Format == Text {
		e.started = true
		e.buffer = append(e.buffer, '\n')
		e.flushIfFull()
		return
	}
	for range e.width {
		e.Null()
	}
}

func (e *Encoder) startCell() {
	switch {
	case e.column > 0:
		e.buffer = append(e.buffer, e.separator)
	case !e.started:
		e.start()
	case e.array:
		e.buffer = append(e.buffer, ",\n"...)
	}
	if e.objects {
		if e.column == 0 {
			e.buffer = append(e.buffer, '{')
		}
		e.buffer = append(append(append(e.buffer, '"'), e.name(e.column)...), `":`...)
	}
}

func (e *Encoder) endCell() {
	e.column++
	if e.column == e.width {
		e.column, e.rows = 0, e.rows+1
		if e.objects {
			e.buffer = append(e.buffer, '}')
		}
		if !e.array {
			e.buffer = append(e.buffer, '\n')
		}
	}
	e.flushIfFull()
}

// start writes everything that precedes the first row.
func (e *Encoder) start() {
	e.started = true
	if e.style.BOM {
		e.buffer = append(e.buffer, "\ufeff"...)
	}
	if e.array {
		e.buffer = append(e.buffer, "[\n"...)
	}
	if e.objects || e.style.Format == Text || e.style.NoHeader {
		return
	}
	for column := range e.width {
		end := e.separator
		if column == e.width-1 {
			end = '\n'
		}
		e.buffer = append(append(e.buffer, e.name(column)...), end)
		e.flushIfFull()
	}
}

func (e *Encoder) flushIfFull() {
	if len(e.buffer) >= bufferBytes {
		_ = e.Flush() // The error is recorded in e.err.
	}
}

// Err returns the first error that occurred while writing.
func (e *Encoder) Err() error { return e.err }

// Flush writes the buffered output. Rows that are waiting for their columns to
// be measured remain buffered.
func (e *Encoder) Flush() error {
	// Excel treats a file that starts with "ID" as SYLK, so quote the first cell.
	if !e.wrote && e.style.Format == CSV && bytes.HasPrefix(e.buffer, []byte("ID")) {
		end := bytes.IndexAny(append(e.buffer, '\n'), string(e.separator)+"\n")
		e.buffer = slices.Insert(slices.Insert(e.buffer, end, '"'), 0, '"')
	}
	if e.err == nil && len(e.buffer) > 0 {
		e.wrote = true
		_, e.err = e.w.Write(e.buffer)
	}
	e.buffer = e.buffer[:0]
	return e.err
}

// FlushInteractive writes the buffered output. On a terminal, it also writes
// the rows of an Aligned table that are waiting for their columns to be
// measured.
func (e *Encoder) FlushInteractive() error {
	if e.Flush() == nil && e.style.Format == Aligned && e.style.Terminal && e.aligner.hasRow() {
		return e.FlushAll()
	}
	return e.err
}

// FlushAll writes all buffered output, including rows that are waiting for
// their columns to be measured.
func (e *Encoder) FlushAll() error {
	if e.Flush() == nil && e.aligner != nil {
		e.err = e.aligner.flushPending()
	}
	return e.err
}

// Close finishes the output and flushes it. It does not close the underlying writer.
func (e *Encoder) Close() error {
	switch {
	case e.array && e.started:
		e.buffer = append(e.buffer, "\n]\n"...)
	case e.array:
		e.buffer = append(e.buffer, "[]\n"...)
	case !e.started:
		e.start()
	}
	return e.FlushAll()
}
