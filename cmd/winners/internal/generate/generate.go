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

	"github.com/winners/winners/solve"
)

// A kind draws some questions of one sort. It may draw none, or some that were drawn before.
type kind[Q any] func() []Q

// choose returns some number of distinct questions, for which the kinds take turns. There must be that many,
// and one kind must be able to draw any of them. A kind that is given twice has twice the turns.
func choose[Q any, K comparable](ctx context.Context, count int, key func(Q) K, kinds ...kind[Q]) ([]Q, error) {
	var chosen []Q
	seen := map[K]bool{}
	for turn := 0; len(chosen) < count && ctx.Err() == nil; turn++ {
		for _, question := range kinds[turn%len(kinds)]() {
			if k := key(question); !seen[k] && len(chosen) < count {
				seen[k] = true
				chosen = append(chosen, question)
			}
		}
	}
	return chosen, ctx.Err()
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
