package app

import (
	"io"
	"iter"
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
		names = []string{v.answer}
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

// printAll prints some results, each as show makes it, and returns their number.
func printAll[A, R any](p *printer[R], results iter.Seq2[A, error], show func(*R, A)) (rows int64, _ error) {
	err := p.print(func(table output.Table[R]) error {
		var row R
		for result, err := range results {
			if err != nil {
				return err
			}
			show(&row, result)
			if err := table.Row(&row); err != nil {
				return err
			}
			rows++
		}
		return nil
	})
	return rows, err
}

// counted yields what seq does, and reports each as one of total. If no bar can be seen, it
// is seq itself, and costs nothing.
func counted[T any](seq iter.Seq2[T, error], progress *console.Progress, total int64) iter.Seq2[T, error] {
	if !progress.IsShown {
		return seq
	}
	return func(yield func(T, error) bool) {
		var done int64
		for value, err := range seq {
			done++
			if done%(total>>12+1) == 0 {
				progress.Set(done, total)
			}
			if !yield(value, err) {
				return
			}
		}
	}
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
