package records

import "slices"

// maxLookahead is the maximum number of lines that are read ahead to find a
// closing quote or the first row.
const maxLookahead = 100_000

// A line is a line of a file, a fragment of a long line, or a row of a document.
type line struct {
	text      string
	number    int64
	continues bool  // This is a fragment, and more of the line follows.
	err       error // If set, the line is an invalid row regardless of its text.
}

// A queue contains the lines that have been read ahead but not yet consumed.
type queue struct {
	read  func() (line, error)
	ahead []line
	err   error // The error, or io.EOF, that ended the input.

	sawRow     bool // A row has been consumed since the header.
	sawBlank   bool // A blank line has been skipped since the last row.
	sawDivider bool // A divider has been skipped since the last row.
	sawProse   bool // Prose in a problem statement has been skipped.
	// openUntil is the line at which a failed search for a closing quote stopped.
	// Quotes that open before it are not searched again, which would take quadratic
	// time.
	openUntil int64
}

// peek returns line i of the queue, reading more input if necessary. It returns
// nil at the end of the input. The pointer is valid until the queue changes.
func (q *queue) peek(i int) *line {
	for i >= len(q.ahead) && q.err == nil {
		var next line
		next, q.err = q.read()
		if q.err == nil {
			q.ahead = append(q.ahead, next)
		}
	}
	if i >= len(q.ahead) {
		return nil
	}
	return &q.ahead[i]
}

// drop removes the first n lines, after they have been used. A line that does
// not produce a record must be removed with parser.skip instead.
func (q *queue) drop(n int) {
	if n == len(q.ahead) {
		q.ahead = q.ahead[:0] // Reuse the slice from its start.
	} else {
		q.ahead = q.ahead[n:]
	}
}

// remove removes line i.
func (q *queue) remove(i int) {
	if i == 0 {
		q.drop(1)
	} else {
		q.ahead = slices.Delete(q.ahead, i, i+1)
	}
}

// fail ends the queue with an error at line i. It makes that line blank and
// discards the lines after it.
func (q *queue) fail(i int, err error) {
	q.err = &Error{q.ahead[i].number, err}
	q.ahead[i] = line{number: q.ahead[i].number}
	q.ahead = q.ahead[:i+1]
}
