package solve

import "math/bits"

// This file implements jumps that need no division.
//
// A jump divides the number of seats after the player by k-1. If the size is written in
// base k-1, that division is trivial: the quotient is the size without its last digit.
// Provided that the seat is less than the base, as it is after any jump, a jump
//
//   - subtracts the last digit from the seat, borrowing if necessary; and
//   - adds the number formed by the other digits, plus the borrow, to the size.
//
// For example, with k = 11 the base is 10. Starting from seat 1 in a circle of 234, the
// seat becomes 1-4+10 = 7 and the size becomes 234+23+1 = 258. The next two jumps give
// seat 9 of 284 and seat 5 of 312.

// minDigitJumps is the number of jumps needed to make up for the divisions that split
// the size into digits.
const minDigitJumps = 32

// jumpByDigits grows a circle of size ≥ k ≥ 2 towards size target, with the same
// results as [chain.jump]. It continues for as long as the top digit of the size is
// certain not to change, up to pollInterval jumps. It does nothing and returns false if
// that digit changes too often or if target is too close.
func (c *chain) jumpByDigits(target uint64) bool {
	base := c.k - 1
	if base < minDigitJumps {
		return false
	}
	toTarget := (target - c.size) / (target/base + 1) // A jump adds at most size/base + 1.
	if toTarget < minDigitJumps || c.size/base/base >= base/minDigitJumps {
		return false
	}
	if c.seat >= base {
		*c = c.afterJump(newDivisor(base))
		return true
	}
	high := c.size / base
	d := digits{top: high / base, middle: high % base, low: c.size % base}
	beforeCarry := (base-1-d.middle)/(d.top+1) + 1 // A jump adds at most top+1 to middle.
	d, c.seat = d.afterJumps(base, c.seat, min(toTarget, beforeCarry, pollInterval))
	c.size = (d.top*base+d.middle)*base + d.low
	return true
}

// digits represents the size (top*base + middle)*base + low.
type digits struct{ top, middle, low uint64 }

// afterJumps returns the size and the seat after the given number of jumps. The caller
// must ensure that middle is less than base before each of them.
//
// Invariant: seat < base and low ≤ base. A low digit equal to base has the same effect
// as a low digit of 0 with middle one higher, because it leaves the seat unchanged and
// always borrows. The carry can therefore be computed without waiting for the borrow.
// Every sum is less than 2*base < 2^64.
func (d digits) afterJumps(base, seat, jumps uint64) (digits, uint64) {
	for ; jumps > 0; jumps-- {
		sum := d.low + d.middle
		low := sum
		if sum >= base {
			low -= base
		}
		d.middle = addWithCarry(d.middle, d.top, isBelow(base-1, sum))
		nextSeat := seat - d.low
		if seat < d.low {
			nextSeat += base
		}
		d.low = addWithCarry(low, 0, isBelow(seat, d.low))
		seat = nextSeat
	}
	return d, seat
}

// isBelow returns 1 if a < b, and 0 otherwise. When the result is passed to
// addWithCarry, the compiler keeps it in the processor's carry flag.
func isBelow(a, b uint64) uint64 {
	_, borrow := bits.Sub64(a, b, 0)
	return borrow
}

func addWithCarry(a, b, carry uint64) uint64 {
	sum, _ := bits.Add64(a, b, carry)
	return sum
}
