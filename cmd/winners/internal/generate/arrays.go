package generate

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// Arrays is the set of Predict the Winner questions whose length and scores are
// within the given ranges.
type Arrays struct {
	Length, Scores solve.Range
}

// CanOverflow reports whether any array in the set would be rejected by
// [solve.CheckScores]. If so, the other methods must not be used.
func (a Arrays) CanOverflow() bool {
	hi := math.MaxInt64 / a.Length.To
	return a.Scores.From < -hi || a.Scores.To > hi
}

// Size returns the number of arrays. It is exact up to 2^53, and may be +Inf.
func (a Arrays) Size() (total float64) {
	if a.Scores.From == a.Scores.To {
		return rangeSize(a.Length)
	}
	for length := range values(a.Length) {
		total += math.Pow(rangeSize(a.Scores), float64(length))
		if math.IsInf(total, 0) {
			break
		}
	}
	return total
}

// All yields every array, ordered by length and then lexicographically.
func (a Arrays) All(yield func([]int64) bool) {
	for length := range values(a.Length) {
		scores := slices.Repeat([]int64{a.Scores.From}, int(length))
		for more := true; more; more = a.advance(scores) {
			if !yield(slices.Clone(scores)) {
				return
			}
		}
	}
}

// advance replaces scores with the next array of the same length in
// lexicographic order, and reports whether there was one.
func (a Arrays) advance(scores []int64) bool {
	for i := len(scores) - 1; i >= 0; i-- {
		if scores[i] < a.Scores.To {
			scores[i]++
			return true
		}
		scores[i] = a.Scores.From
	}
	return false
}

// Choose returns count distinct arrays that are likely to expose wrong
// solutions. They are sorted by length, and then by the sum of their absolute
// values. count must not exceed Size.
func (a Arrays) Choose(ctx context.Context, count int, seed int64) ([][]int64, error) {
	g := arrayGenerator{newRNG(seed), a}
	edges := g.edgeCases()
	longest := g.longest(ctx)
	pair := func() [][]int64 { return g.randomPair(ctx) }
	arrays, err := g.space().choose(ctx, count,
		edges, longest, pair, edges, g.fewValues, pair, longest, g.patterned, pair, g.random)
	slices.SortFunc(arrays, func(x, y []int64) int {
		if len(x) != len(y) {
			return cmp.Compare(len(x), len(y))
		}
		return cmp.Or(cmp.Compare(magnitude(x), magnitude(y)), slices.Compare(x, y))
	})
	return arrays, err
}

// Random returns count distinct random arrays, in the order in which they were
// drawn. count must not exceed Size.
func (a Arrays) Random(ctx context.Context, count int, seed int64) ([][]int64, error) {
	return arrayGenerator{newRNG(seed), a}.space().choose(ctx, count)
}

func magnitude(scores []int64) (sum int64) {
	for _, score := range scores {
		sum += max(score, -score)
	}
	return sum
}

// An arrayGenerator implements the strategies for choosing arrays.
type arrayGenerator struct {
	rng
	Arrays
}

// array returns an array whose scores are drawn uniformly from a range.
func (g arrayGenerator) array(length int64, from solve.Range) []int64 {
	scores := make([]int64, length)
	for i := range scores {
		scores[i] = g.uniform(from)
	}
	return scores
}

// edgeCases returns a strategy that produces the shortest and the longest
// arrays, with both odd and even lengths. The scores are all the minimum, all
// the maximum, the two alternating, or random.
func (g arrayGenerator) edgeCases() strategy[[]int64] {
	type edge struct {
		length  int64
		pattern []int64 // Repeated to fill the array. Nil means random scores.
	}
	var edges []edge
	shortest, longest := g.Length.From, g.Length.To
	lo, hi := g.Scores.From, g.Scores.To
	for _, pattern := range [][]int64{{lo}, {hi}, {lo, hi}, nil, {hi, lo}} {
		for _, length := range []int64{shortest, longest, shortest + 1, longest - 1, shortest + 2} {
			if contains(g.Length, length) {
				edges = append(edges, edge{length, pattern})
			}
		}
	}
	next := inOrder(edges)
	return func() (arrays [][]int64) {
		for _, e := range next() {
			if e.pattern == nil {
				arrays = append(arrays, g.array(e.length, g.Scores))
			} else {
				arrays = append(arrays, repeated(e.length, e.pattern...))
			}
		}
		return arrays
	}
}

// repeated returns an array of the given length that repeats pattern.
func repeated(length int64, pattern ...int64) []int64 {
	return slices.Repeat(pattern, int(length)/len(pattern)+1)[:length]
}

