// Package records turns a file, as people save or type it, into records: cells, with the header
// that says what they are, and their line. It is told which fields to look for, and knows nothing
// of what they mean. Every line has one reading, or is refused.
//
// The first valid row decides which of four forms a file has (top.go):
//
//	json.go   JSON       [{"n": 5, "k": 2}, [41, 3]], however its lines fall
//	page.go   a page     Input: n = 5, k = 2, among a problem's prose
//	table.go  a table    "Fox, Di",3,41 under name,k,n, split by the header's separator alone
//	lines.go  lines      5 2, or k = 3, n = 41, or {"n": 6, "k": 5}, one on each line
//
// The first two only pick out their rows, which are then read as a file of their own. Between the
// rows, skip.go says which lines are passed over. No other line is ever dropped.
package records

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// An Error is a fault of the input as a whole, after which no more is read. Any other
// error from this package is that of its io.Reader.
type Error struct {
	Line int64 // 0 if the fault is in no one line.
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }

// Errorf returns an [Error].
func Errorf(line int64, format string, args ...any) error {
	return &Error{line, fmt.Errorf(format, args...)}
}

// Content is what the cell of a field holds. With no header, a line is one list or one text.
type Content uint8

// The kinds of content.
const (
	Number Content = iota
	List
	Text
)

// Options say what to look for in a file, and how.
type Options struct {
	Fields []Field
	Holds  Content
	Whole  bool // The file is all one list, so brackets join no lines, and a long line comes in pieces.
	Lines  bool // Every line is one record: nothing is a header or a comment.
	Blanks bool // An empty row is a record.

	Extra Column            // One that the caller reads, and no field takes.
	Say   func(note string) // Of what was passed over.
}

// A Form is how a record was written.
type Form uint8

// The forms.
const (
	Cells Form = iota // A row of a table, or of names and values; or one cell in quotes.
	Bare              // A typed line.
	JSON              // A JSON object or array.
)

// A Record is one row of a file.
type Record struct {
	*Header
	Line     int64
	Cells    []string // As typed, less their quotes. In JSON they are raw values.
	Err      error    // Why it does not fit its header. It still has what cells it can.
	Form     Form
	Notation number.Notation
	GoesOn   bool // It is a piece of its line, and not the last.
}

// Cell returns the text of a cell, which is empty past the last, and the notation of its numbers.
func (r *Record) Cell(i int) (string, number.Notation) {
	switch {
	case i >= len(r.Cells), r.Form == JSON && r.Cells[i] == "null":
		return "", r.Notation
	case r.Form == JSON && strings.HasPrefix(r.Cells[i], `"`):
		return gjson.Parse(r.Cells[i]).Str, number.Standard
	}
	return r.Cells[i], r.Notation
}
