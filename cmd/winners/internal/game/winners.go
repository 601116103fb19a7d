package game

import (
	"context"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// A Winner is a circle and its winning seat. It fits in four registers and has
// no pointers, which makes passing a range of a million winners much faster.
type Winner struct {
	solve.Circle
	Seat   int64 // NoSeat if the circle was a miss with Cache.Only set.
	Cached bool
}

// A HugeWinner is a circle that may have more than 2^63-1 players, and its
// winning seat.
type HugeWinner struct {
	N, Seat *big.Int
	K       int64
}

// SupportsHuge reports whether the game's method can solve a circle of more
// than 2^63-1 players.
func (g *Josephus) SupportsHuge() bool { return circleMethods.find(g.Method) == circleMethods.find("") }

// WinnersCost returns the cost of [Josephus.Winners].
func (g *Josephus) WinnersCost(cs Circles) Cost {
	n, k := float64(cs.N.To), float64(cs.K.To)
	switch {
	case g.Cache.Only:
		return Cost{Rows: cs.Count()}
	case cs.Huge != nil: // Above 2^63, each doubling of n takes about (k-1)·ln 2 more jumps.
		jumps := (k - 1) * math.Ln2 * float64(cs.Huge.BitLen()-63)
		return Cost{Work: circleSteps(solve.Circle{N: math.MaxInt64, K: cs.K.To}) + hugeStepWork*jumps}
	case g.Rule != nil:
		seats := (float64(cs.N.From) + n) / 2 * cs.Count()
		if g.Rule.ByTurn != nil {
			return Cost{Work: seats}
		}
		return Cost{Work: turnWork * seats, PlayersToPlay: n}
	case cs.Count() > 1:
		return Cost{Rows: cs.Count(), Work: store.JosephusRangeSteps(cs.N, cs.K)}
	}
	return circleMethods.find(g.Method).cost(cs.First().Circle)
}

// CheckWinners returns an error if finding the winners would exceed the limits.
// Circles that are already cached do not count toward the work limit.
func (g *Josephus) CheckWinners(ctx context.Context, cs Circles) error {
	cost := g.WinnersCost(cs)
	if g.Limits.Check(cost) != nil && g.Limits.Check(Cost{Rows: cost[Rows]}) == nil && g.UsesCache() {
		cost[Work] = min(cost[Work], g.workOfMisses(ctx, cs))
	}
	return g.Limits.Check(cost)
}

// CheckWinner returns an error if finding the winner of one circle would exceed
// the limits. It is fast enough to call for each row of a batch.
func (g *Josephus) CheckWinner(ctx context.Context, c Circle) error {
	if c.N <= MaxWork && g.UsesCache() { // Solving takes at most n steps.
		return nil
	}
	return g.CheckWinners(ctx, c.AsRange())
}

// Winners yields the winner of each circle. The sequence ends after an error.
func (g *Josephus) Winners(ctx context.Context, cs Circles) iter.Seq2[Winner, error] {
	return func(yield func(Winner, error) bool) {
		switch {
		case g.Cache.Only:
			g.lookUpRange(ctx, cs, yield)
		case g.UsesCache():
			for result, err := range g.Cache.Store.JosephusRange(ctx, cs.N, cs.K) {
				if err != nil {
					yield(Winner{}, err)
				} else if !yield(g.fromStore(Circle{result.Circle, cs.Offset}, result), nil) {
					return
				}
			}
		default:
			for c := range cs.all {
				if winner, err := g.Solve(ctx, c); !yield(winner, err) || err != nil {
					return
				}
			}
		}
	}
}

// Query gets the winner of each circle from the Store, and appends it to winners.
func (g *Josephus) Query(ctx context.Context, winners []Winner, circles []Circle) ([]Winner, error) {
	standard := make([]solve.Circle, len(circles))
	for i, c := range circles {
		standard[i] = c.Circle
	}
	winners = slices.Grow(winners, len(circles))
	if !g.Cache.Only {
		results, err := g.Cache.Store.JosephusBatch(ctx, standard)
		for i := range results {
			winners = append(winners, g.fromStore(circles[i], results[i]))
		}
		return winners, err
	}
	hits, err := g.Cache.Store.LookUpJosephusBatch(ctx, standard)
	for i, hit := range hits {
		if hit == nil {
			g.Cache.count(false)
			winners = append(winners, Winner{Circle: circles[i].Circle, Seat: NoSeat})
		} else {
			winners = append(winners, g.fromStore(circles[i], *hit))
		}
	}
	return winners, err
}

// fromStore converts a result from the Store to the user's seating, and counts
// it as a hit or a miss.
func (g *Josephus) fromStore(c Circle, result store.JosephusResult) Winner {
	g.Cache.count(result.Cached)
	return Winner{Circle: c.Circle, Seat: g.fromStandard(c, result.Winner), Cached: result.Cached}
}

// Solve returns the winner of a circle, without using the Store.
func (g *Josephus) Solve(ctx context.Context, c Circle) (Winner, error) {
	return g.solveWithChain(ctx, new(solve.Chain), c)
}

// solveWithChain returns the winner of a circle, without using the Store. For
// the standard game with the default method, it resumes from chain's previous
// circle.
func (g *Josephus) solveWithChain(ctx context.Context, chain *solve.Chain, c Circle) (Winner, error) {
	var seat int64
	var err error
	switch {
	case g.Rule != nil && g.Rule.ByTurn != nil:
		seat, err = solve.Survivor(ctx, c.N, g.Rule.ByTurn)
	case g.Rule != nil && g.Rule.Backward != nil:
		seat, err = solve.Survivor(ctx, c.N, g.Rule.Backward(ctx, c.N-1))
	case g.Rule != nil:
		for seat, err = range solve.Play(ctx, c.N, g.step(c)) {
			continue
		}
	case g.Method != "":
		seat, err = circleMethods.find(g.Method).solve(ctx, c.Circle)
	default:
		seat, err = chain.Winner(ctx, c.Circle)
	}
	return Winner{Circle: c.Circle, Seat: g.fromStandard(c, seat)}, err
}

// SolveHuge returns the winner of the one circle in cs, whose size is cs.Huge.
// The cache cannot store such a circle, so with [Cache.Only] set, it counts a
// miss and returns the zero HugeWinner.
func (g *Josephus) SolveHuge(ctx context.Context, cs Circles) (HugeWinner, error) {
	if g.Cache.Only {
		g.Cache.count(false)
		return HugeWinner{}, nil
	}
	seat, err := solve.JosephusBig(ctx, cs.Huge, cs.K.From)
	if err != nil {
		return HugeWinner{}, err
	}
	return HugeWinner{N: cs.Huge, K: cs.K.From, Seat: g.fromStandardHuge(cs.First(), cs.Huge, seat)}, nil
}
