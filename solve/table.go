package solve

import (
	"context"
	"fmt"
	"iter"
)

// A Range is the set of integers between From and To, inclusive.
type Range struct {
	From, To int64
}

// Check returns an error wrapping [ErrInvalid] unless 1 ≤ From ≤ To.
func (r Range) Check() error {
	if r.From < 1 || r.From > r.To {
		return fmt.Errorf("%w: the range %v must have 1 <= From <= To", ErrInvalid, r)
	}
	return nil
}

// Len returns the number of integers in the range. The range must pass [Range.Check].
func (r Range) Len() int64 {
	return r.To - r.From + 1
}

// String formats the range as From..To, for example "1..500".
func (r Range) String() string {
	return fmt.Sprintf("%d..%d", r.From, r.To)
}

// A Cell is a circle and its winner, as yielded by [JosephusTable].
type Cell struct {
	Circle       // The number of players, N, and the step, K.
	Winner int64 // The winner's seat, from 1 to N.
}

// JosephusTable returns an iterator over the winners of all the circles whose N and K
// are in the given ranges, sorted by N and then by K. The smallest N costs one call to
// [Josephus] for each K, and every later cell costs one step. It uses 8 bytes of memory
// for each K. The iteration stops after the first error.
func JosephusTable(ctx context.Context, n, k Range) iter.Seq2[Cell, error] {
	return func(yield func(Cell, error) bool) {
		winners, err := firstRow(ctx, n, k)
		for size := n.From; err == nil; size++ {
			for i, winner := range winners {
				step := k.From + int64(i)
				if !yield(Cell{Circle{size, step}, winner}, nil) {
					return
				}
				winners[i] = int64((uint64(winner-1)+uint64(step))%(uint64(size)+1) + 1)
			}
			if size == n.To {
				return
			}
			err = ctx.Err()
		}
		yield(Cell{}, err)
	}
}

// firstRow returns the winner of a circle of n.From players for each step in k.
func firstRow(ctx context.Context, n, k Range) ([]int64, error) {
	if err := n.Check(); err != nil {
		return nil, err
	}
	if err := k.Check(); err != nil {
		return nil, err
	}
	var winners []int64
	for done := int64(0); done < k.Len(); done += lanes {
		var chains [lanes]chain
		width := min(lanes, k.Len()-done)
		for i := range width {
			chains[i] = newChain(1, k.From+done+i)
			if _, err := chains[i].seatIn(ctx, min(n.From, k.From+done+i)); err != nil {
				return nil, err
			}
		}
		canJump := width == lanes && chains[0].k > 1 && chains[lanes-1].k < uint64(n.From)
		for canJump && ctx.Err() == nil {
			canJump = !jumpInterleaved(&chains, uint64(n.From))
		}
		for i := range width {
			winner, err := chains[i].seatIn(ctx, n.From)
			if err != nil {
				return nil, err
			}
			winners = append(winners, winner)
		}
	}
	return winners, nil
}

// JosephusTableSteps estimates the number of steps that [JosephusTable] takes for the
// given ranges. A step takes a few nanoseconds.
func JosephusTableSteps(n, k Range) float64 {
	firstRow := sumOver(k, func(k int64) float64 { return float64(JosephusSteps(n.From, k)) })
	return firstRow + float64(n.Len())*float64(k.Len())
}

// sumOver estimates the sum of a smooth function over a range by sampling at most 1,000
// of its values.
func sumOver(r Range, f func(int64) float64) (sum float64) {
	spacing := (r.Len()-1)/1000 + 1
	for remaining := r.Len(); remaining > 0; remaining -= spacing {
		width := min(spacing, remaining)
		sum += float64(width) * f(r.To-remaining+1+width/2)
	}
	return sum
}
