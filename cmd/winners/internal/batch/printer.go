package batch

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A View is the columns of one kind of answer.
type View[A any] struct {
	Columns  []output.Column[A]
	Defaults []string
	Answer   func(*output.Encoder, *A) // All that text shows by default.
}

// placeColumns are offered beside those of every View.
var placeColumns = []string{"line", "file", "error"}

// Names returns the columns that are offered, apart from those of the input.
func (v View[A]) Names() (names []string) {
	for _, column := range v.Columns {
		names = append(names, column.Name)
	}
	return append(names, placeColumns...)
}

// A Selection is the columns that the user asked for.
type Selection struct {
	Keep    bool     // Every input column, then the defaults other than the fields.
	Columns []string // Or these, if any.
	Lines   bool     // An input column may be named before any row has it.
}

// ofInput returns the chosen columns that only the input can supply, as keys.
func (s Selection) ofInput(offered []string) (keys []string) {
	for _, name := range s.Columns {
		if key := number.Key(name); !slices.Contains(offered, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// A ColumnError reports a chosen column that does not exist.
type ColumnError struct {
	name    string
	offered []string
}

func (e *ColumnError) Error() string {
	return fmt.Sprintf("a column is %s; it must be a column of the input, or one of %s", number.Quote(e.name), strings.Join(e.offered, ", "))
}

// A row is a record and what came of it.
type row[A any] struct {
	*records.Record
	answer *A     // If it has no Err.
	fault  string // If it has.
}

// A printer writes rows, in columns that the first of them settle.
type printer[A any] struct {
	Options
	view View[A]
	w    io.Writer

	table     output.Table[row[A]]
	isSettled bool
	kept      keeper
	showsBad  bool // Some column has a value in a bad row.
}

// plan settles the columns by the first header among some records, unless that is done.
// In a conversation, a first line that makes no sense settles only its own reply.
func (p *printer[A]) plan(first []records.Record) error {
	if p.isSettled {
		return nil
	}
	isSound := func(r records.Record) bool { return r.Err == nil || r.Names != nil }
	model := first[max(0, slices.IndexFunc(first, isSound))]
	if named := slices.IndexFunc(first, func(r records.Record) bool { return r.Names != nil && r.File != model.File }); model.Names == nil && named >= 0 {
		model = first[named]
	}
	p.isSettled = !p.Lines || isSound(model)
	return p.choose(&model)
}

func (p *printer[A]) choose(model *records.Record) error {
	p.kept, p.showsBad = keeper{warn: p.Say, warns: p.Keep}, false
	offered, inputs := p.view.Names(), inputColumns(model)
	var columns []output.Column[row[A]]
	names := p.Columns
	switch {
	case p.Keep:
		for _, input := range inputs {
			columns = append(columns, p.inputColumn(input))
		}
		names = slices.DeleteFunc(slices.Clone(p.view.Defaults), func(name string) bool {
			return slices.ContainsFunc(model.Places, func(place records.Place) bool { return place.Name == name })
		})
	case names == nil && p.Style.Format == output.Text:
		columns = append(columns, answerColumn(output.Column[A]{Write: p.view.Answer}))
	case names == nil:
		names = p.view.Defaults
	}
	for _, name := range names {
		input := matching(inputs, keptColumn{name: name}, nil)
		switch own := slices.Index(offered, number.Key(name)); {
		case own >= len(p.view.Columns):
			columns = append(columns, p.placeColumn(offered[own]))
		case own >= 0:
			columns = append(columns, answerColumn(p.view.Columns[own]))
		case input >= 0:
			columns = append(columns, p.inputColumn(inputs[input]))
		case p.Lines:
			columns = append(columns, p.inputColumn(keptColumn{name: name}))
		default:
			return &ColumnError{name, offered}
		}
	}
	numberRepeats(columns)
	p.table = output.NewTable(p.w, p.Style, columns)
	return nil
}

// numberRepeats gives _2, _3 and so on to the later columns that share a name.
func numberRepeats[R any](columns []output.Column[R]) {
	uses := map[string]int{}
	for i, column := range columns {
		for uses[columns[i].Name] > 0 {
			uses[column.Name]++
			columns[i].Name = fmt.Sprintf("%s_%d", column.Name, uses[column.Name])
		}
		uses[columns[i].Name]++
	}
}

func answerColumn[A any](column output.Column[A]) output.Column[row[A]] {
	return output.Column[row[A]]{Name: column.Name, Write: func(e *output.Encoder, r *row[A]) {
		if r.Err != nil {
			e.Null()
		} else {
			column.Write(e, r.answer)
		}
	}}
}

func (p *printer[A]) placeColumn(name string) output.Column[row[A]] {
	p.showsBad = p.showsBad || name != "line"
	return output.Column[row[A]]{Name: name, Write: func(e *output.Encoder, r *row[A]) {
		switch {
		case name == "file":
			e.Text(r.File)
		case name == "line" && r.Err == nil:
			e.Int(r.Line)
		case name == "error" && r.Err != nil:
			e.Text(r.fault)
		default:
			e.Null()
		}
	}}
}

func (p *printer[A]) inputColumn(column keptColumn) output.Column[row[A]] {
	index := len(p.kept.columns)
	p.kept.columns, p.showsBad = append(p.kept.columns, column), true
	return output.Column[row[A]]{Name: column.name, Write: func(e *output.Encoder, r *row[A]) {
		switch cell := p.kept.cells[index]; {
		case cell < 0 || cell >= len(r.Cells):
			e.Null()
		case r.Form == records.JSON:
			e.JSON(r.Cells[cell])
		default:
			e.Text(r.Cells[cell])
		}
	}}
}

func (p *printer[A]) print(r *row[A]) error {
	if r.Err != nil && !p.showsBad {
		p.table.EmptyRow()
		return p.table.Err()
	}
	p.kept.follow(r.Record)
	return p.table.Row(r)
}

// close ends the table. If it has no rows, a header settles its columns.
func (p *printer[A]) close(header *records.Header) error {
	if p.table.Encoder == nil {
		if err := p.choose(&records.Record{Header: header}); err != nil {
			return err
		}
	}
	return p.table.Close()
}
