package textbook

import (
	"context"
	"slices"

	"github.com/winners/winners/solve"
)

// Each method finds the margin: the mover's total less the other player's. A move
// is worth the score that it takes, less the margin that the other player then
// gets from what is left.

// Recursive plays Predict the Winner by trying both ends, in O(2^n) time.
func Recursive(ctx context.Context, scores []int64) (solve.Totals, error) {
	const minCheckedLength = 16 // An array from this length on is worth a look at ctx.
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

// Table plays it by remembering the margin of every stretch of the array, in
// O(n²) time and memory.
func Table(ctx context.Context, scores []int64) (solve.Totals, error) {
	best, err := Margins(ctx, scores)
	if err != nil {
		return solve.Totals{}, err
	}
	return totals(scores, best[0][len(scores)-1]), nil
}

// Margins returns that table: best[i][j] is the margin of scores i to j, for i ≤ j.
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

// Row is Table with one row, since each needs only the one below it. It takes
// O(n²) time and O(n) memory.
func Row(ctx context.Context, scores []int64) (solve.Totals, error) {
	n := len(scores)
	best := slices.Clone(scores) // Row i up to column j, and row i+1 from there on.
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

// totals finds both totals from their difference and their sum.
func totals(scores []int64, margin int64) solve.Totals {
	var total int64
	for _, score := range scores {
		total += score
	}
	first := total/2 + margin/2 + (total%2+margin%2)/2 // (total + margin) / 2 could overflow.
	return solve.Totals{First: first, Second: total - first}
}
