package app

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/batch"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/output"
)

var (
	keepFlag  = newSwitch("keep", "print every input column, and then the answer")
	linesFlag = newSwitch("lines", "answer every line with one line, at once, for a program that asks and waits")
)

// batchKinds are the first argument of batch.
var batchKinds = []string{"josephus", "predict", "order", "find-k"}

func batchCommand() command {
	return command{
		name:      "batch",
		arguments: "josephus|predict|order|find-k [FILE...]",
		summary:   "answer each row of some files, or of standard input",
		help: `Reads CSV, TSV, plain text, JSON or JSON Lines, gzipped or not, and answers the rows in
order. A bad row is reported and keeps its place, the others are answered, and the
exit status is 3.

The fields of a row, in their order when there is no header:
  josephus  n, k
  predict   scores
  order     n, k, turn; or n, k, seat, if a header, --field or --seat names the seat
  find-k    n, seat

The columns are those of the command of that name, those of the input, and file, line
and error.

Examples:
  winners batch josephus raffle.csv --keep -o winners.csv
  winners batch predict hands.csv --field scores=s1..s9 --columns id,margin,error
  winners batch order -k 2 queries.txt --format text
  winners batch josephus --lines --format jsonl --columns id,winner,error`,
		flags: slices.Concat([]flag{
			keepFlag, fieldFlag, fixedNFlag, fixedKFlag, fixedSeatFlag, linesFlag, layoutFlag, greedyFlag, minKFlag, maxKFlag,
		}, seatingFlags, resultFlags, []flag{rawTextFlag}),
		run: runBatch,
	}
}

func runBatch(c *call) error {
	kind, err := c.takeWord("the question", batchKinds)
	if err != nil {
		return err
	}
	if err := c.atMostOne(keepFlag, columnsFlag); err != nil {
		return err
	}
	b := batchCall{call: c, asked: "batch " + kind, meter: new(batch.Meter)}
	switch kind {
	case "josephus":
		return b.circles()
	case "predict":
		return b.arrays()
	case "order":
		return b.turns()
	}
	return b.leastKs()
}

// A batchCall is a run of batch, for one kind of question.
type batchCall struct {
	*call
	asked string
	meter *batch.Meter
}

func batchView[A any](v view[A]) batch.View[A] {
	columns := dropColumn(v.columns, "line")
	answer := columns[slices.Index(columnNames(columns), v.answer)]
	return batch.View[A]{Columns: columns, Defaults: v.defaults, Answer: answer.Write}
}

// runJob answers the files that the arguments name.
func runJob[Q, A any](c batchCall, job batch.Job[Q, A], isCached bool) error {
	to, options, err := c.options()
	if err != nil {
		return err
	}
	c.args = files.Expand(c.args)
	if len(c.args) == 0 {
		c.args = []string{"-"}
	}
	inputs := make([]batch.Input, len(c.args))
	for i, typed := range c.args {
		if inputs[i], err = c.findInput(typed); err != nil {
			return err
		}
	}

	start, progress := time.Now(), c.ShowProgress("answering")
	c.meter.Report = progress.Set
	var rows batch.Summary
	err = to.write(func(w io.Writer) (err error) {
		rows, err = job.Run(c.ctx, inputs, w, options)
		return err
	})
	progress.Stop()
	if failed, ok := errors.AsType[*batch.Error](err); ok {
		return inputError(failed.File, failed.Err)
	}
	if _, ok := errors.AsType[*batch.ColumnError](err); ok {
		return usage(err)
	}
	if err != nil {
		return err
	}

	summary := []string{console.Counted(rows.Answered, "row") + " answered"}
	if isCached {
		summary = append(summary, humanize.Comma(rows.Cached)+" from the cache")
	}
	if rows.Bad == 0 {
		c.Summarize(start, summary...)
		return nil
	}
	c.Summarize(start, append(summary, console.Counted(rows.Bad, "bad row"))...)
	return &exitError{status: statusBadRows}
}

func (c batchCall) options() (to destination, options batch.Options, err error) {
	options = batch.Options{Selection: batch.Selection{Keep: c.on(keepFlag), Lines: c.on(linesFlag)}, Say: c.Say, Meter: c.meter}
	if to, options.Style, err = c.resultStyle(output.CSV); err != nil {
		return to, options, err
	}
	if options.Lines && options.Style.Format == output.JSON {
		return to, options, usagef("--lines cannot write one JSON array; use --format jsonl")
	}
	options.Style.OneLine = options.Lines
	options.Style.NoHeader = options.Style.NoHeader || options.Lines
	options.Columns, err = c.chosenColumns()
	return to, options, err
}
