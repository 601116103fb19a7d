package game

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/winners/winners/solve"
)

// An NSearch asks for the circles that a seat wins.
type NSearch struct {
	K    int64
	Seat *big.Int // Nil for the last.
	Most *big.Int // The largest n.
}

// SizesCost returns what [Josephus.Sizes] takes.
func (g *Josephus) SizesCost(s NSearch) Cost {
	largest := Circle{Circle: solve.Circle{N: s.Most.Int64(), K: s.K}}.Alone()
	if !s.Most.IsInt64() {
		largest.Huge = s.Most
	}
	cost := g.WinnersCost(largest)
	if s.K == 1 && s.Seat == nil { // It wins every circle.
		cost[Rows], _ = s.Most.Float64()
	}
	return cost
}

// Sizes yields the circles that a seat wins, in order, or an error if there are none.
func (g *Josephus) Sizes(ctx context.Context, s NSearch) iter.Seq2[HugeWinner, error] {
	shift := big.NewInt(1 - g.Lowest) // From the user's seats to those of the standard game.
	sizes := solve.SizesWonByLast(ctx, s.K, s.Most)
	if s.Seat != nil {
		sizes = solve.SizesWonBy(ctx, s.K, new(big.Int).Add(s.Seat, shift), s.Most)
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
			yield(HugeWinner{}, fmt.Errorf("seat %v does not win for any n up to %v", s.Seat, s.Most))
		}
	}
}
