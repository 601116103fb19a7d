package records

import (
	"errors"

	"github.com/winners/winners/cmd/winners/internal/number"
)

var errEmptyLine = errors.New("the line is empty")

// readLine is the dialect of a program that asks and waits: every line is one record.
func (r *Reader) readLine() (bool, error) {
	next, ok := r.takeRow(r.lineEnd(0))
	if !ok {
		return false, nil
	}
	r.splitTyped(next)
	if number.Trim(next.text) == "" {
		r.record.Err = errEmptyLine
	}
	r.record.Line = next.line
	return true, nil
}
