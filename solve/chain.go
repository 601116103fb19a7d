package solve

import (
	"context"
	"math/bits"
)

// A chain follows one player backwards through the game, into larger and larger
// circles. Putting back the player who was eliminated last moves the start of the count
// k seats back. So a player at a 0-based seat in a circle of a given size was at
//
//	(seat + k) mod (size + 1)
//
// one turn earlier. A chain evaluates this recurrence, skipping steps where it can. A
// step is said to wrap if seat + k exceeds size, so that the mod has an effect.
//
// Invariant: seat < size < 2^63 and k < 2^63, so the sum of any two fits in a uint64.
type chain struct {
	k, size, seat uint64
}

// newChain returns a chain for the player who is eliminated next from a circle of the
// given size. If size is 1, that player is the winner.
func newChain(size, k int64) chain {
	return chain{k: uint64(k), size: uint64(size), seat: uint64((k - 1) % size)}
}

// seatIn grows the circle to n players and returns the player's 1-based seat in it. n
// must be at least the current size.
func (c *chain) seatIn(ctx context.Context, n int64) (int64, error) {
	target := uint64(n)
	for ctx.Err() == nil {
		switch {
		case c.size == target:
			return int64(c.seat) + 1, nil
		case c.k == 1:
			c.growWithoutWrap(target)
		case c.size < c.k:
			c.walk(min(target, c.k, c.size+pollInterval))
		case !c.jumpByDigits(target):
			c.jump(target)
		}
	}
	return 0, ctx.Err()
}

// growWithoutWrap grows the circle to size target. None of the steps may wrap.
func (c *chain) growWithoutWrap(target uint64) {
	c.seat += (target - c.size) * c.k
	c.size = target
}

// walk grows the circle to size target ≤ k, one step at a time. Every step wraps at
// these sizes, so none can be skipped, but most do not need a division.
//
// For example, with k = 100, k/size is 3 for all sizes from 26 to 33. The remainders are 22,
// 19, 16 and so on: each additional player reduces the remainder by the quotient.
func (c *chain) walk(target uint64) {
	k, seat := c.k, c.seat
	for size := c.size + 1; size <= target; size++ {
		quotient, remainder := k/size, k%size
		// The next size has a different quotient, as is always the case below √k.
		if remainder < quotient {
			seat = addMod(seat, remainder, size-remainder)
			continue
		}
		last := min(k/quotient, target)
		seat = walkRun(seat, remainder, size-remainder, quotient, quotient+1, remainder-(last-size)*quotient)
		size = last
	}
	c.size, c.seat = target, seat
}

// walkRun takes one step for each size in a run of sizes that have the same quotient
// k/size, and returns the resulting seat. The last step is the one whose remainder is
// lastRemainder. gapIncrease must be quotient+1. It is a parameter because the compiler
// would otherwise use two additions for it.
//
// Invariant: k = quotient*size + remainder, and size = remainder + gap, so no value
// exceeds k < 2^63. The loop is unrolled once, because its speed would otherwise depend
// on the alignment of its code in memory.
//
//go:noinline
func walkRun(seat, remainder, gap, quotient, gapIncrease, lastRemainder uint64) uint64 {
	for {
		seat = addMod(seat, remainder, gap)
		if remainder == lastRemainder {
			return seat
		}
		remainder -= quotient
		gap += gapIncrease

		seat = addMod(seat, remainder, gap)
		if remainder == lastRemainder {
			return seat
		}
		remainder -= quotient
		gap += gapIncrease
	}
}

// addMod returns (seat + ahead) mod size, where size = ahead + behind and seat < size.
// Both candidate results can be computed in parallel with the comparison, which matters
// because each step depends on the previous one.
func addMod(seat, ahead, behind uint64) uint64 {
	next := seat + ahead
	if seat >= behind {
		next = seat - behind
	}
	return next
}

// jump grows a circle of size ≥ k ≥ 2 towards size target. It makes at most
// pollInterval jumps, each of which covers all the steps up to and including the next
// one that wraps.
//
// Each step adds k to the seat and 1 to the size, so the number of seats after the
// player, size-1-seat, decreases by k-1. The step that would make this number negative
// wraps exactly once, and the amount by which it overshoots gives the new seat.
func (c *chain) jump(target uint64) {
	size, seat := c.size, c.seat
	kMinus1 := newDivisor(c.k - 1)
	for range pollInterval {
		freeSteps, remainder := kMinus1.divide(size - 1 - seat)
		if freeSteps >= target-size {
			c.size, c.seat = size, seat
			c.growWithoutWrap(target)
			return
		}
		size += freeSteps + 1
		seat = kMinus1.value - 1 - remainder
	}
	c.size, c.seat = size, seat
}

// lanes is the number of chains that jumpInterleaved advances at once. Each jump
// depends on the previous one in its chain, and the processor can execute about three
// independent jumps during that latency.
const lanes = 4

// jumpInterleaved advances several chains towards size target, interleaving their jumps
// (see [chain.jump]). Each chain must have size ≥ k ≥ 2, and the chains must be in
// increasing order of k. It returns true as soon as another jump could take a chain
// beyond target, or false after pollInterval jumps of each chain. The lanes are
// separate variables so that they stay in registers.
func jumpInterleaved(chains *[lanes]chain, target uint64) (isNear bool) {
	var divisors [lanes]divisor
	for i, c := range chains {
		divisors[i] = newDivisor(c.k - 1)
	}
	near := target - target/divisors[0].value // A jump adds at most size/(k-1) + 1.
	a, b, c, d := chains[0], chains[1], chains[2], chains[3]
	for remaining := pollInterval; remaining > 0; remaining-- {
		if isNear = a.size >= near || b.size >= near || c.size >= near || d.size >= near; isNear {
			break
		}
		a, b, c, d = a.afterJump(divisors[0]), b.afterJump(divisors[1]), c.afterJump(divisors[2]), d.afterJump(divisors[3])
	}
	*chains = [lanes]chain{a, b, c, d}
	return isNear
}

// afterJump returns the chain after one jump.
func (c chain) afterJump(kMinus1 divisor) chain {
	freeSteps, remainder := kMinus1.divide(c.size - 1 - c.seat)
	return chain{c.k, c.size + freeSteps + 1, kMinus1.value - 1 - remainder}
}

// A divisor divides by a fixed value by multiplying by its reciprocal. Division
// dominates the cost of a jump, and two multiplications are faster.
type divisor struct {
	value, reciprocal uint64
}

func newDivisor(value uint64) divisor {
	return divisor{value, ^uint64(0) / value}
}

// divide returns the quotient and remainder of x, which must be less than 2^63. The
// reciprocal is within 1 of 2^64/value, so the product underestimates the true quotient
// by at most x/2^64 < 1, and one correction is enough.
func (d divisor) divide(x uint64) (quotient, remainder uint64) {
	quotient, _ = bits.Mul64(x, d.reciprocal)
	remainder = x - quotient*d.value
	if remainder >= d.value {
		return quotient + 1, remainder - d.value
	}
	return quotient, remainder
}
