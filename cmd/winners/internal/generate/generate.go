// Package generate chooses tests for the two games. It knows kinds of question on which solutions go wrong,
// and no particular solution. It knows no flag and prints nothing.
//
// A set is filled by taking turns among its kinds, so that even a small one has some of each. Every choice
// comes from one PCG and from integer arithmetic, so a seed gives the same set everywhere.
package generate

import (
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/winners/winners/solve"
)

// A strategy draws some questions of one sort. It may draw none, or some that were drawn before.
type strategy[Q any] func() []Q

// A space is the questions within some ranges. Two with the same key are the same.
type space[Q any, K comparable] struct {
	rng
	size float64
	all  iter.Seq[Q]
	draw func() Q // Any of them.
	key  func(Q) K
}

// A chosenSet is the distinct questions that have been chosen so far.
type chosenSet[Q any, K comparable] struct {
	questions []Q
	count     int // That it is to have.
	key       func(Q) K
	seen      map[K]bool
}

func (chosen *chosenSet[Q, K]) isFull() bool { return len(chosen.questions) == chosen.count }

// add adds each of some questions that is new, while there is room. It reports whether any was.
func (chosen *chosenSet[Q, K]) add(questions ...Q) (isNew bool) {
	for _, question := range questions {
		if key := chosen.key(question); !chosen.seen[key] && !chosen.isFull() {
			chosen.seen[key] = true
			chosen.questions = append(chosen.questions, question)
			isNew = true
		}
	}
	return isNew
}

// maxMisses is the credit that each kind starts with. A turn that adds a question earns one, and any other
// costs one. A kind with none left retires.
const maxMisses = 100

// choose returns some number of distinct questions, up to the deck's size. The kinds take turns until they
// retire, and the rest are dealt at random. A kind that is given twice has twice the turns.
func (s space[Q, K]) choose(ctx context.Context, count int, strategies ...strategy[Q]) ([]Q, error) {
	chosen := &chosenSet[Q, K]{count: count, key: s.key, seen: map[K]bool{}}
	if float64(count) == s.size { // There is nothing to choose.
		strategies = nil
	}
	credits := slices.Repeat([]int{maxMisses}, len(strategies))
	for active := len(strategies); active > 0 && !chosen.isFull() && ctx.Err() == nil; {
		active = 0
		for i, draw := range strategies {
			if credits[i] == 0 || chosen.isFull() {
				continue
			}
			active++
			if chosen.add(draw()...) {
				credits[i]++
			} else {
				credits[i]--
			}
		}
	}
	s.fillRandomly(ctx, chosen)
	return chosen.questions, ctx.Err()
}

// fillRandomly fills a hand at random. If it takes half of the deck or more, most draws would be repeats, so
// it is dealt from a shuffled list.
func (s space[Q, K]) fillRandomly(ctx context.Context, chosen *chosenSet[Q, K]) {
	draw := s.draw
	if !chosen.isFull() && s.size <= 2*float64(chosen.count) {
		remaining := slices.Collect(s.all)
		shuffle(s.rng, remaining)
		draw = func() Q {
			next := remaining[0]
			remaining = remaining[1:]
			return next
		}
	}
	for !chosen.isFull() && ctx.Err() == nil {
		chosen.add(draw())
	}
}

func shuffle[T any](r rng, items []T) {
	r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// inOrder returns a kind that draws each of some questions once.
func inOrder[Q any](questions []Q) strategy[Q] {
	return func() []Q {
		next := questions[:min(1, len(questions))]
		questions = questions[len(next):]
		return next
	}
}

// atMost returns a kind that draws nothing after some number of turns.
func atMost[Q any](turns int, draw strategy[Q]) strategy[Q] {
	return func() []Q {
		if turns == 0 {
			return nil
		}
		turns--
		return draw()
	}
}

// rng draw numbers from ranges, which may hold negative ones.
type rng struct{ *rand.Rand }

func newRNG(seed int64) rng { return rng{rand.New(rand.NewPCG(uint64(seed), 0))} }

// uniform gives every number of a range the same chance.
func (r rng) uniform(bounds solve.Range) int64 {
	return bounds.From + int64(r.Uint64N(uint64(bounds.To-bounds.From)+1))
}

// logUniform gives the numbers near the start of a range as much chance as those far from it: each
// number of bits in the distance is as likely.
func (r rng) logUniform(bounds solve.Range) int64 {
	width := uint64(bounds.To - bounds.From)
	width >>= r.IntN(max(1, bits.Len64(width)))
	return r.uniform(solve.Range{From: bounds.From, To: bounds.From + int64(width)})
}

func contains(bounds solve.Range, value int64) bool {
	return bounds.From <= value && value <= bounds.To
}

// rangeSize returns the number of integers in a range, which may pass 2^63.
func rangeSize(bounds solve.Range) float64 { return float64(uint64(bounds.To-bounds.From)) + 1 }

// values yields the integers of a range, even one that ends at 2^63-1.
func values(bounds solve.Range) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for value := bounds.From; yield(value) && value < bounds.To; {
			value++
		}
	}
}
