package records

// A line is a line of a file, a piece of a long one, or a row of a JSON document.
type line struct {
	text   string
	number int64
	goesOn bool  // It is a piece, and not the last.
	err    error // It is a bad row, whatever it holds.
}

// A text is a queue of lines, in which a reader can look ahead.
type text struct {
	read  func() (line, error)
	ahead []line
	err   error // Why there are no more.
}

// peek returns the line at an index of the queue, or nil. It is valid until the queue changes.
func (t *text) peek(i int) *line {
	for i >= len(t.ahead) && t.err == nil {
		var next line
		if next, t.err = t.read(); t.err == nil {
			t.ahead = append(t.ahead, next)
		}
	}
	if i >= len(t.ahead) {
		return nil
	}
	return &t.ahead[i]
}

// drop removes the first n lines of the queue.
func (t *text) drop(n int) {
	if n == len(t.ahead) {
		t.ahead = t.ahead[:0]
	} else {
		t.ahead = t.ahead[n:]
	}
}
