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

	turnFilterConflicts = conflicts{turnsFlag.Excludes(lastFlag, seatFlag), lastFlag.Excludes(seatFlag)}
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
		Conflicts: slices.Concat(circleConflicts, turnFilterConflicts),
		Prepare:   prepareOrder,
	}
}

type orderOptions struct {
	env
	game    *game.Josephus
	circles game.Circles
	filter  game.TurnFilter
	printer printer[game.Turn]
}

func prepareOrder(inv *cmdline.Invocation) cmdline.Job {
	o := orderOptions{env: newEnv(inv), filter: turnFilterFromFlags(inv)}
	o.game, o.circles = circlesFromArgs(inv, o.env)
	n := o.circles.N.From
	view := turnView().With(output.IndexColumn[game.Turn]())
	lastTurn := max(o.filter.Last, o.filter.Turns.To) // The circle must have at least this many turns.
	if isOpenRange(inv.Value(turnsFlag)) {
		lastTurn = o.filter.Turns.From
	}
	switch {
	case o.circles.Huge != nil:
		inv.UsageErrorf("n exceeds the limit of 2^63-1")
	case o.circles.K.Len() > 1:
		view.Defaults = []string{"n", "k", "turn", "seat"}
	case hasRangeArg(inv):
		view.Defaults = []string{"n", "turn", "seat"}
	case inv.OK() && lastTurn > n:
		inv.UsageErrorf("%s is out of range: the circle has only %d seats, and one turn for each", inv.Specified(turnsFlag, lastFlag)[0], n)
	}
	if inv.Has(seatFlag) {
		o.filter.SingleSeat, o.filter.Seat = true, cmdline.ParseFlag(inv, seatFlag, 0, o.game.ParseSeat)
		inv.Fail(o.game.CheckSeat(n, seatFlag.String(), o.filter.Seat))
		view.Single = !hasRangeArg(inv)
	}
	if o.filter.SingleSeat || o.filter.BySeat {
		view = view.WithAnswer("turn")
	}
	o.checkCost(inv, func() game.Cost { return o.game.TurnsCost(o.circles, o.filter) })
	o.printer = newPrinter(inv, o.env, withNames(view, o.game.Seating, func(t *game.Turn) int64 { return t.Seat }))
	return o.run
}

// turnFilterFromFlags parses --turns, --last and --by-seat. It does not handle --seat.
func turnFilterFromFlags(inv *cmdline.Invocation) game.TurnFilter {
	return game.TurnFilter{
		Turns:  cmdline.ParseFlag(inv, turnsFlag, solve.Range{}, parseOpenRange),
		Last:   cmdline.ParseFlag(inv, lastFlag, 0, number.ParsePositive),
		BySeat: inv.Has(bySeatFlag),
	}
}

func (o orderOptions) run(ctx context.Context) error {
	rows := o.game.TurnsCost(o.circles, o.filter)[game.Rows]
	return o.printer.printWithProgress(ctx, o.env, "ordering", rows, o.game.Turns(ctx, o.circles, o.filter))
}
