package app

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
)

var (
	turnsFlag  = newValue("turns", "print only the turns in `RANGE`: A..B, or one number")
	lastFlag   = newValue("last", "print only the last `M` turns")
	seatFlag   = newValue("seat", "print the turn at which seat `S` leaves")
	bySeatFlag = newSwitch("by-seat", "sort the rows by seat, and print each one's turn: how to stack a deck")
)

func orderCommand() command {
	return command{
		name:      "order",
		arguments: "N K [--turns RANGE | --last M | --seat S]",
		summary:   "print the seats in the order in which they leave",
		help: `The winner comes last, at turn N. With --turns, --last or --seat the standard game need
not be played out, so N may be as large as 2^63-1. Without them, N may be a range A..B.
Nothing is cached.

` + listHelp + `

Columns: turn, seat; also n and k, and with --names, name.

Examples:
  winners order 7 3
  winners order 41 3 --last 2
  winners order 1e18 9 --seat 1
  winners order 13 2 --by-seat
  winners order 8 --steps 3,-3
  winners order 1 --cards 3,2,1,-3,-1`,
		flags: slices.Concat([]flag{turnsFlag, lastFlag, seatFlag, bySeatFlag}, countingFlags, seatingFlags, resultFlags, []flag{rawTextFlag}),
		run:   runOrder,
	}
}

// A turnRow is a turn and the seat that leaves at it.
type turnRow struct {
	solve.Circle
	turn, seat int64
	bySeat     bool // The seat was asked about, so the turn is the answer.
}

func turnView() view[turnRow] {
	return view[turnRow]{
		columns: []output.Column[turnRow]{
			intColumn("turn", func(r *turnRow) int64 { return r.turn }),
			intColumn("seat", func(r *turnRow) int64 { return r.seat }),
			intColumn("n", func(r *turnRow) int64 { return r.N }),
			stepColumn(func(r *turnRow) int64 { return r.K }),
		},
		defaults: []string{"turn", "seat"},
		answer:   "seat",
		format:   output.Text,
	}
}

func seatOfTurn(r *turnRow) int64 { return r.seat }

