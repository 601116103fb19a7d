package app

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/output"
)

var (
	formatFlag   = newValue("format", "write `FORMAT`: "+either(output.Formats))
	columnsFlag  = newValue("columns", "write the columns `A,B`, in that order")
	noHeaderFlag = newSwitch("no-header", "leave the header out of csv and tsv")
	outputFlag   = newValue("output", "write to `FILE`, whole or not at all; its extension may set the format", "o")
	rawTextFlag  = newSwitch("raw-text", "put no ' before text that a spreadsheet would run as a formula")

	// resultFlags are the flags of a command that prints results.
	resultFlags = []flag{formatFlag, columnsFlag, noHeaderFlag, outputFlag}
)

// A view is how one kind of result is shown, unless flags say otherwise.
type view[R any] struct {
	columns  []output.Column[R] // All that are offered.
	defaults []string
	answer   []string // The default for text.
	format   output.Format
	single   bool
}

// alone returns the view of a single question of a game.
func (v view[R]) alone() view[R] {
	v.defaults, v.format, v.single = append(v.defaults, "cached"), output.Text, true
	return v
}

// A printer writes results as the flags ask.
type printer[R any] struct {
	destination
	style   output.Style
	columns []output.Column[R]
}

// newPrinter reads the result flags, so that a mistake in them is found before
// any work is done.
func newPrinter[R any](c *call, v view[R]) (*printer[R], error) {
	to, style, err := c.resultStyle(v.format)
	if err != nil {
		return nil, err
	}
	style.Single = v.single
	names, err := c.chosenColumns()
	switch {
	case err != nil:
		return nil, err
	case names == nil && style.Format == output.Text:
		names = v.answer
	case names == nil:
		names = v.defaults
	}

	p := &printer[R]{destination: to, style: style}
	offered := columnNames(v.columns)
	for _, name := range names {
		if name, err = oneOf("a column", name, offered); err != nil {
			return nil, err
		}
		p.columns = append(p.columns, v.columns[slices.Index(offered, name)])
	}
	return p, nil
}

// chosenColumns returns the names that --columns gives, if it was given.
func (c *call) chosenColumns() (names []string, _ error) {
	if !c.has(columnsFlag) {
		return nil, nil
	}
	for name := range strings.SplitSeq(c.value(columnsFlag), ",") {
		name = strings.TrimSpace(name)
		if name == "" {
			return nil, usagef("--columns has an empty name")
		}
		if slices.ContainsFunc(names, func(before string) bool { return strings.EqualFold(before, name) }) {
			return nil, usagef("--columns names %s twice", name)
		}
		names = append(names, name)
	}
	return names, nil
}

func columnNames[R any](columns []output.Column[R]) (names []string) {
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return names
}

func dropColumn[R any](columns []output.Column[R], name string) []output.Column[R] {
	return slices.DeleteFunc(columns, func(column output.Column[R]) bool { return column.Name == name })
}

func (p *printer[R]) shows(column string) bool {
	return slices.Contains(columnNames(p.columns), column)
}

// print writes the rows that fill gives to the table.
func (p *printer[R]) print(fill func(output.Table[R]) error) error {
	return p.write(func(w io.Writer) error {
		table := output.NewTable(w, p.style, p.columns)
		if err := fill(table); err != nil {
			return err
		}
		return table.Close()
	})
}

// answer prints the one result that find returns, with a spinner while it works.
func answer[R any](c *call, v view[R], find func(*printer[R]) (R, error)) error {
	p, err := newPrinter(c, v)
	if err != nil {
		return err
	}
	return p.printOne("working", func(*console.Progress) (R, error) { return find(p) })
}

// printOne prints the one result that find returns, and shows its progress under label.
func (p *printer[R]) printOne(label string, find func(*console.Progress) (R, error)) error {
	return p.print(func(table output.Table[R]) error {
		progress := p.call.ShowProgress(label)
		result, err := find(progress)
		progress.Stop()
		if err != nil {
			return err
		}
		return table.Row(&result)
	})
}

func (c *call) resultStyle(format output.Format) (destination, output.Style, error) {
	to, err := c.destination()
	if err != nil {
		return to, output.Style{}, err
	}
	if strings.EqualFold(filepath.Ext(to.plainName()), ".xlsx") {
		return to, output.Style{}, usagef("winners cannot write a workbook; write a .csv file, which spreadsheets open")
	}
	if named, ok := output.FormatOf(to.plainName()); ok {
		format = named
	}
	format, err = choice(c, formatFlag, format, output.Formats)
	return to, output.Style{Format: format, NoHeader: c.on(noHeaderFlag), RawText: c.on(rawTextFlag), Terminal: to.isTerminal()}, err
}

func intColumn[R any](name string, value func(*R) int64) output.Column[R] {
	return output.Column[R]{Name: name, Write: func(e *output.Encoder, r *R) { e.Int(value(r)) }}
}

func boolColumn[R any](name string, value func(*R) bool) output.Column[R] {
	return output.Column[R]{Name: name, Write: func(e *output.Encoder, r *R) { e.Bool(value(r)) }}
}

// lineColumn is empty: only a batch has lines, and it has a column of its own for them.
func lineColumn[R any]() output.Column[R] {
	return output.Column[R]{Name: "line", Write: func(e *output.Encoder, _ *R) { e.Null() }}
}

// explain writes a game's story, which is prose and has no columns.
func (c *call) explain(length int64, things string, tell func(io.Writer) error) error {
	to, style, err := c.resultStyle(output.Text)
	if err != nil {
		return err
	}
	if style.Format != output.Text || c.has(columnsFlag) {
		return usagef("--explain writes words, so it takes no other format and no --columns")
	}
	if err := c.limiter().check(explainLimit, float64(length), things+" to explain"); err != nil {
		return err
	}
	return to.write(tell)
}
