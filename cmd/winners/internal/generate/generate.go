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

// A kind draws some questions of one sort. It may draw none, or some that were drawn before.
type kind[Q any] func() []Q

// A deck is the questions within some ranges. Two with the same key are the same.
type deck[Q any, K comparable] struct {
	dice
	size float64
	all  iter.Seq[Q]
	draw func() Q // Any of them.
	key  func(Q) K
}

// A hand is the distinct questions that have been chosen so far.
type hand[Q any, K comparable] struct {
	questions []Q
	count     int // That it is to have.
	key       func(Q) K
	has       map[K]bool
}

func (h *hand[Q, K]) isFull() bool { return len(h.questions) == h.count }

// add adds each of some questions that is new, while there is room. It reports whether any was.
func (h *hand[Q, K]) add(questions ...Q) (isNew bool) {
	for _, question := range questions {
		if key := h.key(question); !h.has[key] && !h.isFull() {
			h.has[key] = true
			h.questions = append(h.questions, question)
			isNew = true
		}
	}
	return isNew
}

// patience is the credit that each kind starts with. A turn that adds a question earns one, and any other
// costs one. A kind with none left retires.
const patience = 100

// choose returns some number of distinct questions, up to the deck's size. The kinds take turns until they
// retire, and the rest are dealt at random. A kind that is given twice has twice the turns.
func (d deck[Q, K]) choose(ctx context.Context, count int, kinds ...kind[Q]) ([]Q, error) {
	h := &hand[Q, K]{count: count, key: d.key, has: map[K]bool{}}
	if float64(count) == d.size { // There is nothing to choose.
		kinds = nil
	}
	credits := slices.Repeat([]int{patience}, len(kinds))
	for active := len(kinds); active > 0 && !h.isFull() && ctx.Err() == nil; {
		active = 0
		for i, draw := range kinds {
			if credits[i] == 0 || h.isFull() {
				continue
			}
			active++
			if h.add(draw()...) {
				credits[i]++
			} else {
				credits[i]--
			}
		}
	}
	d.deal(ctx, h)
	return h.questions, ctx.Err()
}

// deal fills a hand at random. If it takes half of the deck or more, most draws would be repeats, so
// it is dealt from a shuffled list.
func (d deck[Q, K]) deal(ctx context.Context, h *hand[Q, K]) {
	draw := d.draw
	if !h.isFull() && d.size <= 2*float64(h.count) {
		left := slices.Collect(d.all)
		shuffle(d.dice, left)
		draw = func() Q {
			next := left[0]
			left = left[1:]
			return next
		}
	}
	for !h.isFull() && ctx.Err() == nil {
		h.add(draw())
	}
}

func shuffle[T any](d dice, items []T) {
	d.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// inOrder returns a kind that draws each of some questions once.
func inOrder[Q any](questions []Q) kind[Q] {
	return func() []Q {
		next := questions[:min(1, len(questions))]
		questions = questions[len(next):]
		return next
	}
}

// atMost returns a kind that draws nothing after some number of turns.
func atMost[Q any](turns int, draw kind[Q]) kind[Q] {
	return func() []Q {
		if turns == 0 {
			return nil
		}
		turns--
		return draw()
	}
}

// dice draw numbers from ranges, which may hold negative ones.
type dice struct{ *rand.Rand }

func newDice(seed int64) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 0))} }

// uniform gives every number of a range the same chance.
func (d dice) uniform(r solve.Range) int64 {
	return r.From + int64(d.Uint64N(uint64(r.To-r.From)+1))
}

// anyMagnitude gives the numbers near the start of a range as much chance as those far from it: each
// number of bits in the distance is as likely.
func (d dice) anyMagnitude(r solve.Range) int64 {
	width := uint64(r.To - r.From)
	width >>= d.IntN(max(1, bits.Len64(width)))
	return d.uniform(solve.Range{From: r.From, To: r.From + int64(width)})
}

func has(r solve.Range, value int64) bool { return r.From <= value && value <= r.To }

// size returns the number of integers in a range, which may pass 2^63.
func size(r solve.Range) float64 { return float64(uint64(r.To-r.From)) + 1 }

// each yields the integers of a range, even one that ends at 2^63-1.
func each(r solve.Range) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for value := r.From; yield(value) && value < r.To; {
			value++
		}
	}
}
