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

// A alignWriter is a writer that turns rows of tab-separated cells into a table
// with aligned columns, in the Aligned or the Markdown format.
type alignWriter struct {
	w            io.Writer
	isMarkdown   bool
	hasHeader    bool
	measuredRows int
	minWidth     int

	pending []byte
	lines   int             // The number of lines in held, until they are measured.
	columns []alignedColumn // Nil until then.

	column     int // The column of the next cell.
	spaces     int // In the Aligned format, the spaces that are due before the next cell that is not empty.
	hasDivider bool
	out        []byte
}

type alignedColumn struct {
	width   int
	hasText bool // The column is left-aligned.
}

func newAlignWriter(w io.Writer, style Style) *alignWriter {
	if style.Format == Markdown {
		return &alignWriter{w: w, isMarkdown: true, hasHeader: true, measuredRows: markdownMeasuredRows, minWidth: markdownMinWidth}
	}
	return &alignWriter{w: w, hasHeader: !style.NoHeader, measuredRows: math.MaxInt}
}

func (rw *alignWriter) Write(p []byte) (int, error) {
	rw.pending = append(rw.pending, p...)
	if rw.columns == nil {
		rw.lines += bytes.Count(p, []byte("\n"))
		if rw.lines <= rw.measuredRows && len(rw.pending) < measuredBytes {
			return len(p), nil
		}
	}
	if !bytes.ContainsAny(p, "\t\n") { // It is the middle of a long cell.
		return len(p), nil
	}
	return len(p), rw.flushPending()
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

func (rw *alignWriter) measure() {
	column, line := 0, 0
	for cell, end, rest := cutCell(rw.pending); end != 0 && line <= rw.measuredRows; cell, end, rest = cutCell(rest) {
		if line == 0 {
			rw.columns = append(rw.columns, alignedColumn{width: rw.minWidth})
		}
		c := &rw.columns[column]
		c.width = max(c.width, min(widthOf(cell), maxWidth))
		c.hasText = c.hasText || (line > 0 || !rw.hasHeader) && !rw.isNumber(cell)
		column++
		if end == '\n' {
			column, line = 0, line+1
		}
	}
}

func (rw *alignWriter) isNumber(cell []byte) bool {
	return isDigits(cell) || !rw.isMarkdown && number.IsNumeric(string(cell))
}

// hasRow reports whether a whole row, besides the header, has been written.
func (rw *alignWriter) hasRow() bool {
	return rw.columns != nil || rw.lines > 1 || rw.lines == 1 && !rw.hasHeader
}

func isDigits(cell []byte) bool { return len(bytes.TrimLeft(cell, "-0123456789")) == 0 }

func widthOf(cell []byte) int {
	if isDigits(cell) { // Nearly every cell.
		return len(cell)
	}
	return uniseg.StringWidth(string(cell))
}

// flushPending writes the whole cells that are held.
func (rw *alignWriter) flushPending() (err error) {
	if rw.columns == nil {
		rw.measure()
	}
	cell, end, rest := cutCell(rw.pending)
	for ; end != 0 && err == nil; cell, end, rest = cutCell(rest) {
		err = rw.writeCell(cell, end == '\n')
	}
	rw.pending = append(rw.pending[:0], rest...)
	if err != nil {
		return err
	}
	return rw.flush()
}

// columnAt returns a column. One past those measured is in a header that was too long to hold.
func (rw *alignWriter) columnAt(column int) alignedColumn {
	if column >= len(rw.columns) {
		return alignedColumn{width: rw.minWidth}
	}
	return rw.columns[column]
}

func (rw *alignWriter) writeCell(cell []byte, endsRow bool) error {
	c, width := rw.columnAt(rw.column), widthOf(cell)
	left, right := max(0, c.width-width), 0
	if c.hasText {
		left, right = right, left
	}
	if rw.isMarkdown {
		rw.appendMarkdownCell(left, cell, right, endsRow)
	} else {
		rw.appendPlainCell(left, cell, right, endsRow)
		rw.widen(width)
	}
	rw.column++
	if endsRow {
		columns := rw.column
		rw.column = 0
		if rw.isMarkdown && !rw.hasDivider {
			rw.hasDivider = true
			return rw.writeDivider(columns)
		}
	}
	if len(rw.out) >= bufferBytes {
		return rw.flush()
	}
	return nil
}

func (rw *alignWriter) appendMarkdownCell(left int, cell []byte, right int, endsRow bool) {
	rw.out = appendSpaces(append(rw.out, '|'), 1+left)
	rw.out = appendSpaces(append(rw.out, cell...), right+1)
	if endsRow {
		rw.out = append(rw.out, "|\n"...)
	}
}

// appendPlainCell delays spaces until text follows them, so that no line ends in a space.
func (rw *alignWriter) appendPlainCell(left int, cell []byte, right int, endsRow bool) {
	const gap = 2
	rw.spaces += left
	if len(cell) > 0 {
		rw.out = append(appendSpaces(rw.out, rw.spaces), cell...)
		rw.spaces = 0
	}
	rw.spaces += right + gap
	if endsRow {
		rw.out, rw.spaces = append(rw.out, '\n'), 0
	}
}

// widen makes room in the current column for a cell that was not measured, so that later rows line up with it.
func (rw *alignWriter) widen(width int) {
	if rw.column < len(rw.columns) {
		c := &rw.columns[rw.column]
		c.width = max(c.width, min(width, maxWidth))
	}
}

func appendSpaces(text []byte, count int) []byte {
	for range count {
		text = append(text, ' ')
	}
	return text
}

// writeDivider writes the row under the header, in which a colon sets a column to the right.
func (rw *alignWriter) writeDivider(width int) (err error) {
	for column := 0; column < width && err == nil; column++ {
		c := rw.columnAt(column)
		divider := bytes.Repeat([]byte("-"), c.width)
		if !c.hasText {
			divider[c.width-1] = ':'
		}
		err = rw.writeCell(divider, column == width-1)
	}
	return err
}

func (rw *alignWriter) flush() error {
	_, err := rw.w.Write(rw.out)
	rw.out = rw.out[:0]
	return err
}
