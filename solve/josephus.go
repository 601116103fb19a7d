package solve

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
)

// A Circle describes one Josephus game: N players stand in a circle, in seats numbered
// from 1 to N, and every K-th player is eliminated.
type Circle struct {
	N, K int64
}

// Check returns an error wrapping [ErrInvalid] if N or K is less than 1.
func (c Circle) Check() error {
	if c.N < 1 || c.K < 1 {
		return fmt.Errorf("%w: n is %d and k is %d; both must be at least 1", ErrInvalid, c.N, c.K)
	}
	return nil
}

// Josephus returns the winning seat, from 1 to n, of a circle of n players in which every k-th
// player is eliminated. It takes O(min(n, k log n)) time and constant memory.
//
// For example, with n = 5 and k = 2, seats 2, 4, 1 and 5 are eliminated, and seat 3 wins.
func Josephus(ctx context.Context, n, k int64) (int64, error) {
	return SeatAt(ctx, n, k, n)
}

// A Chain computes the winners of a series of circles. When a circle has the same K as
// the previous one and at least as many players, the Chain continues the previous
// computation instead of starting again. A series of such circles costs about as much
// as the last one alone.
//
// The zero value is ready to use. A Chain is not safe for concurrent use.
type Chain struct {
	last chain
}

// Winner returns the winning seat of circle, from 1 to circle.N.
func (c *Chain) Winner(ctx context.Context, circle Circle) (int64, error) {
	if err := circle.Check(); err != nil {
		return 0, err
	}
	if c.last.k != uint64(circle.K) || c.last.size > uint64(circle.N) {
		c.last = newChain(1, circle.K)
	}
	return c.last.seatIn(ctx, circle.N)
}

// JosephusMany returns the winning seat of each circle, in the same order as circles.
// Circles with the same K share their computation, so together they cost about as much
// as the largest one alone.
//
// If ctx is done before it finishes, JosephusMany returns the context's error along
// with the winners found so far. The remaining winners are 0.
func JosephusMany(ctx context.Context, circles []Circle) ([]int64, error) {
	type question struct {
		Circle
		index int
	}
	questions := make([]question, len(circles))
	for i, circle := range circles {
		if err := circle.Check(); err != nil {
			return nil, err
		}
		questions[i] = question{circle, i}
	}
	slices.SortFunc(questions, func(a, b question) int {
		return cmp.Or(cmp.Compare(a.K, b.K), cmp.Compare(a.N, b.N))
	})

	winners := make([]int64, len(circles))
	var c Chain
	for _, q := range questions {
		seat, err := c.Winner(ctx, q.Circle)
		if err != nil {
			return winners, err
		}
		winners[q.index] = seat
	}
	return winners, nil
}

// JosephusSteps estimates the number of steps that [Josephus] takes for n and k. A step takes a
// few nanoseconds. The estimate is at most n, and is 0 if n or k is less than 1.
func JosephusSteps(n, k int64) int64 {
	switch {
	case n < 1 || k < 1:
		return 0
	case k == 1:
		return 1
	case n <= k:
		return n
	}
	// Above size k, each jump multiplies the size by about k/(k-1).
	jumps := float64(k) * math.Log1p(float64(n-k)/float64(k))
	return k + min(n-k, int64(jumps))
}
