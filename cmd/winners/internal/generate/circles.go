package generate

import (
	"cmp"
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/winners/winners/solve"
)

// Circles is the set of Josephus questions whose n and k are within the given ranges.
type Circles struct {
	N, K  solve.Range
	UpToN bool // The upper bound of k is n instead of K.To.
}

// sizes returns the values of n for which there is at least one k.
func (c Circles) sizes() solve.Range {
	if c.UpToN {
		return solve.Range{From: max(c.N.From, c.K.From), To: c.N.To}
	}
	return c.N
}

// steps returns the values of k for the given n.
func (c Circles) steps(n int64) solve.Range {
	if c.UpToN {
		return solve.Range{From: c.K.From, To: n}
	}
	return c.K
}

func (c Circles) contains(circle solve.Circle) bool {
	return contains(c.sizes(), circle.N) && contains(c.steps(circle.N), circle.K)
}

// MostExpensive returns the circle that takes the most work to solve.
func (c Circles) MostExpensive() solve.Circle { return solve.Circle{N: c.N.To, K: c.steps(c.N.To).To} }

// Size returns the number of circles. It is exact up to 2^52.
func (c Circles) Size() float64 {
	n := c.sizes()
	if n.From > n.To {
		return 0
	}
	return rangeSize(n) * (rangeSize(c.steps(n.From)) + rangeSize(c.steps(n.To))) / 2
}

// All yields every circle, sorted by n and then k. The set must not be empty.
func (c Circles) All(yield func(solve.Circle) bool) {
	for n := range values(c.sizes()) {
		for k := range values(c.steps(n)) {
			if !yield(solve.Circle{N: n, K: k}) {
				return
			}
		}
	}
}

// Choose returns count distinct circles that are likely to expose wrong
// solutions, sorted by n and then k. count must not exceed Size.
func (c Circles) Choose(ctx context.Context, count int, seed int64) ([]solve.Circle, error) {
	r := newRNG(seed)
	edges := inOrder(c.edgeCases())
	random := func(draw func(solve.Range) int64) strategy[solve.Circle] {
		return func() []solve.Circle {
			n := draw(c.sizes())
			return []solve.Circle{{N: n, K: draw(c.steps(n))}}
		}
	}
	circles, err := c.space(r).choose(ctx, count,
		edges,
		edges,
		inOrder(c.powersOfTwo(r)),
		atMost(maxSearches, func() []solve.Circle { return c.wonByFirstOrLast(ctx, r) }),
		random(r.logUniform),
		random(r.uniform),
	)
	slices.SortFunc(circles, func(a, b solve.Circle) int { return cmp.Or(cmp.Compare(a.N, b.N), cmp.Compare(a.K, b.K)) })
	return circles, err
}

// Random returns count distinct random circles, in the order in which they were
// drawn. count must not exceed Size.
func (c Circles) Random(ctx context.Context, count int, seed int64) ([]solve.Circle, error) {
	return c.space(newRNG(seed)).choose(ctx, count)
}

// space returns the space of circles. Random draws are uniform. They use
// rejection sampling on the bounding rectangle, at least half of which is in
// the set.
func (c Circles) space(r rng) space[solve.Circle, solve.Circle] {
	draw := func() solve.Circle {
		for {
			circle := solve.Circle{N: r.uniform(c.sizes()), K: r.uniform(c.steps(c.N.To))}
			if c.contains(circle) {
				return circle
			}
		}
	}
	key := func(circle solve.Circle) solve.Circle { return circle }
	return space[solve.Circle, solve.Circle]{r, c.Size(), c.All, draw, key}
}

// edgeCases returns the circles at the corners of the ranges, followed by
// others near the ends of the ranges and those whose k is very small or close
// to n. A sum that overflows becomes negative, so it is discarded as out of
// range.
func (c Circles) edgeCases() (circles []solve.Circle) {
	lo, hi := c.sizes().From, c.sizes().To
	for _, n := range []int64{lo, hi} {
		circles = append(circles, solve.Circle{N: n, K: c.steps(n).From}, solve.Circle{N: n, K: c.steps(n).To})
	}
	for _, n := range []int64{hi, lo + 1, lo + 2, hi - 1, lo, lo + (hi-lo)/2} {
		steps := c.steps(n)
		for _, k := range []int64{1, 2, n - 1, n, n + 1, 3, 2 * n, steps.From, steps.From + 1, steps.To - 1, steps.To} {
			if circle := (solve.Circle{N: n, K: k}); !slices.Contains(circles, circle) {
				circles = append(circles, circle)
			}
		}
	}
	return slices.DeleteFunc(circles, func(circle solve.Circle) bool { return !c.contains(circle) })
}

// powersOfTwo returns the circles with k = 2 whose n is at or next to a power
// of two, where the closed formula wraps around. The three largest come first,
// because they are the most likely to cause overflow. The rest are shuffled.
func (c Circles) powersOfTwo(r rng) (circles []solve.Circle) {
	for power := int64(1) << 62; power > 0; power /= 2 {
		for _, n := range []int64{power - 1, power, power + 1} {
			if circle := (solve.Circle{N: n, K: 2}); c.contains(circle) {
				circles = append(circles, circle)
			}
		}
	}
	shuffle(r, circles[min(3, len(circles)):])
	return circles
}

// Limits on the work of searching for circles that a particular seat wins.
const (
	maxSearches = 2000
	searchSteps = 20_000 // For each search.
)

// wonByFirstOrLast draws a circle that is won by its first or last seat. Such
// circles expose confusion between numbering from 0 and from 1.
func (c Circles) wonByFirstOrLast(ctx context.Context, r rng) []solve.Circle {
	maxN := c.N.To
	k := r.logUniform(c.steps(maxN))
	if k == 1 { // The last seat wins every circle.
		return nil
	}
	// A search takes about k log n steps, and never more than n.
	if k > searchSteps/int64(bits.Len64(uint64(maxN))) {
		maxN = min(maxN, searchSteps)
	}
	sizes := solve.SizesWonByLast(ctx, k, big.NewInt(maxN))
	if r.IntN(2) == 0 {
		sizes = solve.SizesWonBy(ctx, k, big.NewInt(1), big.NewInt(maxN))
	}
	var found []solve.Circle
	for n, err := range sizes {
		if err == nil && c.contains(solve.Circle{N: n.Int64(), K: k}) {
			found = append(found, solve.Circle{N: n.Int64(), K: k})
		}
	}
	if found == nil {
		return nil
	}
	return []solve.Circle{found[r.IntN(len(found))]}
}
