package records

import "slices"

// maxLookahead is the number of lines over which a quote is followed, or the first row is sought.
const maxLookahead = 100_000

// A line is a line of a file, a piece of a long one, or a row of a document.
type line struct {
	text      string
	number    int64
	continues bool  // It is a piece, and not the last.
	err       error // It is a bad row, whatever it holds.
}

// A queue holds the lines that have been looked at, and not yet taken.
type queue struct {
	read  func() (line, error)
	ahead []line
	err   error // Why there are no more.

	sawRow     bool  // One has been taken since the header.
	sawBlank   bool  // One has been skipped since the last row.
	sawDivider bool  // So has a rule.
	sawProse   bool  // Some of a page's has been skipped.
	openUntil  int64 // No quote is followed from above this line again, or time would grow with the square.
}

// peek returns the line at an index of the queue, or nil. It is valid until the queue changes.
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

// drop removes the first n lines of the queue, which have been read. See [parser.skip] for the others.
func (q *queue) drop(n int) {
	if n == len(q.ahead) {
		q.ahead = q.ahead[:0] // This keeps its memory.
	} else {
		q.ahead = q.ahead[n:]
	}
}

// remove removes the line at an index of the queue.
func (q *queue) remove(i int) {
	if i == 0 {
		q.drop(1)
	} else {
		q.ahead = slices.Delete(q.ahead, i, i+1)
	}
}

// fail ends the queue with a fault in the line at an index, which is left blank.
func (q *queue) fail(i int, err error) {
	q.err = &Error{q.ahead[i].number, err}
	q.ahead[i] = line{number: q.ahead[i].number}
	q.ahead = q.ahead[:i+1]
}
