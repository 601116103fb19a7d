package game

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/winners/winners/solve"
)

// A Turn is one turn of a circle and the seat that is eliminated on it. The
// winner is reported as turn N.
type Turn struct {
	solve.Circle
	Turn, Seat int64
}

// A TurnFilter selects some of the turns of a circle. At most one of Turns,
// Last and SingleSeat may be set. The zero TurnFilter selects all turns, in
// order.
type TurnFilter struct {
	Turns      solve.Range // Select the turns in this range that the circle has.
	Last       int64       // Select at most this many turns from the end.
	SingleSeat bool        // Select the turn on which Seat is eliminated.
	Seat       int64
	BySeat     bool // Sort the selected turns by seat.
}

// span returns the range that contains the selected turns in a circle of n
// seats. If no turn is selected, From is greater than To.
func (f TurnFilter) span(n int64) solve.Range {
	switch {
	case f.Last > 0:
		return solve.Range{From: max(n-f.Last+1, 1), To: n}
	case f.Turns.From > 0:
		return solve.Range{From: f.Turns.From, To: min(f.Turns.To, n)}
	}
	return solve.Range{From: 1, To: n}
}

// Len returns the number of selected turns in a circle of n seats.
func (f TurnFilter) Len(n int64) int64 {
	if f.SingleSeat {
		return 1
	}
	return max(f.span(n).Len(), 0)
}

// TurnsCost returns the cost of [Josephus.Turns].
func (g *Josephus) TurnsCost(cs Circles, f TurnFilter) Cost {
	cost := Cost{Rows: cs.sum(func(c solve.Circle) float64 { return float64(f.Len(c.N)) })}
	if f.BySeat {
		cost[RowsToSort] = float64(f.Len(cs.N.To))
	}
	if g.Rule != nil {
		cost[PlayersToPlay] = float64(cs.N.To)
	}
	if f.SingleSeat && cs.Count() == 1 {
		// The seat may be eliminated early, so the work limit is enforced during the search.
		return cost
	}
	cost[Work] = cs.sum(func(c solve.Circle) float64 {
		switch {
		case f.Len(c.N) == 0:
			return 0
		case g.Rule != nil:
			return turnWork * float64(f.span(c.N).To)
		case f.SingleSeat:
			return circleSteps(c)
		}
		return solve.TurnsSteps(c, f.span(c.N))
	})
	return cost
}

// Turns yields the selected turns of each circle. The sequence ends after an error.
func (g *Josephus) Turns(ctx context.Context, cs Circles, f TurnFilter) iter.Seq2[Turn, error] {
	return func(yield func(Turn, error) bool) {
		if f.Turns.From > cs.N.To {
			return
		}
		cs.N.From = max(cs.N.From, f.Turns.From) // Smaller circles have none of the selected turns.
		for c := range cs.all {
			var more bool
			switch {
			case f.SingleSeat:
				turn, err := g.turnOf(ctx, c, f.Seat)
				more = yield(Turn{c.Circle, turn, f.Seat}, err) && err == nil
			case f.BySeat:
				more = g.playBySeat(ctx, c, f.span(c.N), yield)
			default:
				more = g.play(ctx, c, f.span(c.N), yield)
			}
			if !more {
				return
			}
		}
	}
}

// CheckTurnList returns an error if [Josephus.TurnList] would exceed the limits.
func (g *Josephus) CheckTurnList(c Circle, f TurnFilter) error {
	cost := g.TurnsCost(c.AsRange(), f)
	cost[ListItems], cost[Rows] = cost[Rows], 0
	return g.Limits.Check(cost)
}

// TurnList returns the seat that is eliminated on each selected turn. If
// f.BySeat or f.SingleSeat is set, it returns the turn numbers instead.
func (g *Josephus) TurnList(ctx context.Context, c Circle, f TurnFilter) ([]int64, error) {
	list := make([]int64, 0, f.Len(c.N))
	for t, err := range g.Turns(ctx, c.AsRange(), f) {
		switch {
		case err != nil:
			return nil, err
		case f.BySeat || f.SingleSeat:
			list = append(list, t.Turn)
		default:
			list = append(list, t.Seat)
		}
	}
	return list, nil
}

// play yields the given turns of a circle, and reports whether iteration should
// continue.
func (g *Josephus) play(ctx context.Context, c Circle, turns solve.Range, yield func(Turn, error) bool) bool {
	var seats iter.Seq2[int64, error]
	var turn int64
	if g.Rule == nil {
		seats, turn = solve.Turns(ctx, c.Circle, turns), turns.From-1
	} else {
		seats = solve.Play(ctx, c.N, g.step(c))
	}
	for seat, err := range seats {
		if err != nil {
			yield(Turn{}, err)
			return false
		}
		turn++
		if turn >= turns.From && !yield(Turn{c.Circle, turn, g.fromStandard(c, seat)}, nil) {
			return false
		}
		if turn == turns.To {
			break
		}
	}
	return true
}

func (g *Josephus) playBySeat(ctx context.Context, c Circle, turns solve.Range, yield func(Turn, error) bool) bool {
	type elimination struct{ seat, turn int64 }
	eliminations := make([]elimination, 0, turns.Len())
	played := g.play(ctx, c, turns, func(t Turn, err error) bool {
		eliminations = append(eliminations, elimination{t.Seat, t.Turn})
		return err == nil || yield(t, err)
	})
	if !played {
		return false
	}
	slices.SortFunc(eliminations, func(a, b elimination) int { return cmp.Compare(a.seat, b.seat) })
	for _, e := range eliminations {
		if !yield(Turn{c.Circle, e.turn, e.seat}, nil) {
			return false
		}
	}
	return true
}

// turnOf returns the turn on which seat is eliminated, or an error if it
// reaches the work limit first.
func (g *Josephus) turnOf(ctx context.Context, c Circle, seat int64) (turn int64, err error) {
	steps := g.Limits.MaxSteps()
	if g.Rule == nil {
		if g.Limits.Check(g.WinnersCost(c.AsRange())) == nil {
			// The estimate for the whole game is within the limit. It may be slightly
			// too low, so do not let the actual count stop the search.
			steps = math.MaxInt64
		}
		turn, err = solve.TurnOfWithin(ctx, c.N, c.K, g.toStandard(c, seat), steps)
	} else {
		err = solve.ErrTooLarge
		g.play(ctx, c, solve.Range{From: 1, To: min(c.N, steps/turnWork+1)}, func(t Turn, failure error) bool {
			if failure != nil || t.Seat == seat {
				turn, err = t.Turn, failure
			}
			return turn == 0
		})
	}
	if errors.Is(err, solve.ErrTooLarge) {
		return 0, g.Limits.workLimitError("before the seat was eliminated")
	}
	return turn, err
}
