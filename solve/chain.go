package solve

import (
	"context"
	"math/bits"
)

// A chain follows one player backwards through the game, into ever larger
// circles. Putting back the player who left last moves the start of the count
// k seats back, so a player at a 0-based seat in a circle of some size was at
//
//	(seat + k) mod (size + 1)
//
// one turn earlier. A chain computes that recurrence without taking each step.
//
// Always seat < size < 2^63 and k < 2^63, so the sum of any two fits a uint64.
type chain struct {
	k, size, seat uint64
}

// newChain starts at the player who leaves next from a circle of the given
// size. With size 1, that is the winner.
func newChain(size, k int64) chain {
	return chain{k: uint64(k), size: uint64(size), seat: uint64((k - 1) % size)}
}

// seatIn grows the circle to n players, no fewer than it has, and returns the
// player's 1-based seat there.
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

// growWithoutWrap grows the circle to size target, when no step on the way wraps.
func (c *chain) growWithoutWrap(target uint64) {
	c.seat += (target - c.size) * c.k
	c.size = target
}

// walk grows the circle to size target ≤ k, a step at a time. Every step
// wraps here, so there is nothing to jump over, but most need no division.
//
// With k = 100, the sizes 26 to 33 all go into k three times. They leave 22, 19,
// 16 and so on: one more player takes the quotient from the remainder.
func (c *chain) walk(target uint64) {
	k, seat := c.k, c.seat
	for size := c.size + 1; size <= target; size++ {
		quotient, remainder := k/size, k%size
		if remainder < quotient { // The quotient changes at once, as it does at every size below √k.
			seat = addMod(seat, remainder, size-remainder)
			continue
		}
		last := min(k/quotient, target)
		seat = walkRun(seat, remainder, size-remainder, quotient, quotient+1, remainder-(last-size)*quotient)
		size = last
	}
	c.size, c.seat = target, seat
}

// walkRun returns the seat after a step at each size that has one quotient, laps. The steps end with the
// remainder lastRemainder. rise is laps+1, which the compiler would otherwise add in two parts.
//
// Invariant: k = laps*size + rest, and size = rest + gap, so nothing passes k < 2^63. The step is written
// twice, or the loop's speed would depend on where its code falls in memory.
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

// addMod returns the seat that is some seats ahead in a circle, and so the rest of them behind.
// Neither sum waits for the test, which matters when each step waits for the one before.
func addMod(seat, ahead, behind uint64) uint64 {
	next := seat + ahead
	if seat >= behind {
		next = seat - behind
	}
	return next
}

// jump grows a circle of size ≥ k ≥ 2 towards size target, by at most stride
// jumps.
//
// Each step adds k to the seat and 1 to the size, so the room ahead of the
// player, size-1-seat, shrinks by k-1. The step that overdraws the room wraps,
// once, and the overdraft is the new seat.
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

// lanes is how many chains jump together. A jump waits for the one before it, and leaves the
// processor room for about three others meanwhile.
const lanes = 4

// jumpInterleaved makes the jumps of [chain.jump] in several chains at once, each of size ≥ k ≥ 2 and
// in rising order of k. It stops, and reports so, before any could pass size target; or else after
// stride of each. The lanes are written out so that they stay in registers.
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

// afterJump returns the chain after one jump, where gain is k-1.
func (c chain) afterJump(kMinus1 divisor) chain {
	freeSteps, remainder := kMinus1.divide(c.size - 1 - c.seat)
	return chain{c.k, c.size + freeSteps + 1, kMinus1.value - 1 - remainder}
}

// A divisor divides by a fixed value through its reciprocal. Division is the
// whole cost of a jump, and two multiplications are quicker.
type divisor struct {
	value, reciprocal uint64
}

func newDivisor(value uint64) divisor {
	return divisor{value, ^uint64(0) / value}
}

// divide returns the quotient and remainder of x < 2^63. The reciprocal is
// within 1 of 2^64/value, so the product is under the true quotient by at most
// x/2^64 < 1, and one correction is enough.
func (d divisor) divide(x uint64) (quotient, remainder uint64) {
	quotient, _ = bits.Mul64(x, d.reciprocal)
	remainder = x - quotient*d.value
	if remainder >= d.value {
		return quotient + 1, remainder - d.value
	}
	return quotient, remainder
}
