package solve

import (
	"context"
	"fmt"
	"iter"
	"math"
)

// Order returns an iterator over the seats of a circle of n players with step k, in the
// order in which they are eliminated. The winner comes last. It takes O(log n) time per
// seat and uses less than n/3 bytes of memory.
//
// The iteration stops after the first error. The error wraps [ErrTooLarge] if n exceeds 2^31-1.
func Order(ctx context.Context, n, k int64) iter.Seq2[int64, error] {
	if err := (Circle{n, k}).Check(); err != nil {
		return errorSeq(err)
	}
	return play(ctx, n, turnsPerBatch, func(_, _ int64) int64 { return k })
}

// errorSeq returns an iterator that yields only err.
func errorSeq(err error) iter.Seq2[int64, error] {
	return func(yield func(int64, error) bool) { yield(0, err) }
}

// SeatAt returns the seat that is eliminated at the given turn, in a circle of n players with
// step k. Turns are numbered from 1 to n, and turn n gives the winner. It uses constant memory
// and takes about JosephusSteps(n, k) - JosephusSteps(n-turn, k) steps.
func SeatAt(ctx context.Context, n, k, turn int64) (int64, error) {
	if err := checkWithin(n, k, "turn", turn); err != nil {
		return 0, err
	}
	c := newChain(n-turn+1, k)
	return c.seatIn(ctx, n)
}

// TurnOf returns the turn at which the given seat is eliminated, in a circle of n
// players with step k. It returns n for the winner. It is the inverse of [SeatAt], uses
// constant memory, and takes at most about JosephusSteps(n, k) steps.
func TurnOf(ctx context.Context, n, k, seat int64) (int64, error) {
	return TurnOfWithin(ctx, n, k, seat, math.MaxInt64)
}

// TurnOfWithin returns the turn at which the given seat is eliminated, in a circle of n
// players with step k. If that takes more than maxSteps steps to compute, it returns an
// error wrapping [ErrTooLarge]. A limit is more useful here than an estimate: a seat
// that is eliminated early takes only a few steps, but this cannot be known in advance.
func TurnOfWithin(ctx context.Context, n, k, seat, maxSteps int64) (int64, error) {
	if err := checkWithin(n, k, "seat", seat); err != nil {
		return 0, err
	}
	// Invariant: size players remain, and the given seat is at position place, where
	// the next count starts at position 1.
	size, place := n, seat
	for steps := int64(0); ctx.Err() == nil; steps++ {
		if steps >= maxSteps {
			return 0, fmt.Errorf("%w: the seat has not been eliminated after %d turns", ErrTooLarge, n-size)
		}
		// Each iteration eliminates every k-th player in one pass around the circle. If there
		// are fewer than k players, it eliminates only the one at position k mod size.
		gap := k
		if size < k {
			gap = (k-1)%size + 1
		}
		eliminated := max(size/k, 1)
		last := eliminated * gap // The next count starts after this position.
		switch {
		case place > last:
			place -= last
		case place%gap == 0:
			return n - size + place/gap, nil
		default:
			place += size - last - place/gap
		}
		size -= eliminated
	}
	return 0, ctx.Err()
}

// checkWithin returns an error unless n and k are valid and value is between 1 and n.
// The error refers to value by name, which is "seat" or "turn".
func checkWithin(n, k int64, name string, value int64) error {
	if err := (Circle{n, k}).Check(); err != nil {
		return err
	}
	if value < 1 || value > n {
		return fmt.Errorf("%w: %s %d is outside 1..%d", ErrInvalid, name, value, n)
	}
	return nil
}
