package app

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/solve"
)

var (
	minKFlag = gameGroup.StringFlag("min-k", "start the search at step `K` (default: 1)")
	maxKFlag = gameGroup.StringFlag("max-k", "end the search at step `K`")
)

func findKCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "find-k",
		Arguments: "N SEAT",
		Summary:   "Find the smallest Josephus step K for which a seat wins",
		Help: `
  winners find-k 41 31
  winners find-k 17 13 --first-out 1
  winners find-k Bo --names Ann,Bo,Cy

N players sit in a circle, in seats numbered 1 to N, and every K-th player is
eliminated. With --names, N is optional and SEAT can be a player's name.

The exit status is 1 if the seat does not win for any K in the search range, or
2 if the search reaches the work limit first (use --no-limit to override).

Output columns: n, seat, k, name (with --names).`,
		Flags: slices.Concat(flags{minKFlag, maxKFlag, namesFlag, nameFieldFlag, rawTextFlag},
			seatingFlags, resultFlags, runFlags),
		Conflicts: circleConflicts,
		Prepare:   prepareFindK,
	}
}

type findKOptions struct {
	env
	search  kSearch
	circle  game.Circle
	seat    int64
	printer printer[game.Winner]
}

func prepareFindK(inv *cmdline.Invocation) cmdline.Job {
	o := findKOptions{env: newEnv(inv)}
	g, start := namedGameFromFlags(inv, o.env, readNames(inv, o.env, playersInArgs(inv.Args, 2)))
	args := exactArgsWithImpliedN(inv, len(g.Names), "N", "SEAT")
	var err error
	o.circle, err = start.circle(g, cmdline.ParseValue(inv, "n", args[0], number.ParsePositive), 0)
	inv.Fail(err)
	o.seat = cmdline.ParseValue(inv, "seat", args[1], g.ParseSeat)
	inv.Fail(g.CheckSeat(o.circle.N, "seat", o.seat))
	o.search = kSearchFromFlags(inv, g)
	view := withNames(findKView(), g.Seating, func(w *game.Winner) int64 { return w.Seat })
	view.Single = true
	o.printer = newPrinter(inv, o.env, view)
	return o.run
}

func (o findKOptions) run(ctx context.Context) error {
	progress := o.ShowProgress("searching")
	defer progress.Stop()
	found := single(func() (game.Winner, error) { return o.search.find(ctx, o.circle, o.seat, progress.Set) })
	_, err := o.printer.print(ctx, found)
	return err
}

// A kSearch is a game and the range of k to search.
type kSearch struct {
	game   *game.Josephus
	bounds solve.Range
}

func kSearchFromFlags(inv *cmdline.Invocation, g *game.Josephus) kSearch {
	bounds := solve.Range{
		From: cmdline.ParseFlag(inv, minKFlag, 1, number.ParsePositive),
		To:   cmdline.ParseFlag(inv, maxKFlag, math.MaxInt64, number.ParsePositive),
	}
	if bounds.From > bounds.To {
		inv.UsageErrorf("--min-k (%d) must not be greater than --max-k (%d)", bounds.From, bounds.To)
	}
	return kSearch{g, bounds}
}

func (s kSearch) find(ctx context.Context, c game.Circle, seat int64, report func(done, total int64)) (game.Winner, error) {
	found, err := s.game.FindK(ctx, c, seat, s.bounds, report)
	if stopped, ok := errors.AsType[*game.SearchError](err); ok {
		err = fmt.Errorf("%w, or continue the search with --min-k %d", err, stopped.Next)
	}
	return found, err
}
