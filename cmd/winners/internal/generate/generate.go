// Package generate chooses test inputs for the two games. It targets the kinds
// of question that solutions commonly get wrong, rather than any particular
// solution. It does not depend on flags and does not print anything.
//
// A set of tests is built by running several strategies in rotation, so even a
// small set includes tests from each one. All choices come from a single PCG
// generator and integer arithmetic, so a seed produces the same set on every
// platform.
package generate

import (
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/winners/winners/solve"
)

// A strategy produces questions of one kind each time it is called. It may
// return no questions, or questions that it has returned before.
type strategy[Q any] func() []Q

// A space is the set of all questions within the user's ranges. Questions with
// the same key are duplicates.
type space[Q any, K comparable] struct {
	rng
	size float64
	all  iter.Seq[Q]
	draw func() Q // Returns a random question.
	key  func(Q) K
}

// A chosenSet contains the distinct questions that have been chosen so far.
type chosenSet[Q any, K comparable] struct {
	questions []Q
	count     int // The number of questions to choose.
	key       func(Q) K
	seen      map[K]bool
}

func (chosen *chosenSet[Q, K]) isFull() bool { return len(chosen.questions) == chosen.count }

// add adds the questions that are not yet in the set, until the set is full. It
// reports whether it added any.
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

// maxMisses determines when a strategy is dropped. Each strategy starts with
// this many credits, gains one for each call that adds a question, and loses
// one for each call that does not. It is dropped when it has none left.
const maxMisses = 100

// choose returns count distinct questions, where count is at most s.size. It
// calls the strategies in rotation until all have been dropped, and then
// chooses the remaining questions at random. A strategy that is listed twice is
// called twice as often.
func (s space[Q, K]) choose(ctx context.Context, count int, strategies ...strategy[Q]) ([]Q, error) {
	chosen := &chosenSet[Q, K]{count: count, key: s.key, seen: map[K]bool{}}
	if float64(count) == s.size { // Every question is needed.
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

// fillRandomly adds random questions until chosen is full. If it needs half of
// the space or more, most random draws would be duplicates, so it shuffles the
// whole space instead.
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

// inOrder returns a strategy that produces each of the questions once, in order.
func inOrder[Q any](questions []Q) strategy[Q] {
	return func() []Q {
		next := questions[:min(1, len(questions))]
		questions = questions[len(next):]
		return next
	}
}

// atMost returns a strategy that calls draw the given number of times, and then
// produces nothing.
func atMost[Q any](turns int, draw strategy[Q]) strategy[Q] {
	return func() []Q {
		if turns == 0 {
			return nil
		}
		turns--
		return draw()
	}
}

// An rng draws random numbers from ranges, which may include negative numbers.
type rng struct{ *rand.Rand }

func newRNG(seed int64) rng { return rng{rand.New(rand.NewPCG(uint64(seed), 0))} }

// uniform returns a uniformly distributed number within bounds.
func (r rng) uniform(bounds solve.Range) int64 {
	return bounds.From + int64(r.Uint64N(uint64(bounds.To-bounds.From)+1))
}

// logUniform returns a number within bounds, with a bias toward the start. It
// chooses a bit length uniformly, and then a distance from the start of up to
// that length.
func (r rng) logUniform(bounds solve.Range) int64 {
	width := uint64(bounds.To - bounds.From)
	width >>= r.IntN(max(1, bits.Len64(width)))
	return r.uniform(solve.Range{From: bounds.From, To: bounds.From + int64(width)})
}

func contains(bounds solve.Range, value int64) bool {
	return bounds.From <= value && value <= bounds.To
}

// rangeSize returns the number of integers within bounds, which may exceed 2^63.
func rangeSize(bounds solve.Range) float64 { return float64(uint64(bounds.To-bounds.From)) + 1 }

// values yields the integers within bounds. It does not overflow if bounds.To
// is 2^63-1.
func values(bounds solve.Range) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for value := bounds.From; yield(value) && value < bounds.To; {
			value++
		}
	}
}
