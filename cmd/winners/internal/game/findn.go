package game

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/winners/winners/solve"
)

// An NSearch describes a search for the circle sizes at which a seat wins.
type NSearch struct {
	K    int64
	Seat *big.Int // Nil means the last seat of each circle.
	MaxN *big.Int // The largest size to try.
}

// FindNCost returns the cost of [Josephus.FindN].
func (g *Josephus) FindNCost(s NSearch) Cost {
	largest := Circle{Circle: solve.Circle{N: s.MaxN.Int64(), K: s.K}}.AsRange()
	if !s.MaxN.IsInt64() {
		largest.Huge = s.MaxN
	}
	cost := g.WinnersCost(largest)
	if s.K == 1 && s.Seat == nil { // With k = 1, the last seat wins every circle.
		cost[Rows], _ = s.MaxN.Float64()
	}
	return cost
}

// FindN yields the circles that the seat wins, in increasing order of size. If
// there are none, it yields an error.
func (g *Josephus) FindN(ctx context.Context, s NSearch) iter.Seq2[HugeWinner, error] {
	shift := big.NewInt(1 - g.FirstSeat) // Converts the user's seat numbers to standard ones.
	sizes := solve.SizesWonByLast(ctx, s.K, s.MaxN)
	if s.Seat != nil {
		sizes = solve.SizesWonBy(ctx, s.K, new(big.Int).Add(s.Seat, shift), s.MaxN)
	}
	return func(yield func(HugeWinner, error) bool) {
		found := false
		for n, err := range sizes {
			seat := s.Seat
			if seat == nil && err == nil {
				seat = new(big.Int).Sub(n, shift)
			}
			found = true
			if !yield(HugeWinner{N: n, K: s.K, Seat: seat}, err) {
				return
			}
		}
		if !found {
			yield(HugeWinner{}, fmt.Errorf("seat %v does not win for any n up to %v", s.Seat, s.MaxN))
		}
	}
}
