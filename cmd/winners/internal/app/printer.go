package app

import (
	"context"
	"io"
	"iter"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/output"
)

var (
	formatFlag = cmdline.WithChoices(outputGroup.StringFlag("format", "output `FORMAT`: text, table, csv, tsv, json, jsonl\n"+
		"or markdown"), output.Formats...)
	columnsFlag   = outputGroup.StringFlag("columns", "print only the columns `A,B`, in that order").WithCompletions(columnsOf)
	noHeaderFlag  = outputGroup.BoolFlag("no-header", "omit the header row from csv, tsv and table output")
	separatorFlag = outputGroup.StringFlag("separator", "separate CSV columns with `CHAR`: ';' or '|'")
	bomFlag       = outputGroup.BoolFlag("bom", "start CSV or TSV with a byte-order mark, for Excel")
	outputFlag    = outputGroup.StringFlag("output", "write to `FILE`; its extension sets the default format", "o")
	rawTextFlag   = outputGroup.BoolFlag("raw-text", "do not add ' before text such as =1+2 (the ' stops\n"+
		"spreadsheets from running the text as a formula)")
	verdictsFlag = outputGroup.StringFlag("verdicts", "use the words `WIN,LOSS` for true and false, such as\n"+
		"First,Second")
	gridFlag = outputGroup.BoolFlag("grid", "print a table with a row per n and a column per k")

	// resultFlags are the flags of every command that prints results.
	resultFlags = flags{formatFlag, columnsFlag, noHeaderFlag, separatorFlag, bomFlag, outputFlag}
)

// A printer writes results in the format and to the output that the flags specify.
type printer[R any] struct {
	out   files.Output
	style output.Style
	write func(context.Context, io.Writer, iter.Seq2[R, error]) (count int64, _ error)
}

// newPrinter returns a printer that writes one row for each result.
func newPrinter[R any](inv *cmdline.Invocation, e env, v output.View[R]) printer[R] {
	style := styleFromFlags(inv, e, v.Format)
	style.Single, style.LargeRows = v.Single, v.LargeRows
	columns, err := v.Select(columnsFromFlags(inv), style.Format, nil)
	inv.UsageError(err)
	return printer[R]{e.out, style, func(_ context.Context, w io.Writer, results iter.Seq2[R, error]) (int64, error) {
		return output.Print(w, style, columns, results)
	}}
}

// newGridPrinter returns a printer that writes each result as one cell of a grid.
func newGridPrinter[R any](inv *cmdline.Invocation, e env, grid output.Grid, cellOf func(R) output.GridCell) printer[R] {
	e.checkCost(inv, func() game.Cost { return game.Cost{game.Cells: float64(grid.Rows.Len()) * float64(grid.Columns.Len())} })
	style := styleFromFlags(inv, e, tableOnTerminal(inv, output.CSV))
	return printer[R]{e.out, style, func(ctx context.Context, w io.Writer, results iter.Seq2[R, error]) (int64, error) {
		return grid.Print(ctx, w, style, mapResults(results, cellOf))
	}}
}

// newWinnersGridPrinter returns a printer for a grid with a row for each n and
// a column for each k.
func newWinnersGridPrinter(inv *cmdline.Invocation, e env, cs game.Circles) printer[game.Winner] {
	return newGridPrinter(inv, e, output.Grid{RowHeader: "n", Rows: cs.N, Columns: cs.K}, func(w game.Winner) output.GridCell {
		return output.GridCell{Row: w.N, Column: w.K, Value: w.Seat, IsEmpty: w.Seat == game.NoSeat}
	})
}

func columnsFromFlags(inv *cmdline.Invocation) output.ColumnNames {
	return cmdline.ParseFlag(inv, columnsFlag, nil, output.ParseColumnNames)
}

// print writes the results, and returns how many there were.
func (p printer[R]) print(ctx context.Context, results iter.Seq2[R, error]) (count int64, _ error) {
	err := p.out.Write(ctx, func(w io.Writer) (err error) {
		count, err = p.write(ctx, w, results)
		return err
	})
	return count, err
}

// printWithProgress writes the results while showing a progress bar. total is
// the estimated number of results.
func (p printer[R]) printWithProgress(ctx context.Context, e env, label string, total float64, results iter.Seq2[R, error]) error {
	progress := e.ShowProgress(label)
	defer progress.Stop()
	_, err := p.print(ctx, console.TrackProgress(results, progress, int64(total)))
	return err
}

// single returns a sequence that calls find and yields its result.
func single[R any](find func() (R, error)) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) { yield(find()) }
}

// mapResults returns a sequence that applies convert to each result.
func mapResults[A, B any](results iter.Seq2[A, error], convert func(A) B) iter.Seq2[B, error] {
	return func(yield func(B, error) bool) {
		results(func(result A, err error) bool { return yield(convert(result), err) })
	}
}
