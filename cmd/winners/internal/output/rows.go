package output

import (
	"context"
	"io"
	"iter"
	"strconv"

	"github.com/winners/winners/solve"
)

// A RowWriter writes each result as one row.
type RowWriter[R any] struct {
	*Encoder
	columns []Column[R]
}

// NewRowWriter returns a RowWriter that writes the given columns.
func NewRowWriter[R any](w io.Writer, style Style, columns []Column[R]) RowWriter[R] {
	rw := RowWriter[R]{Encoder: NewEncoder(w, style, 0, nil)}
	rw.SetColumns(columns)
	return rw
}

// SetColumns sets the columns of subsequent rows. Only the JSON formats allow
// the columns to change after a row has been written.
func (rw *RowWriter[R]) SetColumns(columns []Column[R]) {
	names := make([]string, len(columns))
	for i, column := range columns {
		rw.checkUTF8(column.Name)
		names[i] = string(rw.style.appendText(nil, column.Name, true))
		if rw.objects {
			names[i] = names[i][1 : len(names[i])-1]
		}
	}
	rw.columns, rw.width, rw.name = columns, len(columns), func(i int) string { return names[i] }
}

// WriteRow writes a result, and returns the first error that has occurred while
// writing.
func (rw *RowWriter[R]) WriteRow(result *R) error {
	for i := range rw.columns {
		rw.columns[i].Write(rw.Encoder, result)
	}
	return rw.err
}

// Print writes one row for each result, and returns the number of results.
func Print[R any](w io.Writer, style Style, columns []Column[R], results iter.Seq2[R, error]) (int64, error) {
	rw := NewRowWriter(w, style, columns)
	count, err := writeAll(rw.Encoder, results, rw.WriteRow)
	if err != nil {
		return count, err
	}
	return count, rw.Close()
}

// A Grid is a two-dimensional table whose rows and columns are labeled with
// consecutive integers.
type Grid struct {
	RowHeader     string // The name of the first column, which contains the row labels.
	Rows, Columns solve.Range
}

// A GridCell is one value of a Grid.
type GridCell struct {
	Row, Column, Value int64
	IsEmpty            bool
}

// Print writes the grid, and returns the number of cells that the sequence
// yielded. The cells must be in row-major order. Cells that are not yielded are
// left empty.
func (g Grid) Print(ctx context.Context, w io.Writer, style Style, cells iter.Seq2[GridCell, error]) (int64, error) {
	width := g.Columns.Len()
	e := NewEncoder(w, style, int(width)+1, func(column int) string {
		if column == 0 {
			return g.RowHeader
		}
		return strconv.FormatInt(g.Columns.From+int64(column-1), 10)
	})
	var next int64 // The row-major index of the next cell.
	startCell := func() {
		if next%width == 0 {
			e.Int(g.Rows.From + next/width)
		}
		next++
	}
	skipTo := func(index int64) error {
		err := e.Err()
		for next < index && err == nil {
			startCell()
			e.Null()
			if err = e.Err(); err == nil {
				err = ctx.Err()
			}
		}
		return err
	}

	count, err := writeAll(e, cells, func(cell *GridCell) error {
		if cell.IsEmpty {
			return nil
		}
		err := skipTo((cell.Row-g.Rows.From)*width + (cell.Column - g.Columns.From))
		startCell()
		e.Int(cell.Value)
		return err
	})
	if err == nil {
		err = skipTo(g.Rows.Len() * width)
	}
	if err != nil {
		return count, err
	}
	return count, e.Close()
}
