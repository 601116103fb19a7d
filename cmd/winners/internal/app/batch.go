package app

import (
	"context"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/batch"
	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/output"
)

var (
	keepFlag  = cmdline.NewSwitch("keep", "print every input column, and then the answer")
	linesFlag = cmdline.NewSwitch("lines", "answer every line with one line, at once, for a program that asks and waits")
)

func batchCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "batch",
		Arguments: "josephus|predict|order|find-k [FILE...]",
		Summary:   "answer each row of some files, or of standard input",
		Help: `Reads CSV, TSV, plain text, JSON or JSON Lines, gzipped or not, and answers the rows in
order. A bad row is reported and keeps its place, the others are answered, and the
exit status is 3.

The fields of a row, in their order when there is no header:
  josephus  n, k
  predict   scores
  order     n, k, turn; or n, k, seat, if a header, --field or --seat names the seat;
            or n, k with --turns, --last or --by-seat, for a list in each row
  find-k    n, seat

The columns are those of the command of that name, those of the input, and file, line
and error. With --expect, only the rows that differ from a claim are printed, with the
claim in the column expected, and the exit status is 4 if there are any.

Examples:
  winners batch josephus raffle.csv --keep -o winners.csv
  winners batch predict hands.csv --field scores=s1..s9 --columns id,margin,error
  winners batch predict sheet.csv --expect margin=claimed --keep
  ./solution < tests.txt | winners batch josephus tests.txt --expect @-
  winners batch order -k 2 queries.txt --format text
  winners batch order --turns 1.. circles.txt --format text
  winners batch josephus --lines --format jsonl --columns id,winner,error`,
		SubjectName: "the question",
		Subjects:    []string{"josephus", "predict", "order", "find-k"},
		Flags: slices.Concat(flags{
			keepFlag, expectFlag, cachedOnlyFlag, fieldFlag, fixedNFlag, fixedKFlag, fixedSeatFlag, linesFlag, layoutFlag, stepsFlag, turnsFlag, lastFlag, bySeatFlag, greedyFlag, minKFlag, maxKFlag,
		}, seatingFlags, resultFlags, flags{rawTextFlag}),
		Conflicts: circleConflicts(
			cachedOnlyConflict,
			cmdline.NotFor("josephus", fixedSeatFlag, greedyFlag, minKFlag, maxKFlag),
			cmdline.NotFor("predict", stepsFlag, startFlag, firstOutFlag, zeroBasedFlag, fixedNFlag, fixedKFlag, fixedSeatFlag, minKFlag, maxKFlag),
			cmdline.NotFor("order", cachedOnlyFlag, greedyFlag, minKFlag, maxKFlag),
			cmdline.NotFor("find-k", cachedOnlyFlag, stepsFlag, fixedKFlag, greedyFlag),
			cmdline.Exclusive(keepFlag, columnsFlag),
			cmdline.Exclusive(expectFlag, linesFlag),
			cmdline.Exclusive(stepsFlag, fixedKFlag),
			cmdline.NotWhen("any batch but order", func(l *cmdline.Line) bool { return l.Subject != "order" }, turnsFlag, lastFlag, bySeatFlag),
			cmdline.Exclusive(turnsFlag, lastFlag, fixedSeatFlag),
			cmdline.Exclusive(bySeatFlag, fixedSeatFlag),
		),
		Read: readBatch,
	}
}

type batchOptions struct {
	env
	batch.Options
	inputs []string
	asked  *game.Cache // Nil if the questions bypass it.
}

func readBatch(l *cmdline.Line) cmdline.Job {
	o := &batchOptions{env: readEnv(l), inputs: files.Expand(l.Args)}
	if len(o.inputs) == 0 {
		o.inputs = []string{"-"}
	}
	o.Options = batch.Options{
		Keep: l.Has(keepFlag), Columns: readColumns(l), Lines: l.Has(linesFlag),
		Style: readStyle(l, o.env, output.CSV), Say: l.Say, Meter: new(batch.Meter),
	}
	if o.Lines && o.Style.Format == output.JSON {
		l.Refusef("--lines cannot write one JSON array; use --format jsonl")
	}
	o.Style.OneLine, o.Style.NoHeader = o.Lines, o.Style.NoHeader || o.Lines
	switch {
	case l.Subject == "josephus":
		return batchJob(l, o, o.readWinners(l))
	case l.Subject == "predict":
		return batchJob(l, o, o.readArrays(l))
	case l.Has(turnsFlag, lastFlag, bySeatFlag):
		return batchJob(l, o, o.readOrders(l))
	case l.Subject == "order":
		return batchJob(l, o, o.readTurns(l))
	}
	return batchJob(l, o, o.readLeastKs(l))
}

func batchJob[Q, A any](l *cmdline.Line, o *batchOptions, job batch.Job[Q, A]) cmdline.Job {
	o.Claims = o.readClaims(l, job.View.Without("line").Names())
	return func(ctx context.Context) error {
		return o.run(ctx, func(inputs []files.Input, w io.Writer) (batch.Summary, error) {
			return job.Run(ctx, inputs, w, o.Options)
		})
	}
}

func (o *batchOptions) run(ctx context.Context, answer func([]files.Input, io.Writer) (batch.Summary, error)) (err error) {
	inputs := make([]files.Input, len(o.inputs))
	for i, typed := range o.inputs {
		if inputs[i], err = o.findInput(typed); err != nil {
			return err
		}
	}

	if os.Getenv("GOMEMLIMIT") == "" { // The chunks in flight may take over half of it, and by default the heap may grow to twice those.
		debug.SetMemoryLimit(160 << 20)
	}
	start, progress := time.Now(), o.ShowProgress("answering")
	o.Meter.Report = progress.Set
	var rows batch.Summary
	err = o.out.Write(ctx, func(w io.Writer) (err error) {
		rows, err = answer(inputs, w)
		return err
	})
	progress.Stop()
	if cmdline.IsClosedPipe(err) && rows.Differ > 0 { // As under head, which must not make a check pass.
		return cmdline.Exit(cmdline.StatusNo)
	}
	if err != nil {
		return withRemedy(err, "")
	}
	return o.conclude(start, rows)
}

// conclude sums a batch up, and returns its exit status.
func (o *batchOptions) conclude(start time.Time, rows batch.Summary) (err error) {
	summary := []string{console.Counted(rows.Answered, "row") + " answered"}
	switch c := o.asked; {
	case c == nil:
	case c.Only && c.Misses > 0:
		summary = []string{console.Counted(c.Hits, "row") + " answered", humanize.Comma(c.Misses) + " not in the cache"}
		err = cmdline.Exit(cmdline.StatusNo)
	default:
		summary = append(summary, humanize.Comma(c.Hits)+" from the cache")
	}
	if o.Claims != nil {
		summary = append(summary, console.Counted(rows.Differ, "difference"))
	}
	if rows.Differ > 0 {
		err = cmdline.Exit(cmdline.StatusNo)
	}
	if rows.Bad > 0 {
		summary, err = append(summary, console.Counted(rows.Bad, "bad row")), cmdline.Exit(cmdline.StatusBadRows)
	}
	o.Summarize(start, summary...)
	return err
}
