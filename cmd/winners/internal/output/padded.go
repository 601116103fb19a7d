package output

import (
	"bytes"
	"io"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	// A table's first rows decide the widths of its columns, and are held until then.
	measuredRows  = 1000
	measuredBytes = 16 << 20

	minWidth = 3    // As in ---.
	maxWidth = 1024 // Or one long cell would make every row as long.
)

// A paddedTable is a writer that turns a header and rows, with tabs between their cells, into a
// Markdown table.
type paddedTable struct {
	w       io.Writer
	held    []byte
	lines   int            // In held, until it is measured.
	columns []paddedColumn // Nil until then.

	column  int // Of the next cell.
	hasRule bool
	padded  []byte
}

type paddedColumn struct {
	width   int
	hasText bool // So it lines up on the left.
}

func (t *paddedTable) Write(p []byte) (int, error) {
	t.held = append(t.held, p...)
	if t.columns == nil {
		t.lines += bytes.Count(p, []byte("\n"))
		if t.lines <= measuredRows && len(t.held) < measuredBytes {
			return len(p), nil
		}
	}
	if !bytes.ContainsAny(p, "\t\n") { // It is the middle of a long cell.
		return len(p), nil
	}
	return len(p), t.release()
}

// cutCell returns the first cell of some rows, and the tab or line end after it; or for that 0, if
// the cell is not whole.
func cutCell(rows []byte) (cell []byte, end byte, rest []byte) {
	i := bytes.IndexAny(rows, "\t\n")
	if i < 0 {
		return nil, 0, rows
	}
	return rows[:i], rows[i], rows[i+1:]
}

func (t *paddedTable) measure() {
	column, line := 0, 0
	for cell, end, rest := cutCell(t.held); end != 0 && line <= measuredRows; cell, end, rest = cutCell(rest) {
		if line == 0 {
			t.columns = append(t.columns, paddedColumn{width: minWidth})
		}
		c := &t.columns[column]
		c.width = max(c.width, min(widthOf(cell), maxWidth))
		c.hasText = c.hasText || line > 0 && !isDigits(cell)
		column++
		if end == '\n' {
			column, line = 0, line+1
		}
	}
}

func isDigits(cell []byte) bool { return len(bytes.TrimLeft(cell, "-0123456789")) == 0 }

func widthOf(cell []byte) int {
	if isDigits(cell) { // Nearly every cell.
		return len(cell)
	}
	return uniseg.StringWidth(string(cell))
}

// release writes the whole cells that are held.
func (t *paddedTable) release() (err error) {
	if t.columns == nil {
		t.measure()
	}
	cell, end, rest := cutCell(t.held)
	for ; end != 0 && err == nil; cell, end, rest = cutCell(rest) {
		err = t.writeCell(cell, end == '\n')
	}
	t.held = append(t.held[:0], rest...)
	if err != nil {
		return err
	}
	return t.flush()
}

// at returns a column. One past those measured is in a header that was too long to hold.
func (t *paddedTable) at(column int) paddedColumn {
	if column >= len(t.columns) {
		return paddedColumn{width: minWidth}
	}
	return t.columns[column]
}

func (t *paddedTable) writeCell(cell []byte, endsRow bool) (err error) {
	c := t.at(t.column)
	left, right := strings.Repeat(" ", max(0, c.width-widthOf(cell))), ""
	if c.hasText {
		left, right = right, left
	}
	t.padded = append(append(append(t.padded, "| "...), left...), cell...)
	t.padded = append(append(t.padded, right...), ' ')
	t.column++
	if endsRow {
		width := t.column
		t.padded, t.column = append(t.padded, "|\n"...), 0
		if !t.hasRule {
			t.hasRule = true
			return t.writeRule(width)
		}
	}
	if len(t.padded) >= bufferBytes {
		return t.flush()
	}
	return nil
}

// writeRule writes the row under the header, in which a colon sets a column to the right.
func (t *paddedTable) writeRule(width int) (err error) {
	for column := 0; column < width && err == nil; column++ {
		c := t.at(column)
		rule := bytes.Repeat([]byte("-"), c.width)
		if !c.hasText {
			rule[c.width-1] = ':'
		}
		err = t.writeCell(rule, column == width-1)
	}
	return err
}

func (t *paddedTable) flush() error {
	_, err := t.w.Write(t.padded)
	t.padded = t.padded[:0]
	return err
}
