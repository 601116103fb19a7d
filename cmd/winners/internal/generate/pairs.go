package generate

import (
	"context"
	"slices"

	"github.com/winners/winners/solve"
)

// This file finds pairs on the edge: a tie and a loss by 1, which differ by 1 in one score. A solution that
// is nearly right gets one of the two wrong.
//
// A change of 1 in a score changes the margin by at most 1. So on any path of such changes from an array
// that loses to one that wins, the margin goes from -1 to 0 somewhere, and bisection finds the place:
//
//	[1,9,1] loses by 7, [1,9,9] wins by 1:  [1,9,7] loses by 1, [1,9,8] ties

// randomPair draws a pair on the edge. Half of them have scores near zero, which a person can follow by hand.
func (g arrayGenerator) randomPair(ctx context.Context) [][]int64 {
	lengths := g.lengths()
	length := max(g.oddLength(lengths), g.oddLength(lengths)) // The longer the game, the more a short cut misses.
	ranges := []solve.Range{g.nearZero(4), g.nearZero(30), g.Scores, g.Scores}
	for _, scores := range []solve.Range{ranges[g.IntN(len(ranges))], g.Scores} {
		if pair := g.boundaryPair(ctx, length, scores); pair != nil {
			return pair
		}
	}
	return g.boundaryPair(ctx, g.oddLength(solve.Range{From: g.shortestLosingLength(length), To: g.Length.To}), g.Scores)
}

// shortestLosingLength returns the least length, from a given one on, at which the first player can lose; or else
// the greatest of all. The second player gains at most the range's width with each two scores.
func (a Arrays) shortestLosingLength(from int64) int64 {
	lo, hi := a.Scores.From, a.Scores.To
	if lo < 0 || lo == hi {
		return from
	}
	rounds := min(lo/(hi-lo), a.Length.To) + 1
	return min(max(from, 2*rounds+1), a.Length.To)
}

// boundaryPair returns a pair on the edge with a given length and range of scores, or nil if there is none.
func (g arrayGenerator) boundaryPair(ctx context.Context, length int64, scores solve.Range) [][]int64 {
	losing := repeated(length, scores.From, scores.To) // No array has a lower margin.
	if scores.To < 0 || wins(ctx, losing) {
		return nil
	}
	winning := g.winningArray(length, scores)
	// Random arrays have less structure to guess from. A long one nearly always loses, so few are tried.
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

// winningArray draws an array of odd length that the first player wins. They take a score of at least 0 from one
// end, and then answer each move with its twin: from the other end in the outer part, which is mirrored,
// and from the same end in the inner part, whose scores stand in twos.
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

// bisect returns a pair on the edge between two arrays. It first finds two mixtures of them that differ in one
// score and in their verdict, and then two neighbouring values of that score.
func (g arrayGenerator) bisect(ctx context.Context, losing, winning []int64) [][]int64 {
	indexes := g.Perm(len(losing))
	trial := slices.Clone(losing)
	taken := 0 // The first so many places of trial have the winner's scores.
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

// findBoundary narrows two values, at which a test fails and passes, until they differ by 1. Either may be the greater.
func findBoundary(fails, passes int64, test func(int64) bool) (_, _ int64) {
	for {
		low, high := min(fails, passes), max(fails, passes)
		if uint64(high-low) <= 1 { // The difference may pass 2^63.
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
	totals, _ := solve.Predict(ctx, scores) // It fails only if ctx has ended, which choose reports.
	return totals.FirstWins()
}