// longest returns a strategy that produces difficult arrays of the largest odd
// and even lengths, so that even a small set includes some. The arrays with
// scores near zero have totals of 0 and -1, which a memoized solution may
// mistake for "not yet computed".
func (g arrayGenerator) longest(ctx context.Context) strategy[[]int64] {
	odd, even := oddNear(g.Length.To, g.Length), max(g.Length.To&^1, g.Length.From)
	zeros := func(length int64) []int64 { return g.array(length, g.nearZero(0)) }
	draws := []strategy[[]int64]{
		func() [][]int64 { return g.boundaryPair(ctx, odd, g.Scores) },
		func() [][]int64 { return [][]int64{g.array(even, g.Scores)} },
		func() [][]int64 {
			scores := zeros(odd)
			scores[odd/2] = g.nearZero(1).From
			return [][]int64{zeros(g.Length.To), scores}
		},
		func() [][]int64 { return g.boundaryPair(ctx, odd, g.nearZero(2)) },
		func() [][]int64 { return [][]int64{zeros(odd), g.array(even, g.nearZero(1))} },
		func() [][]int64 { return [][]int64{mirror(g.array(even, g.Scores))} },
	}
	return atMost(len(draws), func() [][]int64 {
		draw := draws[0]
		draws = draws[1:]
		return draw()
	})
}

// lengths returns the range from which to draw a length. Half of the time, it
// lowers the upper bound to a random order of magnitude, so that the first test
// that a wrong solution fails is likely to be small.
func (g arrayGenerator) lengths() solve.Range {
	const minLengths = 20 // With fewer, the longest of a set of short arrays would be too rare.
	lengths := g.Length
	if lengths.Len() > minLengths && g.IntN(2) == 0 {
		count := lengths.Len() >> g.IntN(bits.Len64(uint64(lengths.Len())))
		lengths.To = lengths.From + max(count, minLengths) - 1
	}
	return lengths
}

// oddLength draws a length from the range, choosing an odd one if possible. The
// first player never loses an array of even length.
func (g arrayGenerator) oddLength(lengths solve.Range) int64 {
	return oddNear(g.uniform(lengths), lengths)
}

// oddNear returns length if it is odd, and otherwise an adjacent odd length
// that is in the range. If there is none, it returns length.
func oddNear(length int64, lengths solve.Range) int64 {
	for _, odd := range []int64{length | 1, length - 1} {
		if contains(lengths, odd) {
			return odd
		}
	}
	return length
}

// mirror turns scores into a palindrome in place, and returns it.
func mirror(scores []int64) []int64 {
	for i := range len(scores) / 2 {
		scores[len(scores)-1-i] = scores[i]
	}
	return scores
}

func (g arrayGenerator) random() [][]int64 {
	return [][]int64{g.array(g.uniform(g.lengths()), g.Scores)}
}

// space returns the space of arrays. A random draw from it chooses the length
// uniformly, and then each score.
func (g arrayGenerator) space() space[[]int64, store.Hash] {
	draw := func() []int64 { return g.array(g.uniform(g.Length), g.Scores) }
	return space[[]int64, store.Hash]{g.rng, g.Size(), g.All, draw, store.HashScores}
}

// fewValues draws an array from a few small values, so that equal scores and
// equally good moves are common.
func (g arrayGenerator) fewValues() [][]int64 {
	return [][]int64{g.array(g.oddLength(g.lengths()), g.nearZero(1+g.Int64N(4)))}
}

// nearZero returns the range of allowed scores that are within distance of the
// allowed score closest to 0.
func (g arrayGenerator) nearZero(distance int64) solve.Range {
	nearest := min(max(0, g.Scores.From), g.Scores.To)
	below := min(uint64(distance), uint64(nearest-g.Scores.From))
	above := min(uint64(distance), uint64(g.Scores.To-nearest))
	return solve.Range{From: nearest - int64(below), To: nearest + int64(above)}
}

// patterned draws an array that is ascending, descending or a palindrome, or
// that has one score much larger than the others.
func (g arrayGenerator) patterned() [][]int64 {
	scores := g.array(g.uniform(g.lengths()), g.Scores)
	switch g.IntN(4) {
	case 0:
		slices.Sort(scores)
	case 1:
		slices.Sort(scores)
		slices.Reverse(scores)
	case 2: // An even palindrome is a tie, because the second player can mirror each move.
		mirror(scores)
	default:
		scores = g.array(int64(len(scores)), g.nearZero(9))
		scores[g.IntN(len(scores))] = g.Scores.To
	}
	return [][]int64{scores}
}
