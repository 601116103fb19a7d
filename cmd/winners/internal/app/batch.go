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
	keepFlag  = outputGroup.BoolFlag("keep", "print all input columns, followed by the answer")
	linesFlag = inputGroup.BoolFlag("lines", "treat each line as one question and answer it immediately,\n"+
		"for programs that wait for each reply")
)

const batchHelp = `
Each row is one question (one game to solve). FILE can be CSV, plain text, JSON
or a problem statement with sample inputs; the default is standard input. The
exit status is 3 if a row is invalid, or 4 if --expect finds a wrong answer.`

func batchCommand() cmdline.Command {
	shared := slices.Concat(flags{keepFlag, expectFlag, markFlag, fieldFlag, linesFlag, rawTextFlag}, resultFlags)
	circles := slices.Concat(shared, seatingFlags, flags{fixedNFlag, circleLayoutFlag})
	batchConflicts := slices.Concat(circleConflicts, turnFilterConflicts, conflicts{
		cachedOnlyConflict,
		keepFlag.Excludes(columnsFlag),
		expectFlag.Excludes(linesFlag),
		stepsFlag.Excludes(fixedKFlag),
		bySeatFlag.Excludes(fixedSeatFlag),
	})
	return cmdline.Command{Name: "batch", Arguments: "COMMAND [FILE...]", Summary: "Answer every question in one or more files", Help: `
  winners batch josephus raffle.csv --keep -o winners.csv
  winners batch predict hands.txt
` + batchHelp, Commands: []cmdline.Command{{
		Name: "josephus", Arguments: "[FILE...]", Summary: "Print the winning seat for each row of n (players) and k (step)", Help: `
  winners batch josephus raffle.csv --keep -o winners.csv
  ./solution < tests.txt | winners batch josephus tests.txt --expect @-
` + batchHelp,
		Flags:     slices.Concat(circles, flags{fixedKFlag, stepsFlag}, questionFlags),
		Conflicts: batchConflicts,
		Prepare:   prepareBatch((*batchOptions).winnerJob),
	}, {
		Name: "predict", Arguments: "[FILE...]", Summary: "Print whether the first player wins, for each row of scores", Help: `
  winners batch predict hands.csv --field scores=s1..s9 --columns id,margin
  winners batch predict sheet.csv --expect margin=answer --keep
` + batchHelp,
		Flags:     slices.Concat(shared, flags{layoutFlag, greedyFlag, verdictsFlag}, questionFlags),
		Conflicts: batchConflicts,
		Prepare:   prepareBatch((*batchOptions).arrayJob),
	}, {
		Name: "order", Arguments: "[FILE...]", Summary: "Print the seat that is eliminated, for each row of n, k and turn", Help: `
  winners batch order -k 2 queries.txt --format text
  winners batch order --turns 1.. circles.txt
` + batchHelp + `

If the rows have a seat instead of a turn, the answer is that seat's turn. With
--turns, --last or --by-seat, rows contain only n and k, and answers are lists.`,
		Flags:     slices.Concat(circles, flags{fixedKFlag, fixedSeatFlag, stepsFlag, turnsFlag, lastFlag, bySeatFlag}, runFlags),
		Conflicts: batchConflicts,
		Prepare: func(inv *cmdline.Invocation) cmdline.Job {
			if inv.Has(turnsFlag, lastFlag, bySeatFlag) {
				return prepareBatch((*batchOptions).orderJob)(inv)
			}
			return prepareBatch((*batchOptions).turnJob)(inv)
		},
	}, {
		Name: "find-k", Arguments: "[FILE...]", Summary: "Print the smallest winning step k for each row of n and seat", Help: `
  winners batch find-k seats.csv --keep
  winners batch find-k sizes.txt --seat 13 --first-out 1
` + batchHelp,
		Flags:     slices.Concat(circles, flags{fixedSeatFlag, minKFlag, maxKFlag}, runFlags),
		Conflicts: batchConflicts,
		Prepare:   prepareBatch((*batchOptions).findKJob),
	}}}
}

