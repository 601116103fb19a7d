package solve

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/big"
)

// SizesWonBy returns an iterator over the circle sizes n ≤ maxN for which the given
// seat wins with step k, in increasing order. The whole iteration costs about as much
// as one call to [JosephusBig] for the largest n. SizesWonBy does not modify its
// arguments, and the caller may keep the values that it yields. The iteration stops
// after the first error.
//
// For example, with k = 3, the winners for n = 6, 7, 8 and 9 are seats 1, 4, 7 and 1.
// The winner increases by k with each n until it exceeds n and wraps around. So among
// the sizes 6 to 8, seats 1, 4 and 7 each win once, and no other seat wins. Seat 1 wins
// for n = 1, 4, 6, 9, 31 and so on.
func SizesWonBy(ctx context.Context, k int64, seat, maxN *big.Int) iter.Seq2[*big.Int, error] {
	return func(yield func(*big.Int, error) bool) {
		if seat.Sign() < 1 {
			yield(nil, fmt.Errorf("%w: the seat is %v; it must be at least 1", ErrInvalid, seat))
			return
		}
		sizeSearch{k, new(big.Int).Sub(seat, big.NewInt(1)), maxN, yield}.run(ctx)
	}
}

// SizesWonByLast returns an iterator over the circle sizes n ≤ maxN for which the last
// seat, seat n, wins with step k, in increasing order. For example, with k = 3, these
// are n = 1, 2, 13, 20 and so on.
//
// The whole iteration costs about as much as one call to [JosephusBig] for the largest n. The
// caller may keep the values that it yields. The iteration stops after the first error.
func SizesWonByLast(ctx context.Context, k int64, maxN *big.Int) iter.Seq2[*big.Int, error] {
	return func(yield func(*big.Int, error) bool) { sizeSearch{k, nil, maxN, yield}.run(ctx) }
}

// A sizeSearch follows the winner's [chain] and examines each segment, which is a run
// of sizes between two steps that wrap. The search has three phases: walk, jump and
// jumpBig. The first two report whether the next phase should run.
type sizeSearch struct {
	k     int64
	seat  *big.Int // The 0-based seat, or nil for the last seat.
	maxN  *big.Int
	yield func(*big.Int, error) bool
}

func (s sizeSearch) run(ctx context.Context) {
	maxSmallN := int64(math.MaxInt64) // The largest size for the phases that use uint64.
	if s.maxN.IsInt64() {
		maxSmallN = s.maxN.Int64()
	} else if s.maxN.Sign() < 0 {
		maxSmallN = math.MinInt64
	}
	if err := (Circle{maxSmallN, s.k}).Check(); err != nil {
		s.yield(nil, err)
		return
	}
	seat := uint64(math.MaxUint64) // This value never matches in those phases.
	if s.seat != nil && s.seat.IsUint64() {
		seat = s.seat.Uint64()
	}
	switch c := newChain(1, s.k); {
	case s.k == 1:
		s.searchStep1(ctx)
	case s.walk(ctx, &c, seat, uint64(maxSmallN)) && s.jump(ctx, &c, seat, uint64(maxSmallN)):
		s.jumpBig(ctx, c)
	}
}

// isCancelled reports whether ctx is done, and if so yields its error.
func (s sizeSearch) isCancelled(ctx context.Context) bool {
	err := ctx.Err()
	if err != nil {
		s.yield(nil, err)
	}
	return err != nil
}

// searchStep1 performs the entire search for k = 1, where the last seat always wins.
func (s sizeSearch) searchStep1(ctx context.Context) {
	one := big.NewInt(1)
	n := big.NewInt(1)
	if s.seat != nil {
		n.Add(n, s.seat)
	}
	for n.Cmp(s.maxN) <= 0 && !s.isCancelled(ctx) && s.yield(new(big.Int).Set(n), nil) && s.seat == nil {
		n.Add(n, one)
	}
}

// walk tests each size below k, where every step wraps.
func (s sizeSearch) walk(ctx context.Context, c *chain, seat, maxSmallN uint64) bool {
	for ; c.size < c.k && c.size <= maxSmallN; c.size++ {
		wins := c.seat == seat || s.seat == nil && c.seat == c.size-1
		if c.size%pollInterval == 0 && s.isCancelled(ctx) || wins && !s.yield(new(big.Int).SetUint64(c.size), nil) {
			return false
		}
		c.seat = (c.seat + c.k) % (c.size + 1)
	}
	return c.size <= maxSmallN
}

// jump tests each segment that ends before size maxSmallN.
//
// A segment starts at a seat less than k, which then increases by k freeSteps times. So
// the segment includes a given seat only if it starts at seat mod k, in which case it
// gets there after seat/k steps. It ends at the last seat only if the remainder is 0.
func (s sizeSearch) jump(ctx context.Context, c *chain, seat, maxSmallN uint64) bool {
	kMinus1, steps, start := newDivisor(c.k-1), seat/c.k, seat%c.k
	for !s.isCancelled(ctx) {
		for range pollInterval {
			freeSteps, remainder := kMinus1.divide(c.size - 1 - c.seat)
			if freeSteps >= maxSmallN-c.size {
				return true
			}
			wins := c.seat == start && steps <= freeSteps
			if s.seat == nil {
				wins, steps = remainder == 0, freeSteps
			}
			if wins && !s.yield(new(big.Int).SetUint64(c.size+steps), nil) {
				return false
			}
			c.size, c.seat = c.size+freeSteps+1, kMinus1.value-1-remainder
		}
	}
	return false
}

// jumpBig tests the remaining segments in the same way as jump, using big integers.
func (s sizeSearch) jumpBig(ctx context.Context, c chain) {
	var (
		size, seat                         = new(big.Int).SetUint64(c.size), new(big.Int).SetUint64(c.seat)
		one, kMinus1                       = big.NewInt(1), big.NewInt(s.k - 1)
		steps, start, freeSteps, remainder big.Int
	)
	if s.seat != nil {
		steps.QuoRem(s.seat, big.NewInt(s.k), &start)
	}
	for size.Cmp(s.maxN) <= 0 && !s.isCancelled(ctx) {
		freeSteps.Sub(freeSteps.Sub(size, seat), one).QuoRem(&freeSteps, kMinus1, &remainder)
		wins := seat.Cmp(&start) == 0 && steps.Cmp(&freeSteps) <= 0
		if s.seat == nil {
			wins = remainder.Sign() == 0
			steps.Set(&freeSteps)
		}
		if wins {
			if n := new(big.Int).Add(size, &steps); n.Cmp(s.maxN) > 0 || !s.yield(n, nil) {
				return
			}
		}
		size.Add(size.Add(size, &freeSteps), one)
		seat.Sub(seat.Sub(kMinus1, &remainder), one)
	}
}
