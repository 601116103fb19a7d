package records

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A Reader reads the records of one file. It waits for no more input than the next record needs.
type Reader struct {
	Options
	HasTitle bool // One was skipped, in a file with no header.

	file   string
	text   *text
	table  *table   // The header in force, which may have no names.
	keys   *table   // That of the last row that named its own cells.
	names  []string // The keys of the last JSON value.
	record Record
	list   number.List // For telling whether a cell is one.

	isPage, isDocument bool
	sawColumns         bool  // A header with other columns.
	sawRow             bool  // Since the header.
	openUntil          int64 // No quote is followed from above this line again, or time would grow with the square.
}

// Open reads the top of a file, which messages call name.
func Open(name string, file io.Reader, options Options) (*Reader, error) {
	r := &Reader{Options: options, file: name, list: number.List{Labels: options.Fields[0].First.Names}}
	decoded, err := decode(file)
	lines := &scanner{reader: r, file: decoded, block: make([]byte, 64<<10), err: readFault(err)}
	r.table, r.text = r.newTable(nil, splitter{}), &text{read: lines.next}
	if options.Lines {
		return r, nil
	}
	return r, r.readTop()
}

// Header returns the header in force.
func (r *Reader) Header() *Header { return r.table.Header }

// Next returns the next record, which is valid until the call after; or io.EOF.
func (r *Reader) Next() (*Record, error) {
	for r.text.peek(0) != nil {
		l, lines := *r.text.peek(0), 1
		if !r.splitPlain(l.text) {
			r.record, lines = r.rowAt(r.table, r.record.Cells[:0], 0)
			if skipped, err := r.skip(l); err != nil {
				return nil, err
			} else if skipped {
				continue
			}
		}
		r.text.drop(lines)
		r.record.Line, r.record.GoesOn, r.sawRow = l.number, l.goesOn, true
		r.record.Err = cmp.Or(l.err, r.record.Err)
		return &r.record, nil
	}
	return nil, r.text.err
}

// Each passes every record that is left to use, and returns the first error of either.
func (r *Reader) Each(use func(*Record) error) error {
	record, err := r.Next()
	for ; err == nil; record, err = r.Next() {
		if err := use(record); err != nil {
			return err
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// Notef says that something was passed over.
func (r *Reader) Notef(format string, args ...any) {
	r.Say("note: " + r.file + ": " + fmt.Sprintf(format, args...))
}

// skip takes the line of the record if it is no row. That may be the header again, or another, from
// a file that was joined on; the rows below are then read by that.
func (r *Reader) skip(l line) (bool, error) {
	t := r.table
	if r.Lines || l.goesOn || r.isData(t, &r.record, l.text) {
		return false, nil
	}
	switch label, rest := cutLabel(l.text); {
	case label == outputLabel && rest == "" && r.Holds != Text:
		return false, Errorf(l.number, "the lines under Output: may be answers or questions; remove it and its answers, or put Input: above the first row")
	case t.Names != nil && number.Trim(l.text) == t.line.text:
		r.text.drop(t.lines)
		r.sawRow = false
		return true, nil
	case r.Holds != Text && !r.byPosition():
		switch other := r.headerAt(0); {
		case other == nil, other.isSentence && !t.isSentence:
		case t.Names == nil && r.sawRow && !other.inComment:
			return false, Errorf(l.number, "rows stand above this header; move it to the top, or give the two parts as two files")
		case t.Names == nil || t.inComment || !other.inComment:
			r.text.drop(other.lines)
			return true, r.adopt(other)
		}
	}
	if !r.isSkipped(l.text) {
		return false, nil
	}
	r.text.drop(1)
	return true, nil
}
