package game

import (
	"context"
	"sync/atomic"

	"github.com/winners/winners/cmd/winners/internal/parallel"
	"github.com/winners/winners/solve"
)

// A Sample is the set of circles for every combination of Sizes and Steps. Both
// lists must be in increasing order.
type Sample struct{ Sizes, Steps []int64 }

// SampleCost returns the cost of [Josephus.SolveSample].
func (g *Josephus) SampleCost(s Sample) (cost Cost) {
	sizes := s.Sizes
	if g.Rule == nil {
		// Solving the largest circle for a given k also solves the smaller ones.
		sizes = sizes[len(sizes)-1:]
	}
	for _, n := range sizes {
		for _, k := range s.Steps {
			work := cost[Work]
			cost = g.WinnersCost(Circle{Circle: solve.Circle{N: n, K: k}}.AsRange())
			cost[Work] += work
		}
	}
	return cost
}

// SolveSample returns the winner of each circle, ordered by size and then by
// step. It uses all cores, and does not use the Store.
func (g *Josephus) SolveSample(ctx context.Context, s Sample, report func(done, total int64)) ([]solve.Cell, error) {
	cells := make([]solve.Cell, len(s.Sizes)*len(s.Steps))
	var done atomic.Int64
	errs := make([]error, len(s.Steps))
	err := parallel.For(ctx, len(s.Steps), func(column int) {
		var chain solve.Chain
		for row, n := range s.Sizes {
			c := Circle{Circle: solve.Circle{N: n, K: s.Steps[column]}}
			winner, err := g.solveWithChain(ctx, &chain, c)
			if err != nil {
				errs[column] = err
				return
			}
			cells[row*len(s.Steps)+column] = solve.Cell{Circle: c.Circle, Winner: winner.Seat}
			report(done.Add(1), int64(len(cells)))
		}
	})
	if err != nil {
		return cells, err
	}
	for _, err := range errs {
		if err != nil {
			return cells, err
		}
	}
	return cells, nil
}
