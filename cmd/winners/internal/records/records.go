// Package records turns a file, as people save or type it, into records: cells, with the header
// that says what they are, and their line. It is told which fields to look for and what their
// values look like, and knows nothing of what they mean. Every line has one reading, or is refused.
//
// Bytes become lines (scanner.go), which wait in a queue (queue.go). The first valid row decides
// which of four forms the file has (top.go), and a [Reader] then makes a record of each row
// (reader.go). Where any text is valid, the likeliest header decides instead (text.go).
// The examples below are for the fields n and k.
//
// # JSON
//
// A document is rows inside an outer bracket, or objects over several lines, however its lines fall
// (document.go). Its rows are then read as a file of their own. An object's keys are its
// header (json.go).
//
//	[{"n": 5, "k": 2}, [41, 3], (6, 5)]
//
// # A problem's page
//
// A row is the text after the label Input, or the lines under it. Those too are read as a file of
// their own, and the prose is skipped (page.go, label.go).
//
//	Input: n = 5, k = 2
//	Output: 3
//
// # A table
//
// A header names every field (header.go), by the best of its names (fields.go), or has words
// where the user placed them (position.go). Titles may stand above it, and rows may not (title.go).
// Each row is split by the header's separator (split.go), and must fit under it (table.go). The rest is
// in row.go: a cell in quotes over lines, ditto marks, R's row names, and spaces in place of commas.
// Plain rows take a fast path (plain.go).
//
//	Week 3
//	name,k,n
//	"Fox, Di",3,41
//
// Where spaces line a table up, each cell starts or ends where its heading does. A row that
// does not line up has a word for each heading, or wide gaps between its cells (aligned.go).
//
//	name      n  k
//	Round 1  41  3
//
// # Lines
//
// With no header, each row may be typed in its own way, and a bracket may close on a later line
// (typed.go). A line above the rows is a title if it is one cell. If it splits into several cells, it may
// be a header with unknown names, so it stops the run (title.go).
//
//	5 2
//	k = 3, n = 41
//	{"n": 6, "k": 5}
//
// # Lines that are skipped
//
// Empty rows, comments, fences, rules, sep=;, (2 rows) and Output: 3 are skipped, unless they fit a
// table and have a number in a field (skip.go). A repeated header is skipped, and another one applies
// to the rows below it (reader.go). Every line that gives no record passes through
// [parser.skip], with its reason.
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

// Options say what to look for in a file, and how.
type Options struct {
	Fields []Field
	Syntax
	Extra Column            // One that the caller reads, and no field takes.
	Log   func(note string) // Of what was passed over.

	// BeforeRead, if set, is called each time the reader has used up its input and is
	// about to read more, which may block. A program on the other end of a pipe may be
	// waiting for answers, so this is the time to send them. An error stops the reader.
	BeforeRead func() error
}

// A Syntax says what the caller's values look like, so that a row can be told from the lines around it.
type Syntax struct {
	// Check returns why a cell holds no value of a field.
	Check func(field, cell string, notation number.Notation) error
	// HasNumber reports whether a cell holds a number, usable or not. Its line is then meant as a row.
	HasNumber func(cell string) bool
	// IsTitle, if set, reports whether a value that stands above the header is a title, and no lost row. It is
	// set apart if a blank line or a rule is below it.
	IsTitle func(cell string, isSetApart bool) bool
	// IsItem, if set, reports whether the text after a [ starts an array of the values themselves.
	IsItem func(text string) bool

	AnyText        bool // Any text is a value, so nothing is a label or a second header, and a comment needs # and a space.
	OneCell        bool // With no header, a line is one cell.
	Lists          bool // A cell holds a list, which may hold the separator if it is in brackets.
	SingleList     bool // The file is all one list, so brackets join no lines, and an empty cell is the caller's to refuse.
	AllowFragments bool // A long line may come in pieces.
	LineMode       bool // Every line is one record: nothing is a header or a comment.
	KeepBlanks     bool // An empty row is a record.
	DashDividers   bool // Dashes among the rows are a rule, and no missing value.
}

// A Form is how a record was written.
type Form uint8

// The forms.
const (
	Cells    Form = iota // A row of a table, or of names and values; or one cell in quotes.
	FreeForm             // A typed line.
	JSON                 // A JSON object or array.
)

// A Record is one row of a file.
type Record struct {
	*Header
	Line      int64
	Cells     []string // As typed, less their quotes. In JSON they are raw values.
	Err       error    // Why it does not fit its header. It still has what cells it can.
	Form      Form
	Notation  number.Notation
	Continues bool // It is a piece of its line, and not the last.

	MayBeComment bool // It is a row that starts like a comment, as # 2,7,3 does under id,n,k.
	AfterBlank   bool // A blank line was skipped above it.
	AfterDivider bool // A rule was.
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
