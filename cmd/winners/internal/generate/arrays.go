package generate

import (
	"cmp"
	"context"
	"math"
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
	pair := func() [][]int64 { return d.pairOnTheEdge(ctx) }
	arrays, err := d.deck().choose(ctx, count, edges, edges, pair, d.fewValues, pair, d.shaped, pair, d.random)
	slices.SortFunc(arrays, func(x, y []int64) int {
		if len(x) != len(y) {
			return cmp.Compare(len(x), len(y))
		}
		return cmp.Or(cmp.Compare(magnitude(x), magnitude(y)), slices.Compare(x, y))
	})
	return arrays, err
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
				arrays = append(arrays, slices.Repeat(e.pattern, int(e.length)/len(e.pattern)+1)[:e.length])
			}
		}
		return arrays
	}
}

func (d arrayDice) random() [][]int64 { return [][]int64{d.array(d.uniform(d.Length), d.Scores)} }

// deck draws a length evenly, and then each score.
func (d arrayDice) deck() deck[[]int64, store.Hash] {
	draw := func() []int64 { return d.array(d.uniform(d.Length), d.Scores) }
	return deck[[]int64, store.Hash]{d.dice, d.Size(), d.All, draw, store.HashScores}
}

// fewValues draws an array of a few small scores. They are often equal, and so are the moves that they offer.
func (d arrayDice) fewValues() [][]int64 {
	return [][]int64{d.array(d.oddLength(), d.nearZero(1+d.Int64N(4)))}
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
	scores := d.array(d.uniform(d.Length), d.Scores)
	switch d.IntN(4) {
	case 0:
		slices.Sort(scores)
	case 1:
		slices.Sort(scores)
		slices.Reverse(scores)
	case 2: // At an even length that is a tie, since the second player can mirror the first.
		for i := range len(scores) / 2 {
			scores[len(scores)-1-i] = scores[i]
		}
	default:
		scores = d.array(int64(len(scores)), d.nearZero(9))
		scores[d.IntN(len(scores))] = d.Scores.To
	}
	return [][]int64{scores}
}

// oddLength draws a length that is odd if any is. At an even one, the first player never loses.
func (d arrayDice) oddLength() int64 {
	length := d.uniform(d.Length)
	for _, odd := range []int64{length | 1, length - 1} {
		if has(d.Length, odd) {
			return odd
		}
	}
	return length
}

// pairOnTheEdge draws a tie and a loss by 1, which differ by 1 in one score. A solution that is nearly right
// gets one of the two wrong.
func (d arrayDice) pairOnTheEdge(ctx context.Context) [][]int64 {
	from := d.Scores
	if d.IntN(3) == 0 { // A person can follow these by hand.
		from = d.nearZero(30)
	}
	scores := d.array(max(d.oddLength(), d.oddLength()), from) // The longer the game, the more a short cut misses.
	const tries = 8
	for range tries {
		if pair := bisect(ctx, scores, d.IntN(len(scores)), d.Scores); pair != nil {
			return pair
		}
	}
	return nil
}

// bisect varies one score within a range, and returns two arrays that differ by 1 in it and have different
// verdicts; or nil if the range's ends have the same. A change of 1 in a score changes the margin by at most 1,
// so their margins are 0 and -1.
func bisect(ctx context.Context, scores []int64, at int, within solve.Range) [][]int64 {
	scores = slices.Clone(scores)
	winsWith := func(score int64) bool {
		scores[at] = score
		totals, _ := solve.Predict(ctx, scores) // It fails only if ctx has ended, which choose reports.
		return totals.FirstWins()
	}
	low, high := within.From, within.To
	lowWins := winsWith(low)
	if winsWith(high) == lowWins {
		return nil
	}
	// The verdict at low is lowWins, and at high it is not.
	for uint64(high-low) > 1 {
		middle := low + int64(uint64(high-low)/2)
		if winsWith(middle) == lowWins {
			low = middle
		} else {
			high = middle
		}
	}
	other := slices.Clone(scores)
	scores[at], other[at] = low, high
	return [][]int64{scores, other}
}
