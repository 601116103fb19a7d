package app

import (
	"context"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
)

var (
	turnsFlag  = gameGroup.StringFlag("turns", "print only the turns in `RANGE`, such as 3..5 or 10..")
	lastFlag   = gameGroup.StringFlag("last", "print only the last `M` seats, including the winner")
	seatFlag   = gameGroup.StringFlag("seat", "print the turn on which seat `S` is eliminated")
	bySeatFlag = gameGroup.BoolFlag("by-seat", "print the turn on which each seat is eliminated, sorted\n"+
		"by seat")

	partConflicts = conflicts{turnsFlag.Excludes(lastFlag, seatFlag), lastFlag.Excludes(seatFlag)}
)

func orderCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "order",
		Arguments: "N K [--turns RANGE | --last M | --seat S]",
		Summary:   "Print the order in which Josephus players are eliminated",
		Help: `
  winners order 7 3
  winners order 2..20 3 --last 2
  winners order 1e18 9 --seat 1

N players sit in a circle, in seats numbered 1 to N. Each turn counts K seats
and eliminates the last one. The winner is listed last, as turn N. The --turns,
--last and --seat flags work even if N is too large to simulate the whole game.

N and K can be ranges, such as 1..10. This command does not use the cache.
` + listHelp + `

Output columns: turn, seat, n, k, index, name (with --names).`,
		Flags: slices.Concat(flags{fixedNFlag, fixedKFlag, turnsFlag, lastFlag, seatFlag, bySeatFlag, rawTextFlag},
			countingFlags, seatingFlags, resultFlags, runFlags),
		Conflicts: slices.Concat(circleConflicts, partConflicts),
		Prepare:   readOrder,
	}
}

type orderOptions struct {
	env
	game    *game.Josephus
	circles game.Circles
	part    game.TurnFilter
	printer printer[game.Turn]
}

func readOrder(l *cmdline.Invocation) cmdline.Job {
	o := orderOptions{env: readEnv(l), part: readPart(l)}
	o.game, o.circles = readCircles(l, o.env)
	n := o.circles.N.From
	view := turnView().With(output.IndexColumn[game.Turn]())
	lastTurn := max(o.part.Last, o.part.Turns.To) // That the circle must have.
	if isOpenRange(l.Value(turnsFlag)) {
		lastTurn = o.part.Turns.From
	}
	switch {
	case o.circles.Huge != nil:
		l.UsageErrorf("n exceeds the limit of 2^63-1")
	case o.circles.K.Len() > 1:
		view.Defaults = []string{"n", "k", "turn", "seat"}
	case asksRange(l):
		view.Defaults = []string{"n", "turn", "seat"}
	case l.OK() && lastTurn > n:
		l.UsageErrorf("%s is out of range: the turns are numbered 1 to %d", l.Specified(turnsFlag, lastFlag)[0], n)
	}
	if l.Has(seatFlag) {
		o.part.SingleSeat, o.part.Seat = true, cmdline.ParseFlag(l, seatFlag, 0, o.game.ParseSeat)
		l.Fail(o.game.CheckSeat(n, seatFlag.String(), o.part.Seat))
		view.Single = !asksRange(l)
	}
	if o.part.SingleSeat || o.part.BySeat {
		view = view.WithAnswer("turn")
	}
	o.check(l, func() game.Cost { return o.game.TurnsCost(o.circles, o.part) })
	o.printer = readPrinter(l, o.env, withNames(view, o.game.Seating, func(t *game.Turn) int64 { return t.Seat }))
	return o.run
}

// readPart reads which turns are wanted, other than by a seat.
func readPart(l *cmdline.Invocation) game.TurnFilter {
	return game.TurnFilter{
		Turns:  cmdline.ParseFlag(l, turnsFlag, solve.Range{}, parseOpenRange),
		Last:   cmdline.ParseFlag(l, lastFlag, 0, number.ParsePositive),
		BySeat: l.Has(bySeatFlag),
	}
}

func (o orderOptions) run(ctx context.Context) error {
	rows := o.game.TurnsCost(o.circles, o.part)[game.Rows]
	return o.printer.printWithProgress(ctx, o.env, "ordering", rows, o.game.Turns(ctx, o.circles, o.part))
}
