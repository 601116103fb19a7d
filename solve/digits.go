package solve

import "math/bits"

// A jump divides the room ahead of the player by k-1. With the size written in
// base k-1, that is no work at all: the quotient is the size without its last
// digit. If the seat is below the base, as it is after any jump, then a jump
//
//   - takes the last digit from the seat, borrowing if it must; and
//   - adds the other digits, and the borrow, to the size.
//
// With k = 11 the base is 10. From seat 1 of 234, the seat becomes 1-4+10 = 7,
// and the size 234+23+1 = 258. Then come seat 9 of 284, and seat 5 of 312.

// minDigitJumps is the number of jumps that repays the divisions which start a leap.
const minDigitJumps = 32

// jumpByDigits makes the jumps of [chain.jump] in a circle of size ≥ k ≥ 2, for as long
// as the size's top digit surely stays, and at most stride. It reports false, and
// makes none, if that digit changes too often or size target is near.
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

// digits are a size of (top*base + middle)*base + low.
type digits struct{ top, middle, low uint64 }

// afterJumps returns the size and the seat after some jumps, before each of which middle must be below base.
//
// Invariant: seat < base, and low ≤ base. A low of base acts as a low of 0 and one more in middle, since
// it leaves the seat and always borrows. So the carry need not wait for the borrow. No sum reaches 2*base < 2^64.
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

// isBelow returns 1 if a < b, and otherwise 0. With addWithCarry, it stays in the processor's carry flag.
func isBelow(a, b uint64) uint64 {
	_, borrow := bits.Sub64(a, b, 0)
	return borrow
}

func addWithCarry(a, b, carry uint64) uint64 {
	sum, _ := bits.Add64(a, b, carry)
	return sum
}
