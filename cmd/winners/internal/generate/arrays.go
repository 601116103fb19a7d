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

// Arrays are the questions of Predict the Winner whose length and scores lie within two ranges.
type Arrays struct {
	Length, Scores solve.Range
}

// CanOverflow reports whether some array is past [solve.CheckScores]. The other methods need it not to be.
func (a Arrays) CanOverflow() bool {
	hi := math.MaxInt64 / a.Length.To
	return a.Scores.From < -hi || a.Scores.To > hi
}

// Size returns the number of arrays. It is exact up to 2^53, and may be infinite.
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

// All yields every array, the shortest first and then as a dictionary has them.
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

// advance turns an array into the next of its length, as an odometer does, and reports whether there is one.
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

// Choose returns some number of distinct arrays, up to Size. The shortest come first, and of one length
// those with the smallest scores.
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

// Random returns some number of distinct arrays, up to Size, in the order in which they were drawn.
func (a Arrays) Random(ctx context.Context, count int, seed int64) ([][]int64, error) {
	return arrayGenerator{newRNG(seed), a}.space().choose(ctx, count)
}

func magnitude(scores []int64) (sum int64) {
	for _, score := range scores {
		sum += max(score, -score)
	}
	return sum
}

// arrayGenerator draw the kinds of array.
type arrayGenerator struct {
	rng
	Arrays
}

// array returns one whose scores are drawn evenly from a range.
func (g arrayGenerator) array(length int64, from solve.Range) []int64 {
	scores := make([]int64, length)
	for i := range scores {
		scores[i] = g.uniform(from)
	}
	return scores
}

// edgeCases draws the shortest and the longest arrays, of both parities. They are all the least score, all the
// greatest, the two by turns, or random.
func (g arrayGenerator) edgeCases() strategy[[]int64] {
	type edge struct {
		length  int64
		pattern []int64 // It is repeated. If it is nil, the scores are random.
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

// repeated returns an array that goes through a pattern again and again.
func repeated(length int64, pattern ...int64) []int64 {
	return slices.Repeat(pattern, int(length)/len(pattern)+1)[:length]
}

// longest draws hard arrays of the greatest odd and even lengths, so that even a small set has some. Those
// near zero give totals of 0 and -1, which a solution may take for "not yet computed".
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

// lengths returns the lengths to draw from. Half of the time they end at a random magnitude, so that a
// solution's first failure is a small one.
func (g arrayGenerator) lengths() solve.Range {
	const minLengths = 20 // A narrower range would leave the longest of short arrays too rare.
	lengths := g.Length
	if lengths.Len() > minLengths && g.IntN(2) == 0 {
		count := lengths.Len() >> g.IntN(bits.Len64(uint64(lengths.Len())))
		lengths.To = lengths.From + max(count, minLengths) - 1
	}
	return lengths
}

// oddLength draws one of some lengths, which is odd if any is. At an even one, the first player never loses.
func (g arrayGenerator) oddLength(lengths solve.Range) int64 {
	return oddNear(g.uniform(lengths), lengths)
}

// oddNear returns a length, or its odd neighbour if that is among some lengths.
func oddNear(length int64, lengths solve.Range) int64 {
	for _, odd := range []int64{length | 1, length - 1} {
		if contains(lengths, odd) {
			return odd
		}
	}
	return length
}

// mirror makes an array read the same from both ends, and returns it.
func mirror(scores []int64) []int64 {
	for i := range len(scores) / 2 {
		scores[len(scores)-1-i] = scores[i]
	}
	return scores
}

func (g arrayGenerator) random() [][]int64 {
	return [][]int64{g.array(g.uniform(g.lengths()), g.Scores)}
}

// space draws a length evenly, and then each score.
func (g arrayGenerator) space() space[[]int64, store.Hash] {
	draw := func() []int64 { return g.array(g.uniform(g.Length), g.Scores) }
	return space[[]int64, store.Hash]{g.rng, g.Size(), g.All, draw, store.HashScores}
}

// fewValues draws an array of a few small scores. They are often equal, and so are the moves that they offer.
func (g arrayGenerator) fewValues() [][]int64 {
	return [][]int64{g.array(g.oddLength(g.lengths()), g.nearZero(1+g.Int64N(4)))}
}

// nearZero returns the scores that are within some distance of the one nearest to 0.
func (g arrayGenerator) nearZero(distance int64) solve.Range {
	nearest := min(max(0, g.Scores.From), g.Scores.To)
	below := min(uint64(distance), uint64(nearest-g.Scores.From))
	above := min(uint64(distance), uint64(g.Scores.To-nearest))
	return solve.Range{From: nearest - int64(below), To: nearest + int64(above)}
}

// patterned draws an array that rises, falls, reads the same from both ends, or has one score far above the rest.
func (g arrayGenerator) patterned() [][]int64 {
	scores := g.array(g.uniform(g.lengths()), g.Scores)
	switch g.IntN(4) {
	case 0:
		slices.Sort(scores)
	case 1:
		slices.Sort(scores)
		slices.Reverse(scores)
	case 2: // At an even length that is a tie, since the second player can mirror the first.
		mirror(scores)
	default:
		scores = g.array(int64(len(scores)), g.nearZero(9))
		scores[g.IntN(len(scores))] = g.Scores.To
	}
	return [][]int64{scores}
}