func runOrder(c *call) error {
	if err := c.atMostOne(turnsFlag, lastFlag, seatFlag); err != nil {
		return err
	}
	g, err := c.readCircle(turnsFlag, lastFlag, seatFlag)
	if err = cmp.Or(err, g.refuseHuge()); err != nil {
		return err
	}
	if g.k.From != g.k.To {
		return c.usagef("only N may be a range")
	}
	v := turnView()
	if g.isRange {
		v.defaults = []string{"n", "turn", "seat"}
	}
	if c.on(bySeatFlag) || c.has(seatFlag) {
		v.answer = "turn"
	}
	v = v.named(g.seats, "seat", seatOfTurn)
	if c.has(seatFlag) {
		return c.printTurnOfSeat(g, v)
	}

	turns, err := c.turns(g.n.To)
	if err != nil {
		return err
	}
	rows := float64(turns.Len())
	if g.isRange {
		rows = g.seatsInAll()
	}
	if err := g.checkOrders(c.limiter(), turns, rows, c.on(bySeatFlag)); err != nil {
		return err
	}
	p, err := newPrinter(c, v)
	if err != nil {
		return err
	}
	progress := c.ShowProgress("ordering")
	defer progress.Stop()
	order := counted(g.orders(c.ctx, turns), progress, int64(rows))
	if c.on(bySeatFlag) {
		order = sortedBySeat(order, turns.Len())
	}
	_, err = printAll(p, ahead(order, numbersAhead), func(row *turnRow, turn turnRow) { *row = turn })
	return err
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

// checkOrders refuses some rows, of the given turns of each circle, if they are past the limits.
func (g circleGame) checkOrders(l limiter, turns solve.Range, rows float64, bySeat bool) error {
	err := l.check(rowLimit, rows, "rows")
	if err == nil && bySeat {
		err = l.check(sortLimit, float64(turns.Len()), "rows to sort by seat")
	}
	if err == nil && g.rule != nil {
		return l.checkPlaying(g.n.To, turns.To)
	}
	return cmp.Or(err, l.checkWork(solve.TurnsSteps(solve.Circle{N: g.n.To, K: g.k.To}, turns)))
}

// orders yields those of the turns that each circle has, with the seats as they are shown.
func (g circleGame) orders(ctx context.Context, turns solve.Range) iter.Seq2[turnRow, error] {
	return func(yield func(turnRow, error) bool) {
		for i := range g.n.Len() {
			row := turnRow{Circle: solve.Circle{N: g.n.From + i, K: g.k.From}}
			var seats iter.Seq2[int64, error]
			if g.rule == nil {
				seats, row.turn = solve.Turns(ctx, row.Circle, solve.Range{From: turns.From, To: min(turns.To, row.N)}), turns.From-1
			} else {
				seats = solve.Play(ctx, row.N, g.step(row.Circle))
			}
			for seat, err := range seats {
				if err != nil {
					yield(row, err)
					return
				}
				row.turn, row.seat = row.turn+1, g.seats.show(row.Circle, seat)
				if row.turn >= turns.From && !yield(row, nil) || row.turn == turns.To {
					return
				}
			}
		}
	}
}

// sortedBySeat sorts the rows of each circle, which come one circle after another and number
// no more than most.
func sortedBySeat(rows iter.Seq2[turnRow, error], most int64) iter.Seq2[turnRow, error] {
	return func(yield func(turnRow, error) bool) {
		var circle solve.Circle
		held := make([][2]int64, 0, most) // Seats and their turns.
		release := func() bool {
			slices.SortFunc(held, func(a, b [2]int64) int { return cmp.Compare(a[0], b[0]) })
			for _, pair := range held {
				if !yield(turnRow{Circle: circle, turn: pair[1], seat: pair[0]}, nil) {
					return false
				}
			}
			held = held[:0]
			return true
		}
		for row, err := range rows {
			if err != nil {
				yield(row, err)
				return
			}
			if row.Circle != circle && !release() {
				return
			}
			circle, held = row.Circle, append(held, [2]int64{row.seat, row.turn})
		}
		release()
	}
}

func (c *call) printTurnOfSeat(g circleGame, v view[turnRow]) error {
	circle, limits := g.circle(), c.limiter()
	seat, err := g.seats.readWithin(circle.N, "--seat", c.value(seatFlag))
	if err == nil && g.rule != nil {
		err = limits.checkPlaying(circle.N, 0)
	}
	if err != nil {
		return err
	}
	v.single = true
	return answer(c, v, func(*printer[turnRow]) (turnRow, error) {
		asked := turnRow{Circle: circle, seat: seat + g.seats.lowest}
		if g.rule == nil {
			asked.turn, err = limits.turnOf(c.ctx, circle, g.seats.standard(circle, seat))
			return asked, err
		}
		for row, err := range g.orders(c.ctx, solve.Range{From: 1, To: circle.N}) {
			if err != nil || row.seat == asked.seat {
				return row, err
			}
			if limits.checkPlaying(circle.N, row.turn) != nil {
				break
			}
		}
		return asked, errSeatStays()
	})
}

// turnOf follows a seat until it leaves, or the limit on work runs out.
func (l limiter) turnOf(ctx context.Context, circle solve.Circle, seat int64) (int64, error) {
	if l.checkCircle(circle) == nil {
		return solve.TurnOf(ctx, circle.N, circle.K, seat)
	}
	turn, err := solve.TurnOfWithin(ctx, circle.N, circle.K, seat, l.maxSteps())
	if errors.Is(err, solve.ErrTooLarge) {
		err = errSeatStays()
	}
	return turn, err
}

func errSeatStays() error {
	return usagef("the seat had not left when the limit of %s steps of work ran out; --no-limit lifts it", workLimit.shown)
}
