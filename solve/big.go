package solve

import (
	"context"
	"fmt"
	"math"
	"math/big"
)

// JosephusBig returns the winning seat, from 1 to n, of a circle in which every k-th
// player is eliminated. The number of players, n, can be arbitrarily large. It takes
// O(k log n) steps, and uses big integers only for circle sizes above 2^63-1. It does
// not modify n.
func JosephusBig(ctx context.Context, n *big.Int, k int64) (*big.Int, error) {
	if n.Sign() < 1 {
		return nil, fmt.Errorf("%w: n is %v; it must be at least 1", ErrInvalid, n)
	}
	smallN := int64(math.MaxInt64)
	if n.IsInt64() {
		smallN = n.Int64()
	}
	winner, err := Josephus(ctx, smallN, k)
	if err != nil {
		return nil, err
	}
	if k == 1 {
		return new(big.Int).Set(n), nil
	}

	// Continue from size smallN with the same jumps as chain.jump, using big integers.
	// Here the seat is 1-based.
	var (
		size, seat                = big.NewInt(smallN), big.NewInt(winner)
		one, kMinus1              = big.NewInt(1), big.NewInt(k - 1)
		distance, next, remainder big.Int
	)
	for ctx.Err() == nil {
		next.QuoRem(distance.Sub(size, seat), kMinus1, &remainder)
		if next.Add(&next, size).Cmp(n) >= 0 {
			steps := size.Sub(n, size)
			return seat.Add(seat, steps.Mul(steps, big.NewInt(k))), nil
		}
		size.Add(&next, one)
		seat.Sub(kMinus1, &remainder)
	}
	return nil, ctx.Err()
}
