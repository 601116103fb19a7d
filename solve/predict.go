package solve

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// Totals holds the sums of the scores that the first and second players collect in a
// game of Predict the Winner.
type Totals struct {
	First, Second int64
}

// Margin returns the first player's total minus the second's.
func (t Totals) Margin() int64 {
	return t.First - t.Second
}

// FirstWins reports whether the first player wins. A tie counts as a win.
func (t Totals) FirstWins() bool {
	return t.First >= t.Second
}

// CheckScores returns an error wrapping [ErrInvalid] if scores is empty, or
// [ErrTooLarge] if the sum of the absolute values of the scores exceeds
// [math.MaxInt64]. If the scores pass this check, no total or margin can overflow.
func CheckScores(scores []int64) error {
	if len(scores) == 0 {
		return fmt.Errorf("%w: the array has no scores", ErrInvalid)
	}
	// sum is less than 2^63 before each addition and each term is at most 2^63, so it
	// cannot overflow.
	var sum uint64
	for _, score := range scores {
		sum += uint64(max(score, -score))
		if sum > math.MaxInt64 {
			return fmt.Errorf("%w: the sum of the absolute values of the scores exceeds 2^63-1", ErrTooLarge)
		}
	}
	return nil
}

// Predict returns the totals that the two players collect from scores if both play
// optimally. It takes O(n) time and memory. The scores must pass [CheckScores], and are
// not modified.
//
// For example, with the scores [1, 5, 2], the first player takes either end, the second
// player takes the 5, and the totals are 3 and 5.
func Predict(ctx context.Context, scores []int64) (Totals, error) {
	v, err := fuse(ctx, scores, nil)
	if err != nil {
		return Totals{}, err
	}
	var sum, margin int64
	for _, score := range scores {
		sum += score
	}
	for sign := int64(1); len(v.values) > 0; sign = -sign {
		value, _ := v.take()
		margin += sign * value
	}
	// Compute (sum + margin) / 2 without overflow. sum and margin have the same parity.
	first := sum>>1 + margin>>1 + sum&1
	return Totals{First: first, Second: sum - first}, nil
}

// Moves returns a sequence of moves for Predict the Winner in which every move is
// optimal. The result has one letter per score: L if the player takes the left end, or
// R for the right end. It takes O(n) time and memory. The scores must pass
// [CheckScores], and are not modified.
func Moves(ctx context.Context, scores []int64) (string, error) {
	v, err := fuse(ctx, scores, make([]int, 0, len(scores)))
	if err != nil {
		return "", err
	}
	moves := make([]byte, 0, len(scores))
	for widths := v.widths; len(widths) > 0; {
		var width int
		_, end := v.take()
		if end == 'L' {
			width, widths = widths[0], widths[1:]
		} else {
			width, widths = widths[len(widths)-1], widths[:len(widths)-1]
		}
		moves = append(moves, slices.Repeat([]byte{end}, width)...)
	}
	return string(moves), nil
}

// A valley is an array whose values first decrease and then increase. Its largest value
// is always at one end, so the greedy move is optimal.
type valley struct {
	values []int64
	widths []int // The number of scores fused into each value, or nil if not needed.
}

// fuse reduces the scores to a valley with the same margin, using the method in Tomasz
// Idziaszek's "An Optimal Algorithm for Calculating the Profit in the Coins in a Row
// Game". To have the widths recorded, pass an empty, non-nil slice.
//
// Consider three adjacent scores x, m, y with m ≥ x and m ≥ y. A player who takes x or
// y lets the opponent take m, and then takes the third, so the three are equivalent to
// the single score x - m + y. Every value is a signed sum of distinct scores, so it
// cannot overflow.
func fuse(ctx context.Context, scores []int64, widths []int) (valley, error) {
	if err := CheckScores(scores); err != nil {
		return valley{}, err
	}
	values := make([]int64, 0, len(scores))
	for block := range slices.Chunk(scores, pollInterval) {
		if err := ctx.Err(); err != nil {
			return valley{}, err
		}
		for _, y := range block {
			top, width := len(values), 1
			for ; top >= 2 && values[top-1] >= max(values[top-2], y); top -= 2 {
				y += values[top-2] - values[top-1]
				if widths != nil {
					width += widths[top-2] + widths[top-1]
				}
			}
			values = append(values[:top], y)
			if widths != nil {
				widths = append(widths[:top], width)
			}
		}
	}
	return valley{values, widths}, nil
}

// take removes the larger end of the valley, and returns its value and 'L' or 'R'.
func (v *valley) take() (value int64, end byte) {
	last := len(v.values) - 1
	if v.values[0] >= v.values[last] {
		value, v.values = v.values[0], v.values[1:]
		return value, 'L'
	}
	value, v.values = v.values[last], v.values[:last]
	return value, 'R'
}
