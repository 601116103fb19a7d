package generate

import (
	"context"
	"slices"

	"github.com/winners/winners/solve"
)

// This file finds boundary pairs. A boundary pair is two arrays that differ by
// 1 in a single score, where the first player loses one by 1 and ties the
// other. A solution that is almost correct gets one of the two wrong.
//
// Changing a score by 1 changes the margin by at most 1. So along any sequence
// of such changes from a losing array to a winning one, the margin must go from
// -1 to 0 at some point, and bisection finds that point:
//
//	[1,9,1] loses by 7, [1,9,9] wins by 1:  [1,9,7] loses by 1, [1,9,8] ties

// randomPair draws a boundary pair. Half of the pairs have scores near zero, so
// that a person can work through them by hand.
func (g arrayGenerator) randomPair(ctx context.Context) [][]int64 {
	lengths := g.lengths()
	// Prefer longer arrays, on which an inexact solution is more likely to be wrong.
	length := max(g.oddLength(lengths), g.oddLength(lengths))
	ranges := []solve.Range{g.nearZero(4), g.nearZero(30), g.Scores, g.Scores}
	for _, scores := range []solve.Range{ranges[g.IntN(len(ranges))], g.Scores} {
		if pair := g.boundaryPair(ctx, length, scores); pair != nil {
			return pair
		}
	}
	return g.boundaryPair(ctx, g.oddLength(solve.Range{From: g.shortestLosingLength(length), To: g.Length.To}), g.Scores)
}

// shortestLosingLength returns the smallest length, no less than from, at which
// the first player can lose. It returns the maximum length if that is too short
// for a loss.
//
// With scores from lo to hi, the first player's worst case is lo, hi, lo, ...,
// lo. Its margin is lo, minus hi-lo for each round of two moves, so a loss
// takes lo/(hi-lo) + 1 rounds.
func (a Arrays) shortestLosingLength(from int64) int64 {
	lo, hi := a.Scores.From, a.Scores.To
	if lo < 0 || lo == hi {
		return from
	}
	rounds := min(lo/(hi-lo), a.Length.To) + 1
	return min(max(from, 2*rounds+1), a.Length.To)
}

// boundaryPair returns a boundary pair with the given length and range of
// scores, or nil if there is none.
func (g arrayGenerator) boundaryPair(ctx context.Context, length int64, scores solve.Range) [][]int64 {
	losing := repeated(length, scores.From, scores.To) // The array with the lowest possible margin.
	if scores.To < 0 || wins(ctx, losing) {
		return nil
	}
	winning := g.winningArray(length, scores)
	// Prefer random endpoints, because they have less structure from which a solution
	// could guess the answer. Long random arrays almost always lose, so try fewer of
	// them.
	const scoresTried = 200
	for range max(2, scoresTried/length) {
		if random := g.array(length, scores); wins(ctx, random) {
			winning = random
		} else {
			losing = random
		}
	}
	return g.bisect(ctx, losing, winning)
}

// winningArray draws an array of odd length that the first player wins. The
// array has a non-negative score at one end, and the rest consists of a
// mirrored outer part around an inner part of equal adjacent pairs.
//
// The first player takes the non-negative score, and then matches each of the
// opponent's moves with an equal score: from the opposite end in the outer
// part, and from the same end in the inner part.
func (g arrayGenerator) winningArray(length int64, scores solve.Range) []int64 {
	array := mirror(g.array(length-1, scores))
	outer := g.IntN(len(array)/2 + 1)
	for i := outer; i < len(array)-outer; i += 2 {
		array[i] = g.uniform(scores)
		array[i+1] = array[i]
	}
	array = append(array, g.uniform(solve.Range{From: max(scores.From, 0), To: scores.To}))
	if g.IntN(2) == 0 {
		slices.Reverse(array)
	}
	return array
}

// bisect returns a boundary pair that lies between a losing and a winning
// array. It first finds two mixtures of the arrays that differ in one score and
// have different results. It then bisects the value of that score.
func (g arrayGenerator) bisect(ctx context.Context, losing, winning []int64) [][]int64 {
	indexes := g.Perm(len(losing))
	trial := slices.Clone(losing)
	taken := 0 // trial has the winning array's scores at indexes[:taken].
	take := func(count int64) bool {
		for ; taken < int(count); taken++ {
			trial[indexes[taken]] = winning[indexes[taken]]
		}
		for ; taken > int(count); taken-- {
			trial[indexes[taken-1]] = losing[indexes[taken-1]]
		}
		return wins(ctx, trial)
	}
	count, _ := findBoundary(0, int64(len(indexes)), take)
	take(count)

	at := indexes[count]
	loses, ties := findBoundary(losing[at], winning[at], func(score int64) bool {
		trial[at] = score
		return wins(ctx, trial)
	})
	other := slices.Clone(trial)
	trial[at], other[at] = loses, ties
	return [][]int64{trial, other}
}

// findBoundary bisects between a value that fails test and one that passes it,
// and returns a failing and a passing value that differ by 1. Either value may
// be the larger.
func findBoundary(fails, passes int64, test func(int64) bool) (_, _ int64) {
	for {
		low, high := min(fails, passes), max(fails, passes)
		if uint64(high-low) <= 1 { // The difference may exceed 2^63-1.
			return fails, passes
		}
		middle := low + int64(uint64(high-low)/2)
		if test(middle) {
			passes = middle
		} else {
			fails = middle
		}
	}
}

func wins(ctx context.Context, scores []int64) bool {
	totals, _ := solve.Predict(ctx, scores) // Fails only if ctx is done, which choose reports.
	return totals.FirstWins()
}
