package output

import (
	"context"
	"io"
	"iter"
	"strconv"

	"github.com/winners/winners/solve"
)

// A RowWriter writes results as rows.
type RowWriter[R any] struct {
	*Encoder
	columns []Column[R]
}

// NewRowWriter returns a table of the given columns.
func NewRowWriter[R any](w io.Writer, style Style, columns []Column[R]) RowWriter[R] {
	rw := RowWriter[R]{Encoder: NewEncoder(w, style, 0, nil)}
	rw.SetColumns(columns)
	return rw
}

// SetColumns gives the next rows other columns. Only JSON can change them once it has a row.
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

// WriteRow writes a result, and returns the first error of the writer.
func (rw *RowWriter[R]) WriteRow(result *R) error {
	for i := range rw.columns {
		rw.columns[i].Write(rw.Encoder, result)
	}
	return rw.err
}

// Print writes a sequence of results as a table, and returns their number.
func Print[R any](w io.Writer, style Style, columns []Column[R], results iter.Seq2[R, error]) (int64, error) {
	rw := NewRowWriter(w, style, columns)
	count, err := writeAll(rw.Encoder, results, rw.WriteRow)
	if err != nil {
		return count, err
	}
	return count, rw.Close()
}

// A Grid is a table with a row for each of some numbers, and a column for each of some others.
type Grid struct {
	RowHeader     string // The name of the column that numbers the rows.
	Rows, Columns solve.Range
}

// A GridCell is one value of a Grid.
type GridCell struct {
	Row, Column, Value int64
	IsEmpty            bool
}

// Print writes sorted cells, with the gaps between them empty, and returns their number.
func (g Grid) Print(ctx context.Context, w io.Writer, style Style, cells iter.Seq2[GridCell, error]) (int64, error) {
	width := g.Columns.Len()
	e := NewEncoder(w, style, int(width)+1, func(column int) string {
		if column == 0 {
			return g.RowHeader
		}
		return strconv.FormatInt(g.Columns.From+int64(column-1), 10)
	})
	var next int64 // The index of the next cell, row by row.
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
