package generate

import (
	"cmp"
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/winners/winners/solve"
)

// Circles are the questions of Josephus within two ranges.
type Circles struct {
	N, K  solve.Range
	UpToN bool // The range of k ends at n, and not at K.To.
}

// sizes returns the values of n that have any k.
func (c Circles) sizes() solve.Range {
	if c.UpToN {
		return solve.Range{From: max(c.N.From, c.K.From), To: c.N.To}
	}
	return c.N
}

// steps returns the values of k for some n.
func (c Circles) steps(n int64) solve.Range {
	if c.UpToN {
		return solve.Range{From: c.K.From, To: n}
	}
	return c.K
}

func (c Circles) has(circle solve.Circle) bool {
	return has(c.sizes(), circle.N) && has(c.steps(circle.N), circle.K)
}

// Costliest returns the circle that takes most work to solve.
func (c Circles) Costliest() solve.Circle { return solve.Circle{N: c.N.To, K: c.steps(c.N.To).To} }

// Size returns the number of circles. It is exact up to 2^52.
func (c Circles) Size() float64 {
	n := c.sizes()
	if n.From > n.To {
		return 0
	}
	return size(n) * (size(c.steps(n.From)) + size(c.steps(n.To))) / 2
}

// All yields every circle, sorted by n and then k. There must be one.
func (c Circles) All(yield func(solve.Circle) bool) {
	for n := range each(c.sizes()) {
		for k := range each(c.steps(n)) {
			if !yield(solve.Circle{N: n, K: k}) {
				return
			}
		}
	}
}

// Choose returns some number of distinct circles, up to Size, sorted by n and then k.
func (c Circles) Choose(ctx context.Context, count int, seed int64) ([]solve.Circle, error) {
	d := newDice(seed)
	edges := inOrder(c.edges())
	random := func(draw func(solve.Range) int64) kind[solve.Circle] {
		return func() []solve.Circle {
			n := draw(c.sizes())
			return []solve.Circle{{N: n, K: draw(c.steps(n))}}
		}
	}
	circles, err := c.deck(d).choose(ctx, count,
		edges,
		edges,
		inOrder(c.powersOfTwo(d)),
		atMost(maxSearches, func() []solve.Circle { return c.wonAtAnEnd(ctx, d) }),
		random(d.anyMagnitude),
		random(d.uniform),
	)
	slices.SortFunc(circles, func(a, b solve.Circle) int { return cmp.Or(cmp.Compare(a.N, b.N), cmp.Compare(a.K, b.K)) })
	return circles, err
}

// Random returns some number of distinct circles, up to Size, in the order in which they were drawn.
func (c Circles) Random(ctx context.Context, count int, seed int64) ([]solve.Circle, error) {
	return c.deck(newDice(seed)).choose(ctx, count)
}

// deck gives every circle the same chance. It draws from the rectangle around them, which they at least half fill.
func (c Circles) deck(d dice) deck[solve.Circle, solve.Circle] {
	draw := func() solve.Circle {
		for {
			circle := solve.Circle{N: d.uniform(c.sizes()), K: d.uniform(c.steps(c.N.To))}
			if c.has(circle) {
				return circle
			}
		}
	}
	key := func(circle solve.Circle) solve.Circle { return circle }
	return deck[solve.Circle, solve.Circle]{d, c.Size(), c.All, draw, key}
}

// edges returns the circles at the ends of the ranges, the corners first; and those whose k is tiny, or next to n.
// A sum that overflows is negative, and so in no range.
func (c Circles) edges() (circles []solve.Circle) {
	least, most := c.sizes().From, c.sizes().To
	for _, n := range []int64{least, most} {
		circles = append(circles, solve.Circle{N: n, K: c.steps(n).From}, solve.Circle{N: n, K: c.steps(n).To})
	}
	for _, n := range []int64{most, least + 1, least + 2, most - 1, least, least + (most-least)/2} {
		steps := c.steps(n)
		for _, k := range []int64{1, 2, n - 1, n, n + 1, 3, 2 * n, steps.From, steps.From + 1, steps.To - 1, steps.To} {
			if circle := (solve.Circle{N: n, K: k}); !slices.Contains(circles, circle) {
				circles = append(circles, circle)
			}
		}
	}
	return slices.DeleteFunc(circles, func(circle solve.Circle) bool { return !c.has(circle) })
}

// powersOfTwo returns the circles around which the formula for k = 2 starts again. The largest come first,
// since they strain arithmetic most, and the rest in any order.
func (c Circles) powersOfTwo(d dice) (circles []solve.Circle) {
	for power := int64(1) << 62; power > 0; power /= 2 {
		for _, n := range []int64{power - 1, power, power + 1} {
			if circle := (solve.Circle{N: n, K: 2}); c.has(circle) {
				circles = append(circles, circle)
			}
		}
	}
	shuffle(d, circles[min(3, len(circles)):])
	return circles
}

// These bound the work of looking for circles that some seat wins.
const (
	maxSearches = 2000
	searchSteps = 20_000 // For each.
)

// wonAtAnEnd draws a circle that its first or its last seat wins, where counting from 0 or 1 shows.
func (c Circles) wonAtAnEnd(ctx context.Context, d dice) []solve.Circle {
	most := c.N.To
	k := d.anyMagnitude(c.steps(most))
	if k == 1 { // The last seat wins every circle.
		return nil
	}
	if k > searchSteps/int64(bits.Len64(uint64(most))) { // A search takes about k log n steps, and at most n.
		most = min(most, searchSteps)
	}
	sizes := solve.SizesWonByLast(ctx, k, big.NewInt(most))
	if d.IntN(2) == 0 {
		sizes = solve.SizesWonBy(ctx, k, big.NewInt(1), big.NewInt(most))
	}
	var found []solve.Circle
	for n, err := range sizes {
		if err == nil && c.has(solve.Circle{N: n.Int64(), K: k}) {
			found = append(found, solve.Circle{N: n.Int64(), K: k})
		}
	}
	if found == nil {
		return nil
	}
	return []solve.Circle{found[d.IntN(len(found))]}
}
