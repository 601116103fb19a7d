package solve

import (
	"context"
	"fmt"
	"iter"
	"math"
)

// Play returns an iterator over the seats of a circle of n players, in the order in
// which they are eliminated, for a game in which the step can change at each turn. The
// winner comes last. Play calls step once for each turn from 1 to n-1, in order. The
// second argument is the seat that was eliminated at the previous turn, or 0 at turn 1.
//
// A negative step counts in the opposite direction. At turn 1, counting starts at seat
// 1 in either direction. At later turns, it starts at the player next to the one who
// was just eliminated, in the direction of the step. For example, with n = 8 and steps
// that alternate between 3 and -3, the order is 3 8 4 7 5 6 1 2.
//
// Play takes O(log n) time per seat and uses less than n/3 bytes of memory. The
// iteration stops after the first error. The error wraps [ErrInvalid] if a step is 0,
// and [ErrTooLarge] if n exceeds 2^31-1.
func Play(ctx context.Context, n int64, step func(turn, previous int64) int64) iter.Seq2[int64, error] {
	return play(ctx, n, 1, step)
}

// play implements [Play] and [Order]. It calls step for batchSize turns before it finds
// the seats that those turns eliminate. If batchSize is more than 1, step must
// therefore ignore its second argument.
func play(ctx context.Context, n, batchSize int64, step func(turn, previous int64) int64) iter.Seq2[int64, error] {
	if err := (Circle{n, 1}).Check(); err != nil {
		return errorSeq(err)
	}
	if n > math.MaxInt32 {
		return errorSeq(fmt.Errorf("%w: cannot simulate a circle of more than 2^31-1 players", ErrTooLarge))
	}
	return func(yield func(int64, error) bool) {
		remaining, buffer := newSeatSet(int(n)), make([]descent, min(batchSize, n))
		// Invariant: rank is the number of remaining seats that come before the
		// successor of the seat that was eliminated last.
		var rank, previous int64
		for turn, size := int64(1), n; size > 0; {
			descents := buffer[:min(batchSize, size)]
			for i := range descents {
				k := int64(1)
				if size > 1 {
					k = step(turn, previous)
				}
				if k == 0 || i == 0 {
					if err := checkStep(ctx, turn, k); err != nil {
						yield(0, err)
						return
					}
				}
				rank += offset(turn, k, size)
				if rank >= size {
					rank -= size
				}
				descents[i], turn, size = descent{node: 1, rank: int32(rank)}, turn+1, size-1
			}
			remaining.remove(descents)
			for _, d := range descents {
				previous = int64(d.node) + 1
				if !yield(previous, nil) {
					return
				}
			}
		}
	}
}

// Survivor returns the winning seat of a circle of n players, for a game in which the
// step depends only on the turn. A negative step counts in the opposite direction, and
// a step of 0 is an error. The result is the last seat that [Play] would yield, but
// Survivor takes only O(n) time and constant memory. It calls step in reverse order,
// from turn n-1 down to turn 1.
func Survivor(ctx context.Context, n int64, step func(turn int64) int64) (int64, error) {
	if err := (Circle{n, 1}).Check(); err != nil {
		return 0, err
	}
	// Invariant: at the start of turn+1, the winner is seat places after the successor
	// of the player who was just eliminated. Putting that player back moves the origin
	// to where the previous count started. Both terms are less than size < 2^63, so
	// their sum cannot overflow.
	var seat uint64
	for turn := n - 1; turn > 0; turn-- {
		k, size := step(turn), n-turn+1
		if k == 0 || turn%pollInterval == 0 {
			if err := checkStep(ctx, turn, k); err != nil {
				return 0, err
			}
		}
		seat += uint64(offset(turn, k, size)) + 1
		if seat >= uint64(size) {
			seat -= uint64(size)
		}
	}
	return int64(seat) + 1, ctx.Err()
}

func checkStep(ctx context.Context, turn, k int64) error {
	if k == 0 {
		return fmt.Errorf("%w: the step at turn %d is 0", ErrInvalid, turn)
	}
	return ctx.Err()
}

// offset returns the 0-based position at which a step of k ends, in a circle of the
// given size. Position 0 is the successor of the player who was eliminated last.
func offset(turn, k, size int64) int64 {
	switch {
	case k > 0:
		k--
	// No one has been eliminated yet, so a backward count also starts at position 0.
	case turn == 1:
		k++
	}
	if k >= size || k < -size {
		k %= size
	}
	if k < 0 {
		k += size
	}
	return k
}
