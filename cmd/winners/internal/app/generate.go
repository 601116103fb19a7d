package app

import (
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/generate"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
	"github.com/winners/winners/solve"
)

var (
	testNFlag = gameGroup.StringFlag("n", "number of players, as a `RANGE` (default: 1..500)")
	testKFlag = gameGroup.StringFlag("k", "step, as a `RANGE`; an upper bound of n means the size of\n"+
		"each circle (default: 1..n)")
	testLengthFlag = gameGroup.StringFlag("length", "array length, as a `RANGE` (default: 1..20)")
	testScoresFlag = gameGroup.StringFlag("scores", "score values, as a `RANGE` that can include negative numbers\n"+
		"(default: 0..1e7)")

	countFlag  = rowsGroup.StringFlag("count", "generate `N` distinct tests (default: 200)")
	allFlag    = rowsGroup.BoolFlag("all", "print every possible test in the ranges, in order")
	randomFlag = rowsGroup.BoolFlag("random", "sample the ranges uniformly, and print the tests unsorted")
	seedFlag   = rowsGroup.StringFlag("seed", "use `N` as the random seed (default: 1)")

	testNamesFlag = rowsGroup.StringFlag("names", "generate one distinct test for each name in `LIST`, such as\n"+
		"Ann,Bo,Cy or @FILE; the default format is then csv")
	testNameFieldFlag = rowsGroup.StringFlag("field", "read --names @FILE from one column, as `name=COLUMN`")

	testCircleLayoutFlag = cmdline.WithChoices(outputGroup.StringFlag("layout", "use an online judge's `LAYOUT`: count (print the\n"+
		"number of tests first)"),
		question.Count)
	testArrayLayoutFlag = cmdline.WithChoices(outputGroup.StringFlag("layout", "use an online judge's `LAYOUT`: plain (1 5 2), length\n"+
		"(print each array's length before it) or count-length\n"+
		"(also print the number of arrays first)"),
		question.Plain, question.Length, question.CountLength)
)

const defaultTests = 200

func generateCommand() cmdline.Command {
	const circles, arrays = `
  winners generate josephus > tests.txt
  winners generate josephus -n 1..1e18 -k 2 --layout count
  winners generate josephus -n 8..20 -k 2..5 --random --names @class.csv`, `
  winners generate predict > tests.txt
  ./solution < tests.txt | winners batch predict tests.txt --expect @-`
	const about = `

By default, the tests are chosen to catch common mistakes in solutions, and the
smallest are printed first. The same seed and flags produce the same tests with
the same version of winners, but another version may produce different tests.

A RANGE is A..B (inclusive) or a single number.
`
	shared := flags{
		countFlag, allFlag, randomFlag, seedFlag, testNamesFlag, testNameFieldFlag, rawTextFlag,
		formatFlag, columnsFlag.WithCompletions(testColumnsOf), noHeaderFlag, separatorFlag, bomFlag, outputFlag, noLimitFlag,
	}
	allConflicts := conflicts{allFlag.Excludes(countFlag, randomFlag), testNamesFlag.Excludes(allFlag, testCircleLayoutFlag)}
	games := []cmdline.Command{{
		Name:      "josephus",
		Summary:   "Generate Josephus tests, each with n (players) and k (step)",
		Help:      circles + about + "\nOutput columns: n, k, name (with --names).",
		Flags:     slices.Concat(flags{testNFlag, testKFlag, testCircleLayoutFlag}, shared),
		Conflicts: allConflicts,
		Prepare:   prepareGenerateCircles,
	}, {
		Name:      "predict",
		Summary:   "Generate Predict the Winner tests, each an array of scores",
		Help:      arrays + about + "\nOutput columns: scores, length, name (with --names).",
		Flags:     slices.Concat(flags{testLengthFlag, testScoresFlag, testArrayLayoutFlag}, shared),
		Conflicts: allConflicts,
		Prepare:   prepareGenerateArrays,
	}}
	return cmdline.Command{
		Name:      "generate",
		Arguments: "GAME",
		Summary:   "Generate test inputs that catch incorrect solutions",
		Help:      circles + arrays,
		Commands:  games,
	}
}

// A testSpace is the set of all questions within the user's ranges.
type testSpace[Q any] interface {
	Size() float64
	All(yield func(Q) bool)
	Choose(ctx context.Context, count int, seed int64) ([]Q, error)
	Random(ctx context.Context, count int, seed int64) ([]Q, error)
}

