// Package question reads records as questions, of named integers or of scores; as the items of a
// list; or as claims.
package question

import (
	"slices"

	"github.com/winners/winners/cmd/winners/internal/records"
)

// A Row is a record and its question. If it has none, the record's Err says why.
type Row[Q any] struct {
	records.Record
	Question Q
}

// held returns a copy of a row that outlasts the next record.
func held[Q any](row *Row[Q]) *Row[Q] {
	kept := *row
	kept.Cells = slices.Clone(row.Cells)
	return &kept
}

// A Kind is a way to read questions of type Q, from one file after another.
type Kind[Q any] interface {
	// Options says what to look for in the next file.
	Options() records.Options
	// Read passes each row to emit as soon as it is known, and returns the first error of either.
	// A row is valid until emit returns.
	Read(r *records.Reader, emit func(*Row[Q]) error) error
}
