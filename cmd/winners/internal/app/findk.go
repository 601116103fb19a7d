package app

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
)

var (
	minKFlag = newValue("min-k", "start at `K` (default: 1)")
	maxKFlag = newValue("max-k", "stop after `K`")
)

func findKCommand() command {
	return command{
		name:      "find-k",
		arguments: "N SEAT [--min-k K] [--max-k K]",
		summary:   "print the least K with which a seat wins",
		help: `Tries each K in turn; the answer is often larger than N. The exit status is 1 if no
K in the range will do, and 2 if the limit on work runs out first.

With --names, N may be left out, and SEAT may be a name.

Columns: n, seat, k; and with --names, name.

Examples:
  winners find-k 41 31
  winners find-k 9 9 --min-k 2
  winners find-k 17 13 --first-out 1
  winners find-k Bo --names Ann,Bo,Cy`,
		flags: slices.Concat([]flag{minKFlag, maxKFlag, namesFlag}, seatingFlags, resultFlags, []flag{rawTextFlag}),
		run:   runFindK,
	}
}

func foundView() view[turnRow] {
	return view[turnRow]{
		columns:  dropColumn(turnView().columns, "turn"),
		defaults: []string{"n", "seat", "k"},
		answer:   "k",
		format:   output.Text,
		single:   true,
	}
}

func runFindK(c *call) error {
	seats, err := c.seating()
	if err != nil {
		return err
	}
	if err := c.wantSeatedArgs(len(seats.names), "N", "SEAT"); err != nil {
		return err
	}
	n, err := number.Positive("n", c.args[0])
	if err = cmp.Or(usage(err), seats.check(n)); err != nil {
		return err
	}
	seat, err := seats.readWithin(n, "the seat", c.args[1])
	if err != nil {
		return err
	}
	search, err := c.kSearch()
	if err != nil {
		return err
	}
	p, err := newPrinter(c, foundView().named(seats, "seat", seatOfTurn))
	if err != nil {
		return err
	}
	return p.printOne("searching", func(progress *console.Progress) (turnRow, error) {
		return search.find(c.ctx, n, seat, seats, progress.Set)
	})
}

// A kSearch is where find-k looks, and how hard.
type kSearch struct {
	within solve.Range
	limits limiter
}

func (c *call) kSearch() (s kSearch, err error) {
	s.limits = c.limiter()
	if s.within.From, err = c.positive(minKFlag, 1); err != nil {
		return s, err
	}
	if s.within.To, err = c.positive(maxKFlag, math.MaxInt64); err != nil {
		return s, err
	}
	if s.within.From > s.within.To {
		return s, usagef("--min-k is %d, which is above --max-k", s.within.From)
	}
	return s, nil
}

// find returns the least k with which a seat, as seating.read returns it, wins. It
// searches a span at a time, to report progress and to stop before the limit on work.
func (s kSearch) find(ctx context.Context, n, seat int64, seats seating, report func(done, total int64)) (turnRow, error) {
	row := turnRow{Circle: solve.Circle{N: n}, seat: seat + seats.lowest}
	size, place := n, rotate(seat, -seats.anchor, n)+1
	if seats.firstOut && n > 1 { // Whatever k is, the others then play the standard game.
		size, place = n-1, place-1
	}
	if place == 0 {
		return row, fmt.Errorf("seat %d leaves first, so it wins with no k", row.seat)
	}

	total := s.within.Len()
	if s.within.To == math.MaxInt64 {
		total = 0
	}
	const firstSpanSteps, mostSpanSteps, stepsToStart = 1 << 10, 1 << 28, 20
	for done, work := int64(0), 0.0; done < s.within.Len(); {
		from, enough := s.within.From+done, work+min(work+firstSpanSteps, mostSpanSteps)
		span := solve.Range{From: from, To: from - 1}
		for span.To < s.within.To && work < enough {
			more := stepsToStart + circleSteps(n, span.To+1)
			if s.limits.checkWork(work+more) != nil {
				break
			}
			span.To, work = span.To+1, work+more
		}
		if span.To < from {
			return row, usagef("the search reached the limit of %s steps of work at k = %d; go on with --min-k %[2]d, or lift it with --no-limit",
				workLimit.shown, from)
		}
		var err error
		if row.K, err = solve.LeastK(ctx, size, place, span); row.K != 0 || err != nil {
			return row, err
		}
		done += span.Len()
		report(done, total)
	}
	return row, fmt.Errorf("seat %d wins with no k in %v", row.seat, s.within)
}
