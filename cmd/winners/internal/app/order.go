package app

import (
	"context"
	"errors"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
)

var (
	turnsFlag = newValue("turns", "print only the turns in `RANGE`: A..B, or one number")
	lastFlag  = newValue("last", "print only the last `M` turns")
	seatFlag  = newValue("seat", "print the turn at which seat `S` leaves")
)

func orderCommand() command {
	return command{
		name:      "order",
		arguments: "N K [--turns RANGE | --last M | --seat S]",
		summary:   "print the seats in the order in which they leave",
		help: `The winner comes last, at turn N. With --turns, --last or --seat the circle need not
be played out, so N may be as large as 2^63-1. Nothing is cached.

Columns: turn, seat; also n and k.

Examples:
  winners order 7 3
  winners order 41 3 --last 2
  winners order 1e18 9 --seat 1`,
		flags: slices.Concat([]flag{turnsFlag, lastFlag, seatFlag}, seatingFlags, resultFlags),
		run:   runOrder,
	}
}

// A turnRow is a turn and the seat that leaves at it.
type turnRow struct {
	solve.Circle
	turn, seat int64
}

func turnView() view[turnRow] {
	return view[turnRow]{
		columns: []output.Column[turnRow]{
			intColumn("turn", func(r *turnRow) int64 { return r.turn }),
			intColumn("seat", func(r *turnRow) int64 { return r.seat }),
			intColumn("n", func(r *turnRow) int64 { return r.N }),
			intColumn("k", func(r *turnRow) int64 { return r.K }),
		},
		defaults: []string{"turn", "seat"},
		answer:   []string{"seat"},
		format:   output.Text,
	}
}

func runOrder(c *call) error {
	if err := c.wantArgs("N", "K"); err != nil {
		return err
	}
	if err := c.atMostOne(turnsFlag, lastFlag, seatFlag); err != nil {
		return err
	}
	n, seats, err := c.seatedCircle()
	if err != nil {
		return err
	}
	k, err := number.Positive("k", c.args[1])
	if err != nil {
		return usage(err)
	}
	circle := solve.Circle{N: n, K: k}
	if c.has(seatFlag) {
		return c.printTurnOfSeat(circle, seats)
	}
	turns, err := c.turns(n)
	if err != nil {
		return err
	}
	if err := c.limiter().check(rowLimit, float64(turns.Len()), "rows"); err != nil {
		return err
	}
	if err := c.limiter().checkWork(solve.TurnsSteps(circle, turns)); err != nil {
		return err
	}
	order := ahead(solve.Turns(c.ctx, circle, turns), numbersAhead)
	p, err := newPrinter(c, turnView())
	if err != nil {
		return err
	}

	progress := c.ShowProgress("ordering")
	defer progress.Stop()
	return p.print(func(table output.Table[turnRow]) error {
		row := turnRow{Circle: circle, turn: turns.From - 1}
		every := turns.Len()/1000 + 1
		for seat, err := range order {
			if err != nil {
				return err
			}
			row.turn, row.seat = row.turn+1, seats.show(circle, seat)
			if err := table.Row(&row); err != nil {
				return err
			}
			if done := row.turn - turns.From + 1; done%every == 0 {
				progress.Set(done, turns.Len())
			}
		}
		return nil
	})
}

// turns returns the turns that were asked for, of a circle of n.
func (c *call) turns(n int64) (solve.Range, error) {
	last, err := c.positive(lastFlag, n)
	if err != nil {
		return solve.Range{}, err
	}
	turns, err := c.span(turnsFlag, solve.Range{From: n - last + 1, To: n})
	if err == nil && (turns.From < 1 || turns.To > n) {
		err = usagef("%s asks for too much: a circle of %d has turns 1 to %[2]d", c.given(turnsFlag, lastFlag)[0], n)
	}
	return turns, err
}

func (c *call) printTurnOfSeat(circle solve.Circle, seats seating) error {
	seat, err := seats.readWithin(circle.N, "--seat", c.value(seatFlag))
	if err != nil {
		return err
	}
	v := turnView()
	v.answer, v.single = []string{"turn"}, true
	return answer(c, v, func(*printer[turnRow]) (turnRow, error) {
		turn, err := c.limiter().turnOf(c.ctx, circle, seats.standard(circle, seat))
		return turnRow{circle, turn, seat + seats.lowest}, err
	})
}

// turnOf follows a seat until it leaves, or the limit on work runs out.
func (l limiter) turnOf(ctx context.Context, circle solve.Circle, seat int64) (int64, error) {
	if l.checkCircle(circle) == nil {
		return solve.TurnOf(ctx, circle.N, circle.K, seat)
	}
	turn, err := solve.TurnOfWithin(ctx, circle.N, circle.K, seat, l.maxSteps())
	if errors.Is(err, solve.ErrTooLarge) {
		err = usagef("the seat had not left when the limit of %s steps of work ran out; --no-limit lifts it", workLimit.shown)
	}
	return turn, err
}
