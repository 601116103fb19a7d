package output

import (
	"bytes"
	"io"
	"math"

	"github.com/rivo/uniseg"

	"github.com/winners/winners/cmd/winners/internal/number"
)

const (
	// The column widths are measured from the first rows of a table, which are
	// buffered until one of these limits is reached. Markdown measures fewer rows,
	// because it is valid even if the columns are not aligned.
	markdownMeasuredRows = 1000
	measuredBytes        = 16 << 20

	markdownMinWidth = 3    // The width of "---".
	maxWidth         = 1024 // Stops one long cell from making every row long.
)

// An alignWriter converts rows of tab-separated cells into a table with aligned
// columns, in the Aligned or Markdown format.
type alignWriter struct {
	w            io.Writer
	isMarkdown   bool
	hasHeader    bool
	measuredRows int
	minWidth     int

	pending []byte
	lines   int             // The number of lines in pending, until they are measured.
	columns []alignedColumn // Nil until the columns have been measured.

	column     int // The column of the next cell.
	spaces     int // In the Aligned format, the padding to write before the next non-empty cell.
	hasDivider bool
	out        []byte
}

type alignedColumn struct {
	width   int
	hasText bool // If so, the column is left-aligned.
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
	if !bytes.ContainsAny(p, "\t\n") { // p is in the middle of a long cell.
		return len(p), nil
	}
	return len(p), rw.flushPending()
}

// cutCell splits rows into the first cell, the tab or newline that ends it, and
// the rest. If the cell is incomplete, end is 0.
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

// hasRow reports whether a complete row other than the header has been written.
func (rw *alignWriter) hasRow() bool {
	return rw.columns != nil || rw.lines > 1 || rw.lines == 1 && !rw.hasHeader
}

func isDigits(cell []byte) bool { return len(bytes.TrimLeft(cell, "-0123456789")) == 0 }

func widthOf(cell []byte) int {
	if isDigits(cell) { // Fast path.
		return len(cell)
	}
	return uniseg.StringWidth(string(cell))
}

// flushPending writes all the complete cells that are buffered.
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

// columnAt returns the layout of a column. If the header was too long to
// buffer, its later columns were not measured, and they get the minimum width.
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

// appendPlainCell appends a cell in the Aligned format. It delays padding until
// text follows it, so that no line ends in a space.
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

// widen enlarges the current column to fit a cell that was not measured, so
// that later rows are aligned with that cell.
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

// writeDivider writes the Markdown delimiter row below the header. A trailing
// colon right-aligns a column.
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