type generateOptions[Q any] struct {
	env
	space   testSpace[Q]
	count   float64 // The number of questions to print.
	all     bool
	random  bool
	seed    int64
	layout  question.Layout
	style   output.Style
	names   []string // One for each question, or nil.
	columns []output.Column[namedTest[Q]]
}

// A namedTest is a question and, with --names, the name that it is assigned to.
type namedTest[Q any] struct {
	name     string
	question Q
}

// newGenerateOptions parses the flags that both games share. scores is the
// maximum number of scores in a question, or 0 for Josephus.
func newGenerateOptions[Q any](inv *cmdline.Invocation, space testSpace[Q], testLayoutFlag cmdline.Flag, scores int64) generateOptions[Q] {
	inv.ExactArgs()
	o := generateOptions[Q]{env: newEnv(inv), space: space, count: space.Size(), all: inv.Has(allFlag), random: inv.Has(randomFlag)}
	o.seed = cmdline.ParseFlag(inv, seedFlag, 1, number.ParseInt)
	o.layout = cmdline.ParseChoice(inv, testLayoutFlag, question.Unknown)
	format := output.Text
	if inv.Has(testNamesFlag) { // The text format has no header, and a name may contain spaces.
		format = output.CSV
	}
	o.style = styleFromFlags(inv, o.env, format)
	if o.layout != question.Unknown && o.style.Format != output.Text {
		inv.UsageErrorf("--layout can only be used with --format text")
	}
	resource := game.Rows
	if !o.all {
		resource = game.Tests
		o.count = min(o.count, float64(cmdline.ParseFlag(inv, countFlag, defaultTests, number.ParsePositive)))
	}
	o.names = testNamesFromFlags(inv, o.env, space.Size())
	if o.names != nil {
		o.count = float64(len(o.names))
	}
	var cost game.Cost
	cost[resource] = o.count
	if scores > 0 {
		cost[game.ScoresInTests] = o.count * float64(scores)
	}
	o.checkCost(inv, func() game.Cost { return cost })
	return o
}

// testNamesFromFlags reads --names. questions is the number of distinct
// questions in the ranges.
func testNamesFromFlags(inv *cmdline.Invocation, e env, questions float64) []string {
	count := question.NameCount{Value: cmdline.ParseFlag(inv, countFlag, 0, number.ParsePositive), Source: countFlag.String()}
	names := readNames(inv, e, count)
	switch {
	case names == nil:
	case inv.Has(countFlag) && count.Value != int64(len(names)):
		inv.UsageErrorf("--count is %d, but --names has %s; correct the list, or omit --count",
			count.Value, console.Pluralize(int64(len(names)), "name"))
	case questions < float64(len(names)):
		inv.UsageErrorf("the ranges contain only %s, but there are %d names; widen the ranges",
			console.Pluralize(int64(questions), "distinct question"), len(names))
	}
	return names
}

func prepareGenerateCircles(inv *cmdline.Invocation) cmdline.Job {
	circles := generate.Circles{N: cmdline.ParseFlag(inv, testNFlag, solve.Range{From: 1, To: game.DefaultMax}, parseRange)}
	from, endsInN := strings.CutSuffix(number.Key(inv.Value(testKFlag)), "..n")
	circles.UpToN = endsInN || !inv.Has(testKFlag)
	if endsInN {
		circles.K.From = cmdline.ParseValue(inv, "the start of -k", from, number.ParsePositive)
	} else {
		circles.K = cmdline.ParseFlag(inv, testKFlag, solve.Range{From: 1}, parseRange)
	}
	if circles.Size() == 0 {
		inv.UsageErrorf("the ranges contain no circles, because -k starts above the largest n; lower -k or raise -n")
	}
	o := newGenerateOptions(inv, circles, testCircleLayoutFlag, 0)
	if !inv.OK() {
		return nil
	}
	mostExpensive := circles.MostExpensive()
	if err := o.limits.Check(game.Cost{game.Work: float64(solve.JosephusSteps(mostExpensive.N, mostExpensive.K))}); err != nil {
		inv.UsageErrorf("the ranges include a circle that batch would reject (n = %d, k = %d): %w, or narrow -k",
			mostExpensive.N, mostExpensive.K, err)
	}
	o.chooseColumns(inv, circleTestView())
	return o.run
}