type batchOptions struct {
	env
	batch.Options
	inputs    []string
	gameCache *game.Cache // Nil if the questions do not use the cache.
}

// prepareBatch returns the Prepare function of a batch command. newJob creates
// the job for the command's kind of question.
func prepareBatch[Q, A any](newJob func(*batchOptions, *cmdline.Invocation) batch.Job[Q, A]) func(*cmdline.Invocation) cmdline.Job {
	return func(inv *cmdline.Invocation) cmdline.Job {
		o := newBatchOptions(inv)
		job := newJob(o, inv)
		o.Check = o.checkOptionsFromFlags(inv, job.View.Without("line").Names())
		return func(ctx context.Context) error {
			return o.run(ctx, func(inputs []files.Input, w io.Writer) (batch.Summary, error) {
				return job.Run(ctx, inputs, w, o.Options)
			})
		}
	}
}

func newBatchOptions(inv *cmdline.Invocation) *batchOptions {
	o := &batchOptions{env: newEnv(inv), inputs: files.ExpandGlobs(inv.Args)}
	if len(o.inputs) == 0 {
		o.inputs = []string{"-"}
	}
	o.Options = batch.Options{
		Keep: inv.Has(keepFlag), Columns: columnsFromFlags(inv), LineMode: inv.Has(linesFlag),
		Style: styleFromFlags(inv, o.env, output.CSV), Log: inv.Log, Progress: new(batch.Progress),
	}
	if o.LineMode && o.Style.Format == output.JSON {
		inv.UsageErrorf("--lines cannot be used with --format json; use --format jsonl")
	}
	o.Style.OneLine, o.Style.NoHeader = o.LineMode, o.Style.NoHeader || o.LineMode
	return o
}

func (o *batchOptions) run(ctx context.Context, answer func([]files.Input, io.Writer) (batch.Summary, error)) (err error) {
	inputs := make([]files.Input, len(o.inputs))
	for i, arg := range o.inputs {
		if inputs[i], err = o.findInput(arg); err != nil {
			return err
		}
	}

	// The chunks in progress can take more than half of this limit. Without a limit,
	// the garbage collector would let the heap grow to twice their size.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(160 << 20)
	}
	start, progress := time.Now(), o.ShowProgress("answering")
	o.Progress.Report = progress.Set
	var rows batch.Summary
	err = o.out.Write(ctx, func(w io.Writer) (err error) {
		rows, err = answer(inputs, w)
		return err
	})
	progress.Stop()
	if cmdline.IsClosedPipe(err) && rows.Differences > 0 {
		// Piping the output to a program such as head must not make a failed check succeed.
		return cmdline.Exit(cmdline.StatusNegative)
	}
	if err != nil {
		return o.cache.withHint(err, "")
	}
	return o.summarize(start, rows)
}

// summarize prints the summary of a batch, and returns an error that carries
// the exit status if that is not 0.
func (o *batchOptions) summarize(start time.Time, rows batch.Summary) (err error) {
	summary := []string{console.Pluralize(rows.Answered, "row") + " answered"}
	switch c := o.gameCache; {
	case c == nil:
	case c.Only && c.Misses > 0:
		summary = []string{console.Pluralize(c.Hits, "row") + " answered", humanize.Comma(c.Misses) + " not in the cache"}
		err = cmdline.Exit(cmdline.StatusNegative)
	default:
		summary = append(summary, humanize.Comma(c.Hits)+" from the cache")
	}
	if o.Check != nil {
		summary = append(summary, console.Pluralize(rows.Differences, "wrong answer"))
	}
	if rows.Differences > 0 {
		err = cmdline.Exit(cmdline.StatusNegative)
	}
	if rows.Invalid > 0 {
		summary = append(summary, console.Pluralize(rows.Invalid, "invalid row"))
		err = cmdline.Exit(cmdline.StatusInvalidRows)
	}
	o.Summarize(start, summary...)
	return err
}
