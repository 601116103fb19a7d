package output

import (
	"bytes"
	"io"
	"math"

	"github.com/rivo/uniseg"

	"github.com/winners/winners/cmd/winners/internal/number"
)

const (
	// The first rows of a table decide the widths of its columns, so they are held
	// back until then. Markdown measures fewer, because its alignment is optional.
	markdownMeasuredRows = 1000
	measuredBytes        = 16 << 20

	markdownMinWidth = 3    // The width of ---.
	maxWidth         = 1024 // Otherwise one long cell would make every row as long.
)

// A paddedTable is a writer that turns rows of tab-separated cells into a table
// with aligned columns, in the Aligned or the Markdown format.
type paddedTable struct {
	w            io.Writer
	isMarkdown   bool
	hasHeader    bool
	measuredRows int
	minWidth     int

	held    []byte
	lines   int            // The number of lines in held, until they are measured.
	columns []paddedColumn // Nil until then.

	column  int // The column of the next cell.
	spaces  int // In the Aligned format, the spaces that are due before the next cell that is not empty.
	hasRule bool
	padded  []byte
}

type paddedColumn struct {
	width   int
	hasText bool // The column is left-aligned.
}

func newPaddedTable(w io.Writer, style Style) *paddedTable {
	if style.Format == Markdown {
		return &paddedTable{w: w, isMarkdown: true, hasHeader: true, measuredRows: markdownMeasuredRows, minWidth: markdownMinWidth}
	}
	return &paddedTable{w: w, hasHeader: !style.NoHeader, measuredRows: math.MaxInt}
}

func (t *paddedTable) Write(p []byte) (int, error) {
	t.held = append(t.held, p...)
	if t.columns == nil {
		t.lines += bytes.Count(p, []byte("\n"))
		if t.lines <= t.measuredRows && len(t.held) < measuredBytes {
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
	for cell, end, rest := cutCell(t.held); end != 0 && line <= t.measuredRows; cell, end, rest = cutCell(rest) {
		if line == 0 {
			t.columns = append(t.columns, paddedColumn{width: t.minWidth})
		}
		c := &t.columns[column]
		c.width = max(c.width, min(widthOf(cell), maxWidth))
		c.hasText = c.hasText || (line > 0 || !t.hasHeader) && !t.isNumber(cell)
		column++
		if end == '\n' {
			column, line = 0, line+1
		}
	}
}

func (t *paddedTable) isNumber(cell []byte) bool {
	return isDigits(cell) || !t.isMarkdown && number.IsNumeric(string(cell))
}

// hasRow reports whether a whole row, besides the header, has been written.
func (t *paddedTable) hasRow() bool {
	return t.columns != nil || t.lines > 1 || t.lines == 1 && !t.hasHeader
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
		return paddedColumn{width: t.minWidth}
	}
	return t.columns[column]
}

func (t *paddedTable) writeCell(cell []byte, endsRow bool) error {
	c, width := t.at(t.column), widthOf(cell)
	left, right := max(0, c.width-width), 0
	if c.hasText {
		left, right = right, left
	}
	if t.isMarkdown {
		t.appendMarkdownCell(left, cell, right, endsRow)
	} else {
		t.appendPlainCell(left, cell, right, endsRow)
		t.widen(width)
	}
	t.column++
	if endsRow {
		columns := t.column
		t.column = 0
		if t.isMarkdown && !t.hasRule {
			t.hasRule = true
			return t.writeRule(columns)
		}
	}
	if len(t.padded) >= bufferBytes {
		return t.flush()
	}
	return nil
}

func (t *paddedTable) appendMarkdownCell(left int, cell []byte, right int, endsRow bool) {
	t.padded = appendSpaces(append(t.padded, '|'), 1+left)
	t.padded = appendSpaces(append(t.padded, cell...), right+1)
	if endsRow {
		t.padded = append(t.padded, "|\n"...)
	}
}

// appendPlainCell delays spaces until text follows them, so that no line ends in a space.
func (t *paddedTable) appendPlainCell(left int, cell []byte, right int, endsRow bool) {
	const gap = 2
	t.spaces += left
	if len(cell) > 0 {
		t.padded = append(appendSpaces(t.padded, t.spaces), cell...)
		t.spaces = 0
	}
	t.spaces += right + gap
	if endsRow {
		t.padded, t.spaces = append(t.padded, '\n'), 0
	}
}

// widen makes room in the current column for a cell that was not measured, so that later rows line up with it.
func (t *paddedTable) widen(width int) {
	if t.column < len(t.columns) {
		c := &t.columns[t.column]
		c.width = max(c.width, min(width, maxWidth))
	}
}

func appendSpaces(text []byte, count int) []byte {
	for range count {
		text = append(text, ' ')
	}
	return text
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
