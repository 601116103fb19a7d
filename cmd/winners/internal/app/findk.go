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
		Prepare:   readFindK,
	}
}

type findKOptions struct {
	env
	search  kSearch
	circle  game.Circle
	seat    int64
	printer printer[game.Winner]
}

func readFindK(l *cmdline.Invocation) cmdline.Job {
	o := findKOptions{env: readEnv(l)}
	g, anchor := readNamedGame(l, o.env, readNames(l, o.env, playersInArgs(l.Args, 2)))
	args := wantWithListedN(l, len(g.Names), "N", "SEAT")
	var err error
	o.circle, err = anchor.in(g, cmdline.ParseValue(l, "n", args[0], number.ParsePositive), 0)
	l.Fail(err)
	o.seat = cmdline.ParseValue(l, "seat", args[1], g.ParseSeat)
	l.Fail(g.CheckSeat(o.circle.N, "seat", o.seat))
	o.search = readKSearch(l, g)
	view := withNames(foundView(), g.Seating, func(w *game.Winner) int64 { return w.Seat })
	view.Single = true
	o.printer = readPrinter(l, o.env, view)
	return o.run
}

func (o findKOptions) run(ctx context.Context) error {
	progress := o.ShowProgress("searching")
	defer progress.Stop()
	found := one(func() (game.Winner, error) { return o.search.find(ctx, o.circle, o.seat, progress.Set) })
	_, err := o.printer.print(ctx, found)
	return err
}

// A kSearch is a game, and where to look for its k.
type kSearch struct {
	game   *game.Josephus
	within solve.Range
}

func readKSearch(l *cmdline.Invocation, g *game.Josephus) kSearch {
	within := solve.Range{
		From: cmdline.ParseFlag(l, minKFlag, 1, number.ParsePositive),
		To:   cmdline.ParseFlag(l, maxKFlag, math.MaxInt64, number.ParsePositive),
	}
	if within.From > within.To {
		l.UsageErrorf("--min-k (%d) must not be greater than --max-k (%d)", within.From, within.To)
	}
	return kSearch{g, within}
}

func (s kSearch) find(ctx context.Context, c game.Circle, seat int64, report func(done, total int64)) (game.Winner, error) {
	found, err := s.game.FindK(ctx, c, seat, s.within, report)
	if stopped, ok := errors.AsType[*game.SearchError](err); ok {
		err = fmt.Errorf("%w, or continue the search with --min-k %d", err, stopped.Next)
	}
	return found, err
}
