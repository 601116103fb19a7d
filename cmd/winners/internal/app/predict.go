package app

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/textbook"
	"github.com/winners/winners/solve"
)

var (
	fileFlag   = inputGroup.StringFlag("file", "read one array from `FILE` (use - for standard input)")
	layoutFlag = cmdline.WithChoices(inputGroup.StringFlag("layout", "read an online judge's input `LAYOUT`: plain (only scores),\n"+
		"length (each array starts with its length), count (the\n"+
		"number of arrays comes first) or count-length (both)"),
		question.Plain, question.Length, question.CountLength, question.Count)
	explainArrayFlag = outputGroup.BoolFlag("explain", "describe the game; with --method table or row,\n"+
		"show how each cell is computed instead")
	marginsFlag = outputGroup.BoolFlag("grid", "print the dynamic programming table: row i, column j\n"+
		"is the next player's margin on scores i through j")
	greedyFlag = cmdline.WithChoices(gameGroup.StringFlag("greedy", "make a player always take the larger end; `WHO` is\n"+
		"first, second or both"),
		"first", "second", "both")
	arrayMethodFlag = methodFlag(game.ArrayMethods)
)

func predictCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "predict",
		Arguments: "SCORES... | --file FILE",
		Summary:   "Look up or solve a game of Predict the Winner",
		Help: `
  winners predict 1 5 2
  winners predict "Input: nums = [1,5,233,7]"
  winners predict 0 0 7 6 5 6 1 --explain
  winners predict --file judge.txt --layout length

Two players take turns removing a score from either end of an array, and each
plays to maximize their own total. The higher total wins, and the first player
wins ties. The answer is true if the first player wins, and false otherwise.
This is LeetCode 486, "Predict the Winner".

If you pass neither SCORES nor --file, the array is read from standard input.

Output columns: scores, first_wins, first_total, second_total, margin, cached,
length, hash, moves. The margin is first_total minus second_total.`,
		Flags: slices.Concat(flags{fileFlag, layoutFlag, explainArrayFlag, marginsFlag, greedyFlag, arrayMethodFlag, verdictsFlag, rawTextFlag},
			resultFlags, questionFlags),
		Conflicts: conflicts{
			cachedOnlyConflict,
			greedyFlag.Excludes(arrayMethodFlag),
			explainArrayFlag.Excludes(verdictsFlag),
			marginsFlag.Excludes(cachedOnlyFlag, explainArrayFlag, greedyFlag, arrayMethodFlag, verdictsFlag, columnsFlag),
		},
		Prepare: preparePredict,
	}
}

type predictOptions struct {
	env
	game    *game.Predict
	scores  []int64
	printer printer[game.Outcome]
	margins printer[output.GridCell]
}

func preparePredict(inv *cmdline.Invocation) cmdline.Job {
	o := predictOptions{env: newEnv(inv)}
	o.game = arrayGameFromFlags(inv, o.env)
	if inv.Has(explainArrayFlag) {
		checkExplainFlags(inv, o.env)
		o.scores = readScores(inv, o.env)
		return o.explain
	}
	if inv.Has(marginsFlag) {
		o.scores = readScores(inv, o.env)
		indexes := solve.Range{From: 1, To: int64(len(o.scores))}
		o.checkCost(inv, func() game.Cost { return game.Cost{game.ScoresInTable: float64(len(o.scores))} })
		grid := output.Grid{RowHeader: "i", Rows: indexes, Columns: indexes}
		o.margins = newGridPrinter(inv, o.env, grid, func(cell output.GridCell) output.GridCell { return cell })
		return o.printMargins
	}
	o.printer = newPrinter(inv, o.env, asSingle(outcomeView()))
	o.scores = readScores(inv, o.env)
	if o.game.UsesCache() {
		o.game.Cache.Store = o.openQueryStore(inv, nil)
	}
	return o.run
}

func arrayGameFromFlags(inv *cmdline.Invocation, e env) *game.Predict {
	players := map[string]solve.Greedy{"first": solve.GreedyFirst, "second": solve.GreedySecond, "both": solve.GreedyBoth}
	moves := columnsFromFlags(inv).Has("moves")
	if inv.Has(cachedOnlyFlag) && moves {
		inv.UsageErrorf("the moves column cannot be used with --cached-only, because the cache does not store moves")
	}
	return &game.Predict{
		Greedy: players[cmdline.ParseChoice(inv, greedyFlag, "")], Method: cmdline.ParseChoice(inv, arrayMethodFlag, ""),
		Moves: moves, Limits: e.limits, Cache: cacheModeFromFlags(inv),
	}
}

// readScores reads the array from the arguments, a file or standard input.
func readScores(inv *cmdline.Invocation, e env) []int64 {
	layout, path := layoutFromFlags(inv, layoutFlag), "-"
	switch {
	case inv.Has(fileFlag) && len(inv.Args) > 0:
		inv.SyntaxErrorf("--file cannot be used with scores on the command line")
	case inv.Has(fileFlag):
		path = inv.Value(fileFlag)
	case len(inv.Args) > 0:
		scores, err := question.Arguments(trimInputLabel(inv.Args), layout)
		if err != nil && len(inv.Args) == 1 && files.Exists(inv.Args[0]) {
			err = fmt.Errorf("%w; to read the file, use --file %s", err, number.ShellQuote(inv.Args[0]))
		}
		inv.UsageError(err)
		return scores
	case console.IsTerminal(os.Stdin):
		inv.SyntaxErrorf("missing argument SCORES")
	}
	return readListFile(inv, e, path, func(file question.File) ([]int64, error) { return file.Array(layout) })
}

func (o predictOptions) run(ctx context.Context) error {
	outcome := single(func() (game.Outcome, error) { return o.game.Play(ctx, o.scores) })
	err := o.printer.printWithProgress(ctx, o.env, "solving", 1, failOnMiss(o.env, &o.game.Cache, outcome))
	return o.cache.withHint(err, "")
}

func (o predictOptions) explain(ctx context.Context) error {
	return o.out.Write(ctx, func(w io.Writer) error { return o.game.Explain(ctx, w, o.scores) })
}

func (o predictOptions) printMargins(ctx context.Context) error {
	best, err := textbook.Margins(ctx, o.scores)
	if err != nil {
		return err
	}
	_, err = o.margins.print(ctx, func(yield func(output.GridCell, error) bool) {
		for i, row := range best {
			for j := i; j < len(row); j++ {
				if !yield(output.GridCell{Row: int64(i + 1), Column: int64(j + 1), Value: row[j]}, nil) {
					return
				}
			}
		}
	})
	return err
}
