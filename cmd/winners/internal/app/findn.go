package app

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
)

var maxNFlag = gameGroup.StringFlag("max-n", "search circles of up to `N` players (default: 2^63-1;\n"+
	"maximum: 10^1000)")

func findNCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "find-n",
		Arguments: "K SEAT",
		Summary:   "Find every Josephus circle size N for which a seat wins",
		Help: `
  winners find-n 3 1 --max-n 1000
  winners find-n 3 last --max-n 1e100 --columns index,n

N players sit in a circle, in seats numbered 1 to N, and every K-th player is
eliminated. SEAT is a seat number, or "last" to find the circles in which the
last seat wins. The exit status is 1 if no N is found.

Output columns: n, k, seat, index.`,
		Flags:   slices.Concat(flags{maxNFlag, zeroBasedFlag}, resultFlags, runFlags),
		Prepare: prepareFindN,
	}
}

type findNOptions struct {
	env
	game    *game.Josephus
	search  game.NSearch
	printer printer[game.HugeWinner]
}

func prepareFindN(inv *cmdline.Invocation) cmdline.Job {
	o := findNOptions{env: newEnv(inv)}
	o.game, _ = gameFromFlags(inv, o.env)
	args := inv.ExactArgs("K", "SEAT")
	o.search = game.NSearch{
		K:    cmdline.ParseValue(inv, "k", args[0], number.ParsePositive),
		Seat: cmdline.ParseValue(inv, "seat", args[1], o.game.ParseSeatOrLast),
		MaxN: cmdline.ParseFlag(inv, maxNFlag, big.NewInt(math.MaxInt64), parseSize),
	}
	if inv.OK() {
		if err := o.limits.Check(o.game.FindNCost(o.search)); err != nil {
			inv.Fail(fmt.Errorf("%w, or search fewer circles with --max-n", err))
		}
	}
	o.printer = newPrinter(inv, o.env, findNView())
	return o.run
}

func (o findNOptions) run(ctx context.Context) error {
	return o.printer.printWithProgress(ctx, o.env, "searching", 0, o.game.FindN(ctx, o.search))
}
