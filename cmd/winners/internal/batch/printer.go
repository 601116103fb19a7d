package batch

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A row is an input record and its result.
type row[A any] struct {
	*records.Record
	answer    *A     // Set if Err is nil.
	errorText string // Set if Err is not nil.
	submitted string
	isCorrect bool
}

// A printer writes the rows of a batch. The first rows determine the columns.
type printer[A any] struct {
	Options
	view output.View[row[A]]
	w    io.Writer

	writer        output.RowWriter[row[A]]
	hasColumns    bool
	kept          keptColumns
	printsInvalid bool // At least one column has a value even in an invalid row.
}

func newPrinter[A any](w io.Writer, view output.View[A], options Options) *printer[A] {
	rows := output.Embed(view.Without("line"), func(r *row[A]) *A { return r.answer })
	rows = rows.With(sourceColumns[A](options.Check != nil)...)
	if options.Check != nil {
		rows = rows.With(output.TextColumn("claimed", func(r *row[A]) string { return r.submitted }))
		for _, result := range options.Check.Results {
			if !slices.Contains(rows.Defaults, result) {
				rows.Defaults = append(slices.Clip(rows.Defaults), result)
			}
		}
		rows.Defaults = append(slices.Clip(rows.Defaults), "claimed")
		if options.Check.Mark {
			rows = rows.With(correctColumn[A]())
			rows.Defaults = append(rows.Defaults, "correct")
		}
		if options.Columns == nil && !options.Keep {
			options.Columns = append(output.ColumnNames{"line"}, rows.Defaults...)
		}
	}
	return &printer[A]{Options: options, w: w, view: rows}
}

// inputNames returns the selected columns that are not built in, and so must
// come from the input.
func (p *printer[A]) inputNames() (names output.ColumnNames) {
	for _, name := range p.Columns {
		if _, isBuiltin := p.view.Find(name); !isBuiltin {
			names = append(names, name)
		}
	}
	return names
}

// chooseColumns sets the output columns from the first header among the
// records, unless they are already set. In line mode, an invalid first line
// determines the columns of its own reply only.
func (p *printer[A]) chooseColumns(first []records.Record) error {
	if p.hasColumns {
		return nil
	}
	isUsable := func(r records.Record) bool { return r.Err == nil || r.Names != nil }
	template := first[max(0, slices.IndexFunc(first, isUsable))]
	named := slices.IndexFunc(first, func(r records.Record) bool { return r.Names != nil && r.File != template.File })
	if template.Names == nil && named >= 0 {
		template = first[named]
	}
	p.hasColumns = !p.LineMode || isUsable(template)
	return p.setColumns(&template)
}

func (p *printer[A]) setColumns(template *records.Record) error {
	p.kept = keptColumns{}
	var kept []output.Column[row[A]]
	inputs, names := inputColumns(template), p.Columns
	if p.Keep {
		for _, input := range inputs {
			kept = append(kept, p.inputColumn(input))
		}
		names = slices.DeleteFunc(slices.Clone(p.view.Defaults), func(name string) bool {
			return slices.ContainsFunc(template.Spans, func(span records.Span) bool { return span.Name == name })
		})
	}
	index := sync.OnceValue(func() columnIndex { return indexColumns(inputs, make([]bool, len(inputs))) })
	columns, err := p.view.Select(names, p.Style.Format, func(name string) (output.Column[row[A]], bool) {
		if i := index().find(keptColumn{name: name}); i >= 0 {
			return p.inputColumn(inputs[i]), true
		}
		if p.LineMode && p.hasColumns {
			p.Log(fmt.Sprintf("warning: %s: line %d has no column %s, so that column will be empty until a line provides it "+
				"(built-in columns: %s)",
				template.File, template.Line, number.Quote(name), strings.Join(p.view.Names(), ", ")))
		}
		return p.inputColumn(keptColumn{name: name}), p.LineMode
	})
	if err != nil {
		return err
	}
	columns = append(kept, columns...)
	renameDuplicates(columns)
	if p.writer.Encoder == nil {
		p.writer = output.NewRowWriter[row[A]](p.w, p.Style, nil)
	}
	p.writer.SetColumns(columns)
	p.printsInvalid = p.kept.columns != nil || p.Check != nil || names.Has("file") || names.Has("error")
	return nil
}

// renameDuplicates adds the suffixes _2, _3 and so on to repeated column names.
func renameDuplicates[R any](columns []output.Column[R]) {
	uses := map[string]int{}
	for i, column := range columns {
		for uses[columns[i].Name] > 0 {
			uses[column.Name]++
			columns[i].Name = fmt.Sprintf("%s_%d", column.Name, uses[column.Name])
		}
		uses[columns[i].Name]++
	}
}

// sourceColumns returns the line, file and error columns, which every batch
// has. The line of an invalid row is printed only if omitsRows is true, because
// the position of the row in the output then does not identify it.
func sourceColumns[A any](omitsRows bool) []output.Column[row[A]] {
	return []output.Column[row[A]]{
		{Name: "line", Write: func(e *output.Encoder, r *row[A]) {
			if r.Err != nil && !omitsRows {
				e.Null()
			} else {
				e.Int(r.Line)
			}
		}},
		output.TextColumn("file", func(r *row[A]) string { return r.File }),
		output.TextColumn("error", func(r *row[A]) string { return r.errorText }),
	}
}

// correctColumn returns the column that shows whether the submitted answer is
// correct. It is empty for an invalid row, which has no result to compare with.
func correctColumn[A any]() output.Column[row[A]] {
	return output.Column[row[A]]{Name: "correct", Write: func(e *output.Encoder, r *row[A]) {
		if r.Err != nil {
			e.Null()
		} else {
			e.Bool(r.isCorrect)
		}
	}}
}

func (p *printer[A]) inputColumn(column keptColumn) output.Column[row[A]] {
	index := len(p.kept.columns)
	p.kept.columns = append(p.kept.columns, column)
	return output.Column[row[A]]{Name: column.name, Write: func(e *output.Encoder, r *row[A]) {
		switch cell := p.kept.cells[index]; {
		case cell >= len(r.Cells) && r.IsAligned:
			e.UserText("")
		case cell < 0 || cell >= len(r.Cells):
			e.Null()
		case r.Form == records.JSON:
			e.JSON(r.Cells[cell])
		default:
			e.UserText(r.Cells[cell])
		}
	}}
}

// ensureKept ensures that --keep does not drop any cell of r. In JSON, each row
// can have its own columns. In other formats, a value in a new column is an
// error.
func (p *printer[A]) ensureKept(r *records.Record) error {
	switch {
	case !p.Keep || p.kept.isBound(r) && p.kept.others == nil:
	case p.Style.IsJSON():
		defer p.kept.bind(r)
		return p.setColumns(r)
	case r.Err == nil:
		return p.kept.checkNoneDropped(r)
	}
	return nil
}

func (p *printer[A]) print(r *row[A]) error {
	if r.Err != nil && !p.printsInvalid {
		p.writer.EmptyRow()
		return p.writer.Err()
	}
	p.kept.bind(r.Record)
	return p.writer.WriteRow(r)
}

// close finishes the output. If there were no rows, header determines the columns.
func (p *printer[A]) close(header *records.Header) error {
	if p.writer.Encoder == nil {
		if err := p.setColumns(&records.Record{Header: header}); err != nil {
			return err
		}
	}
	return p.writer.Close()
}
