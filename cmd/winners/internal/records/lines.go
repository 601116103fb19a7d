package records

import (
	"cmp"
	"errors"
	"io"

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

// A LineReader reads the lines of a file as they are, without making records of them.
type LineReader struct{ source source }

// OpenLines starts to read a file.
func OpenLines(file io.Reader) (*LineReader, error) {
	r := &LineReader{newSource()}
	return r, r.source.open(file)
}

// Next returns the next line, without its end, or io.EOF.
func (r *LineReader) Next() (line string, _ error) {
	s := &r.source
	if !s.more() {
		return "", cmp.Or(s.starved, io.EOF)
	}
	end := s.lineEnd(0)
	line = s.text[:end]
	s.dropLine(end)
	return line, s.starved
}
