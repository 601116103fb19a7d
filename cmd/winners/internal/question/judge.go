package question

import (
	"fmt"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A Layout is how a contest judge frames its questions.
type Layout string

// The layouts, by the names that users give.
const (
	Unknown     Layout = ""             // Plain, unless the file may have a length in it.
	Plain       Layout = "plain"        // Every number is a score.
	Length      Layout = "length"       // A length, then that many scores; and again.
	CountLength Layout = "count-length" // The number of arrays, then each as for Length.
	Count       Layout = "count"        // The number of rows, then the rows.
	Stream      Layout = "stream"       // Numbers over any lines, and a question of integers for each group.
)

// HasLengths reports whether a length stands before each array.
func (l Layout) HasLengths() bool { return l == Length || l == CountLength }

// A tally compares the rows of a file with the count on its first line.
type tally struct {
	line           int64 // 0 if there is no count.
	promised, rows int64
}

// eachCounted is [records.Reader.Each] for a file whose first record may be the number of the others.
func eachCounted(r *records.Reader, use func(*records.Record) error, isCount func(first *records.Record) bool) (t tally, _ error) {
	err := r.Each(func(record *records.Record) (err error) {
		if t != (tally{}) || !isCount(record) {
			t.rows++
			return use(record)
		}
		if t.promised, err = number.Int("the number of rows", strings.Join(record.Cells, " ")); err != nil {
			return records.Errorf(record.Line, "%w, and --layout count puts it first", err)
		}
		t.line = record.Line
		return nil
	})
	return t, err
}

// settle ends a file, with its fault if it had one. If its count was wrong, that line is a bad row.
func settle[Q any](t tally, file string, fault error, emit func(*Row[Q]) error) error {
	if fault != nil || t.line == 0 || t.rows == t.promised {
		return fault
	}
	err := fmt.Errorf("this line gives the number of questions as %d, but there are %d", t.promised, t.rows)
	return emit(&Row[Q]{Record: records.Record{Header: &records.Header{File: file}, Line: t.line, Err: err}})
}