func prepareGenerateArrays(inv *cmdline.Invocation) cmdline.Job {
	arrays := generate.Arrays{
		Length: cmdline.ParseFlag(inv, testLengthFlag, solve.Range{From: 1, To: 20}, parseRange),
		Scores: cmdline.ParseFlag(inv, testScoresFlag, solve.Range{From: 0, To: 1e7}, parseSignedRange),
	}
	switch {
	case !inv.OK():
		return nil
	case arrays.Length.To > number.MaxList:
		inv.UsageErrorf("--length exceeds the limit of 10^8 scores")
	case arrays.CanOverflow():
		inv.UsageErrorf("the sum of %d scores in this range could exceed 2^63-1; narrow --scores or --length", arrays.Length.To)
	case arrays.Length.To > maxReadableLength(arrays.Scores) && !inv.Has(noLimitFlag):
		inv.UsageErrorf("an array of %d scores in this range may be too long for batch to read (the limit is 64 MiB); "+
			"use a --length of at most %d, or --no-limit to override", arrays.Length.To, maxReadableLength(arrays.Scores))
	}
	o := newGenerateOptions(inv, arrays, testArrayLayoutFlag, arrays.Length.To)
	o.style.LargeRows = arrays.Length.To > 100
	if o.layout.HasLengths() {
		inv.RejectFlags("--layout "+string(o.layout), columnsFlag)
	}
	o.chooseColumns(inv, arrayTestView(o.layout))
	return o.run
}

// maxReadableLength returns the length of the longest array that always fits in
// one row of a batch, given the range of its scores.
func maxReadableLength(scores solve.Range) int64 {
	const overhead = 64 // Room for brackets, quotes, a JSON key and the length.
	width := max(len(strconv.FormatInt(scores.From, 10)), len(strconv.FormatInt(scores.To, 10))) + len(",")
	return int64((records.MaxRowBytes - overhead) / width)
}

func circleTestView() output.View[solve.Circle] {
	return output.View[solve.Circle]{Defaults: []string{"n", "k"}, Columns: []output.Column[solve.Circle]{
		output.IntColumn("n", func(c *solve.Circle) int64 { return c.N }),
		output.IntColumn("k", func(c *solve.Circle) int64 { return c.K }),
	}}
}

func arrayTestView(layout question.Layout) output.View[[]int64] {
	writeScores := func(e *output.Encoder, scores *[]int64) {
		if layout.HasLengths() {
			e.Int(int64(len(*scores))) // There is only one column, so the length gets its own line.
		}
		if layout == question.Unknown {
			e.Ints(*scores)
		} else {
			e.List(*scores)
		}
	}
	return output.View[[]int64]{Defaults: []string{"scores"}, Columns: []output.Column[[]int64]{
		{Name: "scores", Write: writeScores},
		output.IntColumn("length", func(scores *[]int64) int64 { return int64(len(*scores)) }),
	}}
}

// testColumnsOf returns the columns of a game's tests, for tab completion.
func testColumnsOf(command string) []string {
	if command == "josephus" {
		return circleTestView().Names()
	}
	return arrayTestView(question.Unknown).Names()
}

// chooseColumns parses --columns. A test has no answer column, so the text
// format prints the default columns, like the other formats.
func (o *generateOptions[Q]) chooseColumns(inv *cmdline.Invocation, questions output.View[Q]) {
	view := output.Embed(questions, func(t *namedTest[Q]) *Q { return &t.question })
	if o.names != nil {
		view = view.With(output.TextColumn("name", func(t *namedTest[Q]) string { return t.name }))
		view.Defaults = append([]string{"name"}, view.Defaults...)
	}
	names := cmdline.ParseFlag(inv, columnsFlag, output.ColumnNames(view.Defaults), output.ParseColumnNames)
	var err error
	o.columns, err = view.Select(names, o.style.Format, nil)
	inv.UsageError(err)
}

func (o generateOptions[Q]) run(ctx context.Context) error {
	questions := iter.Seq[Q](o.space.All)
	if !o.all {
		choose := o.space.Choose
		if o.random {
			choose = o.space.Random
		}
		chosen, err := choose(ctx, int(o.count), o.seed)
		if err != nil {
			return err
		}
		questions = slices.Values(chosen)
	}
	return o.out.Write(ctx, func(w io.Writer) error {
		if o.layout == question.Count || o.layout == question.CountLength {
			if _, err := fmt.Fprintf(w, "%.0f\n", o.count); err != nil {
				return err
			}
		}
		_, err := output.Print(w, o.style, o.columns, func(yield func(namedTest[Q], error) bool) {
			names := o.names
			for q := range questions {
				test := namedTest[Q]{question: q}
				if len(names) > 0 {
					test.name, names = names[0], names[1:]
				}
				if !yield(test, ctx.Err()) {
					return
				}
			}
		})
		return err
	})
}
