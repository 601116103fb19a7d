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
	most := math.MaxInt64 / a.Length.To
	return a.Scores.From < -most || a.Scores.To > most
}

// Size returns the number of arrays. It is exact up to 2^53, and may be infinite.
func (a Arrays) Size() (total float64) {
	if a.Scores.From == a.Scores.To {
		return size(a.Length)
	}
	for length := range each(a.Length) {
		total += math.Pow(size(a.Scores), float64(length))
		if math.IsInf(total, 0) {
			break
		}
	}
	return total
}

// All yields every array, the shortest first and then as a dictionary has them.
func (a Arrays) All(yield func([]int64) bool) {
	for length := range each(a.Length) {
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
	d := arrayDice{newDice(seed), a}
	edges := d.edges()
	longest := d.longest(ctx)
	pair := func() [][]int64 { return d.anyPair(ctx) }
	arrays, err := d.deck().choose(ctx, count,
		edges, longest, pair, edges, d.fewValues, pair, longest, d.shaped, pair, d.random)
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
	return arrayDice{newDice(seed), a}.deck().choose(ctx, count)
}

func magnitude(scores []int64) (sum int64) {
	for _, score := range scores {
		sum += max(score, -score)
	}
	return sum
}

// arrayDice draw the kinds of array.
type arrayDice struct {
	dice
	Arrays
}

// array returns one whose scores are drawn evenly from a range.
func (d arrayDice) array(length int64, from solve.Range) []int64 {
	scores := make([]int64, length)
	for i := range scores {
		scores[i] = d.uniform(from)
	}
	return scores
}

// edges draws the shortest and the longest arrays, of both parities. They are all the least score, all the
// greatest, the two by turns, or random.
func (d arrayDice) edges() kind[[]int64] {
	type edge struct {
		length  int64
		pattern []int64 // It is repeated. If it is nil, the scores are random.
	}
	var edges []edge
	shortest, longest := d.Length.From, d.Length.To
	least, most := d.Scores.From, d.Scores.To
	for _, pattern := range [][]int64{{least}, {most}, {least, most}, nil, {most, least}} {
		for _, length := range []int64{shortest, longest, shortest + 1, longest - 1, shortest + 2} {
			if has(d.Length, length) {
				edges = append(edges, edge{length, pattern})
			}
		}
	}
	next := inOrder(edges)
	return func() (arrays [][]int64) {
		for _, e := range next() {
			if e.pattern == nil {
				arrays = append(arrays, d.array(e.length, d.Scores))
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
func (d arrayDice) longest(ctx context.Context) kind[[]int64] {
	odd, even := oddNear(d.Length.To, d.Length), max(d.Length.To&^1, d.Length.From)
	zeros := func(length int64) []int64 { return d.array(length, d.nearZero(0)) }
	draws := []kind[[]int64]{
		func() [][]int64 { return d.pair(ctx, odd, d.Scores) },
		func() [][]int64 { return [][]int64{d.array(even, d.Scores)} },
		func() [][]int64 {
			scores := zeros(odd)
			scores[odd/2] = d.nearZero(1).From
			return [][]int64{zeros(d.Length.To), scores}
		},
		func() [][]int64 { return d.pair(ctx, odd, d.nearZero(2)) },
		func() [][]int64 { return [][]int64{zeros(odd), d.array(even, d.nearZero(1))} },
		func() [][]int64 { return [][]int64{mirror(d.array(even, d.Scores))} },
	}
	return atMost(len(draws), func() [][]int64 {
		draw := draws[0]
		draws = draws[1:]
		return draw()
	})
}

// lengths returns the lengths to draw from. Half of the time they end at a random magnitude, so that a
// solution's first failure is a small one.
func (d arrayDice) lengths() solve.Range {
	const fewest = 20 // A narrower range would leave the longest of short arrays too rare.
	lengths := d.Length
	if lengths.Len() > fewest && d.IntN(2) == 0 {
		count := lengths.Len() >> d.IntN(bits.Len64(uint64(lengths.Len())))
		lengths.To = lengths.From + max(count, fewest) - 1
	}
	return lengths
}

// oddLength draws one of some lengths, which is odd if any is. At an even one, the first player never loses.
func (d arrayDice) oddLength(lengths solve.Range) int64 { return oddNear(d.uniform(lengths), lengths) }

// oddNear returns a length, or its odd neighbour if that is among some lengths.
func oddNear(length int64, lengths solve.Range) int64 {
	for _, odd := range []int64{length | 1, length - 1} {
		if has(lengths, odd) {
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

func (d arrayDice) random() [][]int64 { return [][]int64{d.array(d.uniform(d.lengths()), d.Scores)} }

// deck draws a length evenly, and then each score.
func (d arrayDice) deck() deck[[]int64, store.Hash] {
	draw := func() []int64 { return d.array(d.uniform(d.Length), d.Scores) }
	return deck[[]int64, store.Hash]{d.dice, d.Size(), d.All, draw, store.HashScores}
}

// fewValues draws an array of a few small scores. They are often equal, and so are the moves that they offer.
func (d arrayDice) fewValues() [][]int64 {
	return [][]int64{d.array(d.oddLength(d.lengths()), d.nearZero(1+d.Int64N(4)))}
}

// nearZero returns the scores that are within some distance of the one nearest to 0.
func (d arrayDice) nearZero(distance int64) solve.Range {
	nearest := min(max(0, d.Scores.From), d.Scores.To)
	below := min(uint64(distance), uint64(nearest-d.Scores.From))
	above := min(uint64(distance), uint64(d.Scores.To-nearest))
	return solve.Range{From: nearest - int64(below), To: nearest + int64(above)}
}

// shaped draws an array that rises, falls, reads the same from both ends, or has one score far above the rest.
func (d arrayDice) shaped() [][]int64 {
	scores := d.array(d.uniform(d.lengths()), d.Scores)
	switch d.IntN(4) {
	case 0:
		slices.Sort(scores)
	case 1:
		slices.Sort(scores)
		slices.Reverse(scores)
	case 2: // At an even length that is a tie, since the second player can mirror the first.
		mirror(scores)
	default:
		scores = d.array(int64(len(scores)), d.nearZero(9))
		scores[d.IntN(len(scores))] = d.Scores.To
	}
	return [][]int64{scores}
}
