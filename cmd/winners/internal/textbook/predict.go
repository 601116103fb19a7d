package textbook

import (
	"context"
	"slices"

	"github.com/winners/winners/solve"
)

// Each algorithm computes the margin, which is the total of the player who
// moves next minus the opponent's total. The value of a move is the score that
// it takes, minus the opponent's margin on the remaining scores.

// Recursive solves Predict the Winner by trying both ends at every move, in
// O(2^n) time.
func Recursive(ctx context.Context, scores []int64) (solve.Totals, error) {
	const minCheckedLength = 16 // Checking ctx for shorter arrays would cost too much.
	var margin func(scores []int64) int64
	margin = func(scores []int64) int64 {
		if len(scores) == 0 || len(scores) >= minCheckedLength && ctx.Err() != nil {
			return 0
		}
		last := len(scores) - 1
		return max(scores[0]-margin(scores[1:]), scores[last]-margin(scores[:last]))
	}
	return totals(scores, margin(scores)), ctx.Err()
}

// Table solves Predict the Winner by storing the margin of every subarray, in
// O(n²) time and memory.
func Table(ctx context.Context, scores []int64) (solve.Totals, error) {
	best, err := Margins(ctx, scores)
	if err != nil {
		return solve.Totals{}, err
	}
	return totals(scores, best[0][len(scores)-1]), nil
}

// Margins returns the margin of every subarray. For i ≤ j, best[i][j] is the
// margin of scores i through j.
func Margins(ctx context.Context, scores []int64) (best [][]int64, _ error) {
	n := len(scores)
	best = make([][]int64, n)
	for i := n - 1; i >= 0; i-- {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		best[i] = make([]int64, n)
		best[i][i] = scores[i]
		for j := i + 1; j < n; j++ {
			best[i][j] = max(scores[i]-best[i+1][j], scores[j]-best[i][j-1])
		}
	}
	return best, nil
}

// Row solves Predict the Winner with a single row of the table of margins,
// since each row depends only on the one below it. It takes O(n²) time and O(n)
// memory.
func Row(ctx context.Context, scores []int64) (solve.Totals, error) {
	n := len(scores)
	best := slices.Clone(scores) // Contains row i before column j, and row i+1 from column j on.
	for i := n - 2; i >= 0; i-- {
		if err := ctx.Err(); err != nil {
			return solve.Totals{}, err
		}
		for j := i + 1; j < n; j++ {
			best[j] = max(scores[i]-best[j], scores[j]-best[j-1])
		}
	}
	return totals(scores, best[n-1]), nil
}

// totals computes both players' totals from their sum and their difference.
func totals(scores []int64, margin int64) solve.Totals {
	var total int64
	for _, score := range scores {
		total += score
	}
	first := total/2 + margin/2 + (total%2+margin%2)/2 // (total + margin) / 2 could overflow.
	return solve.Totals{First: first, Second: total - first}
}
