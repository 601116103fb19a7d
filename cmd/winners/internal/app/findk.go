package app

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
)

func findKCommand() command {
	return command{
		name:      "find-k",
		arguments: "N SEAT [--min-k K] [--max-k K]",
		summary:   "print the least K with which a seat wins",
		help: `Tries each K in turn; the answer is often larger than N. The exit status is 1 if no
K in the range will do, and 2 if the limit on work runs out first.

Columns: n, seat, k.

Examples:
  winners find-k 41 31
  winners find-k 9 9 --min-k 2
  winners find-k 17 13 --first-out 1`,
		flags: slices.Concat([]cli.Flag{
			valueFlag("min-k", "start at `K` (default: 1)"),
			valueFlag("max-k", "stop after `K`"),
		}, seatingFlags(), resultFlags()),
		run: runFindK,
	}
}

func foundView() view[turnRow] {
	return view[turnRow]{
		columns:  dropColumn(turnView().columns, "turn"),
		defaults: []string{"n", "seat", "k"},
		answer:   []string{"k"},
		format:   output.Text,
		single:   true,
	}
}

func runFindK(c *call) error {
	if err := c.wantArgs("N", "SEAT"); err != nil {
		return err
	}
	n, seats, err := c.seatedCircle()
	if err != nil {
		return err
	}
	seat, err := seats.readWithin(n, "the seat", c.args[1])
	if err != nil {
		return err
	}
	var steps solve.Range
	if steps.From, err = c.positive("min-k", 1); err != nil {
		return err
	}
	if steps.To, err = c.positive("max-k", math.MaxInt64); err != nil {
		return err
	}
	if steps.From > steps.To {
		return usagef("--min-k is %d, which is above --max-k", steps.From)
	}

	return answer(c, foundView(), func(*printer[turnRow]) (turnRow, error) {
		k, err := findK(c.ctx, n, seat, seats, steps, c.limiter().maxSteps())
		return turnRow{Circle: solve.Circle{N: n, K: k}, seat: seat + seats.lowest}, err
	})
}

// findK returns the least k in a range with which a seat, as seating.read returns
// it, wins. It stops before its work passes budget, unless that is 0.
func findK(ctx context.Context, n, seat int64, seats seating, steps solve.Range, budget int64) (int64, error) {
	if seats.firstOut && seat == seats.anchor && n > 1 {
		return 0, fmt.Errorf("seat %d leaves first, so it wins with no k", seat+seats.lowest)
	}
	var work float64
	for i := range steps.Len() {
		circle := solve.Circle{N: n, K: steps.From + i}
		if work += turnSteps + circleSteps(n, circle.K); budget > 0 && work > float64(budget) {
			return 0, usagef("the search reached the limit of %s steps of work at k = %d; go on with --min-k %[2]d, or lift it with --no-limit",
				workLimit.shown, circle.K)
		}
		winner, err := solve.Josephus(ctx, n, circle.K)
		if err != nil || winner == seats.standard(circle, seat) {
			return circle.K, err
		}
	}
	return 0, fmt.Errorf("seat %d wins with no k in %v", seat+seats.lowest, steps)
}
