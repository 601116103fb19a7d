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
	reach := int64(math.MaxInt64)
	if n.IsInt64() {
		reach = n.Int64()
	}
	winner, err := Josephus(ctx, reach, k)
	if err != nil {
		return nil, err
	}
	if k == 1 {
		return new(big.Int).Set(n), nil
	}

	// The jumps of chain.jump go on from there, with the seat 1-based.
	var (
		size, seat        = big.NewInt(reach), big.NewInt(winner)
		one, gain         = big.NewInt(1), big.NewInt(k - 1)
		room, next, spare big.Int
	)
	for ctx.Err() == nil {
		next.QuoRem(room.Sub(size, seat), gain, &spare)
		if next.Add(&next, size).Cmp(n) >= 0 {
			steps := size.Sub(n, size)
			return seat.Add(seat, steps.Mul(steps, big.NewInt(k))), nil
		}
		size.Add(&next, one)
		seat.Sub(gain, &spare)
	}
	return nil, ctx.Err()
}
