// Package question reads records as questions: of named integers, or of scores.
package question

import (
	"errors"
	"io"
	"iter"

	"github.com/winners/winners/cmd/winners/internal/records"
)

// A Row is a record and its question. If it has none, the record's Err says why.
type Row[Q any] struct {
	records.Record
	Question Q
}

// A Kind is a way to read questions of type Q, from one file after another.
type Kind[Q any] interface {
	// Options says what to look for in the next file.
	Options() records.Options
	// Rows yields each row as soon as it is known; it is valid until the next. An error
	// ends the sequence, unless it is [records.ErrPaused].
	Rows(*records.Reader) iter.Seq2[*Row[Q], error]
}

// errStopped unwinds a reader whose caller wants no more rows.
var errStopped = errors.New("stopped")

// A recordFunc is given each record of a file, and then nil for the end. It emits the rows.
type recordFunc[Q any] func(record *records.Record, emit func(*Row[Q]) error) error

// rows is the loop of every Kind.
func rows[Q any](r *records.Reader, read recordFunc[Q]) iter.Seq2[*Row[Q], error] {
	return func(yield func(*Row[Q], error) bool) {
		emit := func(row *Row[Q]) error {
			if !yield(row, nil) {
				return errStopped
			}
			return nil
		}
		for {
			record, err := r.Next()
			if err == nil || errors.Is(err, io.EOF) {
				err = read(record, emit)
			}
			switch {
			case err == nil && record != nil:
			case err == nil, errors.Is(err, errStopped), !yield(nil, err), !errors.Is(err, records.ErrPaused):
				return
			}
		}
	}
}
