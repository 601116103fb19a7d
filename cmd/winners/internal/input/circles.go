package input

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/winners/winners/solve"
)

var circleColumns = []column{nColumn, kColumn}

// Circles reads a batch of Josephus questions, and passes each row to emit as
// soon as it is known. What it passes over goes to note.
func Circles(r io.Reader, note func(string), emit func(Row[solve.Circle]) error) error {
	c := &circleReader{emit: emit}
	if err := c.open(r, c, false, note); err != nil {
		return err
	}
	c.takeCount()
	for {
		r, err := c.next()
		if isEnd(err) {
			return settle(c.count, "rows", emit)
		}
		if err == nil {
			err = c.read(r)
		}
		if err != nil {
			return err
		}
	}
}

type circleReader struct {
	table
	emit  func(Row[solve.Circle]) error
	count tally
	zeros *Row[solve.Circle] // A row of zeros, which is bad unless it is the last.
}

func (c *circleReader) read(r row) error {
	if zeros := c.zeros; zeros != nil {
		c.zeros = nil
		if err := c.pass(*zeros); err != nil {
			return err
		}
	}
	circle, _, fault := c.parse(r, c.header)
	if fault != nil {
		if joined, err := c.startsJoinedFile(r); joined {
			return err
		}
		if isZeros(r) {
			c.zeros = &Row[solve.Circle]{Line: r.line, Err: fault}
			return nil
		}
	} else if c.isTotal(r) {
		c.note(fmt.Sprintf("line %d looks like a total, but is answered like the other rows", r.line))
	}
	return c.pass(Row[solve.Circle]{Line: r.line, Question: circle, Err: fault})
}

func (c *circleReader) pass(read Row[solve.Circle]) error {
	c.count.rows++
	return c.emit(read)
}

// takeCount takes a judge's first line, which holds only the number of rows.
func (c *circleReader) takeCount() {
	if c.header != nil || len(c.held) == 0 || c.held[0].element {
		return
	}
	if cells, _ := cellsOf(c.held[0]); len(cells) == 1 {
		if promised, err := parseInt(cells[0], standard); err == nil && promised >= 0 {
			c.count, c.held = tally{line: c.held[0].line, promised: promised}, c.held[1:]
		}
	}
}

// isTotal reports whether a row may be the sum that ends a spreadsheet's table.
func (c *circleReader) isTotal(r row) bool {
	if !c.rows.hasText {
		return false
	}
	label, _, _ := strings.Cut(r.text, c.delimiter)
	label = strings.Trim(label, `": `)
	return slices.ContainsFunc([]string{"total", "grand total", "sum"}, func(word string) bool { return strings.EqualFold(label, word) })
}

func isZeros(r row) bool {
	cells, _ := cellsOf(r)
	return !r.element && len(cells) > 0 && !slices.ContainsFunc(cells, func(cell string) bool {
		value, err := parseInt(cell, tabbed)
		return err != nil || value != 0
	})
}

func (c *circleReader) columns() []column { return circleColumns }

func (c *circleReader) isData(r row) (delimiter string, ok bool) {
	_, delimiter, err := c.parse(r, nil)
	return delimiter, err == nil
}

func (c *circleReader) confirms(h *header, below row) bool {
	_, _, err := c.parse(below, h)
	return err == nil || slices.Max(h.at) == 1
}

func (c *circleReader) checkHeading(r row) error {
	h := readHeader(r, circleColumns)
	if h.found() != 1 || h.mayBeTitle() || slices.ContainsFunc(h.names, isDataCell) {
		return nil
	}
	return errorAt(r.line, "the header has no column %s", circleColumns[slices.Index(h.at, -1)])
}

func (c *circleReader) reading() string {
	return "with no header, the first cell is read as n and the second as k"
}
