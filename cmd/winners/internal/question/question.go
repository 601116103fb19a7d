package question

import (
	"slices"

	"github.com/winners/winners/cmd/winners/internal/records"
)

// A Row is a record and the question parsed from it. Question is valid only if
// the record's Err is nil.
type Row[Q any] struct {
	records.Record
	Question Q
}

// clone returns a copy of row that remains valid after the next record is read.
func (row *Row[Q]) clone() *Row[Q] {
	kept := *row
	kept.Cells = slices.Clone(row.Cells)
	return &kept
}

// A Parser reads questions of type Q from a series of files.
type Parser[Q any] interface {
	// Options returns the options for opening the next file. If answers is set, it is
	// the column that contains submitted answers.
	Options(answers records.Column) records.Options
	// ReadRows calls emit for each row as soon as the row is known. It stops at the
	// first error from reading or from emit. A row is valid only until emit returns.
	ReadRows(r *records.Reader, emit func(*Row[Q]) error) error
}
