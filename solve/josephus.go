package solve

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
)

// A Circle is one Josephus question: N players, of whom every K-th leaves.
type Circle struct {
	N, K int64
}

// Check returns [ErrInvalid] unless N and K are at least 1.
func (c Circle) Check() error {
	if c.N < 1 || c.K < 1 {
		return fmt.Errorf("%w: n is %d and k is %d; both must be at least 1", ErrInvalid, c.N, c.K)
	}
	return nil
}

// Josephus returns the winning seat, from 1 to n, in O(min(n, k log n)) time
// and constant memory.
//
// With n = 5 and k = 2, seats 2, 4, 1 and 5 leave, and seat 3 wins.
func Josephus(ctx context.Context, n, k int64) (int64, error) {
	return SeatAt(ctx, n, k, n)
}

// A Chain finds winners one after another, and takes up each where the one before
// left off if it can: when the circle has the same K, and is no smaller. Such a run
// of circles costs about as much as the last of them alone.
//
// The zero Chain is ready to use. It is not safe for concurrent use.
type Chain struct {
	last chain
}

// Winner returns what [Josephus] does.
func (c *Chain) Winner(ctx context.Context, circle Circle) (int64, error) {
	if err := circle.Check(); err != nil {
		return 0, err
	}
	if c.last.k != uint64(circle.K) || c.last.size > uint64(circle.N) {
		c.last = newChain(1, circle.K)
	}
	return c.last.seatIn(ctx, circle.N)
}

// JosephusMany returns the winner of each circle. Circles that share a K cost
// together about as much as the largest of them alone.
//
// If ctx ends first, JosephusMany returns its error along with the winners
// found so far; the others are 0.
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

// JosephusSteps estimates the steps, of a few nanoseconds each, that
// [Josephus] takes. The estimate is at most n, and 0 for an invalid circle.
func JosephusSteps(n, k int64) int64 {
	switch {
	case n < 1 || k < 1:
		return 0
	case k == 1:
		return 1
	case n <= k:
		return n
	}
	// Past size k, each jump multiplies the size by about k/(k-1).
	jumps := float64(k) * math.Log1p(float64(n-k)/float64(k))
	return k + min(n-k, int64(jumps))
}
