package app

import (
	"context"
	"io"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/output"
)

var (
	explainFlag = outputGroup.BoolFlag("explain", "describe the game turn by turn; with --method linear,\n"+
		"show each step of the recurrence instead")
	circleMethodFlag = methodFlag(game.CircleMethods)
)

// methodFlag returns the --method flag for a game with the given methods.
func methodFlag(methods []string) cmdline.Flag {
	help := "bypass the cache and solve with the algorithm `NAME`:\n" + cmdline.JoinOr(methods)
	return cmdline.WithChoices(gameGroup.StringFlag("method", help), methods...)
}

func josephusCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "josephus",
		Arguments: "N K",
		Summary:   "Look up or solve a Josephus game and print the winning seat",
		Help: `
  winners josephus 41 3
  winners josephus "Input: n = 5, k = 2"
  winners josephus 1..10000 3 --columns n,winner
  winners josephus 16 --names @class.txt --explain

N players sit in a circle, in seats numbered 1 to N. Counting from seat 1, every
K-th player is eliminated until only the winner remains. K is called the step.
This is LeetCode 1823, "Find the Winner of the Circular Game".

N and K can be ranges, such as 1..10. With --names or --cards, N is optional.
` + listHelp + `

Output columns: n, k, winner, cached, index (for ranges), name (with --names).`,
		Flags: slices.Concat(flags{fixedNFlag, fixedKFlag, explainFlag, circleMethodFlag, gridFlag, rawTextFlag},
			countingFlags, seatingFlags, resultFlags, questionFlags),
		Conflicts: slices.Concat(circleConflicts, conflicts{
			cachedOnlyConflict,
			circleMethodFlag.Excludes(stepsFlag, cardsFlag),
			gridFlag.Excludes(explainFlag, circleMethodFlag, namesFlag, nameFieldFlag, stepsFlag, cardsFlag, columnsFlag),
		}),
		Prepare: prepareJosephus,
	}
}

type josephusOptions struct {
	env
	game    *game.Josephus
	circles game.Circles
	printer printer[game.Winner]
}

func prepareJosephus(inv *cmdline.Invocation) cmdline.Job {
	o := josephusOptions{env: newEnv(inv)}
	o.game, o.circles = circlesFromArgs(inv, o.env)
	o.game.Method = cmdline.ParseChoice(inv, circleMethodFlag, "")
	if o.circles.Huge != nil && (inv.Has(explainFlag, gridFlag) || !o.game.SupportsHuge()) {
		inv.UsageErrorf("n exceeds 2^63-1, which is the limit for --explain, --grid and every --method except jump")
	}
	if inv.Has(explainFlag) {
		checkExplainFlags(inv, o.env)
		return o.explain
	}

	if o.circles.Huge != nil {
		return o.prepareHuge(inv)
	}

	view := withNames(winnerView(), o.game.Seating, func(w *game.Winner) int64 { return w.Seat })
	switch {
	case inv.Has(gridFlag):
		o.printer = newWinnersGridPrinter(inv, o.env, o.circles)
	case hasRangeArg(inv):
		if o.circles.N.Len() > 1 && o.circles.K.Len() > 1 {
			// A plain list of winners would not show which circle each one belongs to.
			view.Format = tableOnTerminal(inv, view.Format)
		}
		o.printer = newPrinter(inv, o.env, view.With(output.IndexColumn[game.Winner]()))
	default:
		o.printer = newPrinter(inv, o.env, asSingle(view))
	}
	if o.game.UsesCache() {
		o.game.Cache.Store = o.openQueryStore(inv, nil)
	}
	if o.cache.checkExists() != nil {
		// Searching the cache for hits would create it, so assume that every circle
		// is a miss.
		o.checkCost(inv, func() game.Cost { return o.game.WinnersCost(o.circles) })
	} else if inv.OK() {
		inv.Fail(o.game.CheckWinners(inv.Context(), o.circles))
	}
	return o.run
}

// prepareHuge returns the job for a circle of more than 2^63-1 players, which
// is never cached.
func (o josephusOptions) prepareHuge(inv *cmdline.Invocation) cmdline.Job {
	cached := output.BoolColumn("cached", func(*game.HugeWinner) bool { return false })
	p := newPrinter(inv, o.env, asSingle(hugeWinnerView("winner").With(cached, lineColumn[game.HugeWinner]())))
	o.checkCost(inv, func() game.Cost { return o.game.WinnersCost(o.circles) })
	return func(ctx context.Context) error {
		winner := single(func() (game.HugeWinner, error) { return o.game.SolveHuge(ctx, o.circles) })
		return p.printWithProgress(ctx, o.env, "solving", 1, failOnMiss(o.env, &o.game.Cache, winner))
	}
}

func (o josephusOptions) run(ctx context.Context) error {
	progress := o.ShowProgress("solving")
	defer progress.Stop()
	winners := console.TrackProgress(o.game.Winners(ctx, o.circles), progress, int64(o.circles.Count()))
	if o.printer.style.Single {
		winners = failOnMiss(o.env, &o.game.Cache, winners)
	}
	if _, err := o.printer.print(ctx, winners); err != nil {
		return o.cache.withHint(err, "")
	}
	return o.reportMisses(&o.game.Cache)
}

func (o josephusOptions) explain(ctx context.Context) error {
	return o.out.Write(ctx, func(w io.Writer) error { return o.game.Explain(ctx, w, o.circles.First()) })
}
