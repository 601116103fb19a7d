// Package records turns a file, as people save or type it, into records: cells, with
// the header that says what they are, and their file and line. It is told which
// fields to look for, and knows nothing of what they mean.
//
// The top of a file (top.go) decides its header and its dialect, and a small reader
// for that dialect runs to the end:
//
//	table.go  CSV, TSV and pipe tables under a header, as a standard parser reads them
//	json.go   a JSON array of rows, an element at a time
//	typed.go  anything else, JSON Lines included; all guesses about hand-typed text
//	lines.go  one record for each line, whatever it holds
//
// A line that is no row of its table falls to the reader of typed text, which skips it
// if it is a comment, and otherwise makes it a record. No other line is ever dropped.
package records

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// ErrPaused is what [Reader.Next] returns, once, before it would wait for input.
var ErrPaused = errors.New("the input has paused")

// An Error is a fault of the input as a whole, after which no more is read. Any other
// error from this package is that of its io.Reader.
type Error struct {
	Line int64 // 0 if the fault is in no one line.
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an [Error].
func Errorf(line int64, format string, args ...any) error {
	return &Error{line, fmt.Errorf(format, args...)}
}

// At words a fault as FILE:LINE: cause, or without the line if that is 0.
func At(file string, line int64, err error) error {
	if line == 0 {
		return fmt.Errorf("%s: %w", file, err)
	}
	return fmt.Errorf("%s:%d: %w", file, line, err)
}

// Options say what to look for in a file, and how.
type Options struct {
	Fields []Field
	// List is for one field that holds a list of numbers. A line that is not in a table
	// is then one cell.
	List bool
	// Whole is for a file that is all one such list, and so may not fit a row. Brackets
	// then join no lines, and a long line comes in pieces.
	Whole bool
	// Lines makes every line one record: nothing is a header or a comment.
	Lines bool

	// Extra, if set, is a column that the caller reads, with [Header.Find], and no field takes.
	Extra Column
	// Keeps, if set, reports whether the caller has a use for a column that is no field.
	Keeps func(name string) bool
	// Ready, if set, reports whether the input can be read without waiting.
	Ready func() bool
	// Say receives a message about what was passed over, or may have been misread.
	Say func(message string)
}

// A Record is one row of a file.
type Record struct {
	*Header
	Line  int64
	Cells []string // As typed, less their quotes. In JSON they are raw values.
	Err   error    // Why it does not fit its header. It still has what cells it can.
}

// Cell returns the text of a cell, which is empty past the last, and the notation of any
// numbers in it.
func (r *Record) Cell(i int) (string, number.Notation) {
	switch {
	case i >= len(r.Cells):
		return "", r.Notation
	case r.Form == JSON && strings.HasPrefix(r.Cells[i], `"`):
		return gjson.Parse(r.Cells[i]).Str, number.Standard
	}
	return r.Cells[i], r.Notation
}

// A Reader reads the records of one file.
type Reader struct {
	source
	options Options
	file    string
	record  Record
	goesOn  bool            // Its line does, in the next record.
	list    number.List     // For telling whether a cell is one.
	said    map[string]bool // The messages that are given only once.

	// dialect takes what comes next, and reports whether that made a record.
	dialect func(*Reader) (bool, error)
	table   *table // The header in force, which may have no names.
	keys    *table // That of the last record that named its own cells.
	titles  []string
	held    []row // Taken while looking at the top, and not yet made records.
	typed   typedState
}

// Open reads the top of a file, which messages call name.
func Open(name string, file io.Reader, options Options) (*Reader, error) {
	r := &Reader{options: options, file: name, said: map[string]bool{}, dialect: (*Reader).readTyped}
	r.source = newSource()
	r.list.Labels = options.Fields[0].First.Names
	r.table = r.newTable(nil, splitter{quote: '"'})

	var err error
	if options.Lines {
		r.dialect = (*Reader).readLine
		r.r, err = decode(file)
		return r, err
	}
	if err = r.open(file); err != nil {
		return nil, err
	}
	return r, r.readTop()
}

// Header returns the header in force.
func (r *Reader) Header() *Header { return r.table.Header }

// HasHeading reports whether a header or a title stood above the rows.
func (r *Reader) HasHeading() bool { return r.table.Names != nil || r.titles != nil }

// MidLine reports whether the last record's line goes on in the next.
func (r *Reader) MidLine() bool { return r.goesOn }

// Next returns the next record, which is valid until the call after; or io.EOF.
func (r *Reader) Next() (*Record, error) {
	if r.starved == ErrPaused { //nolint:errorlint // It is never wrapped, and this is once a row.
		r.ready = nil // The caller has been told, so now wait.
	} else {
		r.ready = r.options.Ready
	}
	for {
		var made bool
		var err error
		r.starved = nil
		switch {
		case len(r.held) > 0:
			made, err = r.interpret(r.held[0])
			r.held = r.held[1:]
		case r.more() || r.typed.midLine || r.typed.document > 0:
			made, err = r.dialect(r)
		case !r.isStarved():
			return nil, io.EOF
		}
		switch {
		case err != nil:
			return nil, err
		case made:
			return &r.record, nil
		case r.isStarved():
			return nil, r.starved
		}
	}
}

// Notef says that something was passed over.
func (r *Reader) Notef(format string, args ...any) { r.sayf("note", format, args...) }

// WarnOncef says that something may be misread, unless it has said so of this file.
func (r *Reader) WarnOncef(format string, args ...any) { r.sayOncef("warning", format, args...) }

func (r *Reader) sayOncef(kind, format string, args ...any) {
	if !r.said[format] {
		r.said[format] = true
		r.sayf(kind, format, args...)
	}
}

func (r *Reader) sayf(kind, format string, args ...any) {
	r.options.Say(kind + ": " + r.file + ": " + fmt.Sprintf(format, args...))
}
