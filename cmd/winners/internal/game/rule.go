package game

import (
	"context"
	"fmt"
	"math"
)

// A Step gives the step at a turn, from the place in the circle, counted from 1, of the
// seat that left at the turn before; or at first 0.
type Step = func(turn, eliminated int64) int64

// A Rule is a way to count.
type Rule struct {
	// Description says what a turn counts, to follow "Each turn counts by".
	Description string
	// NewStep returns the steps of one game, to be asked for in the order of the turns.
	NewStep func() Step
	// ByTurn, if set, gives the same steps in any order.
	ByTurn func(turn int64) int64
	// Backward, if set, returns the same steps from a given turn down to 1. It takes a byte for each turn.
	Backward func(ctx context.Context, turns int64) (step func(turn int64) int64)
	// MaxTurns is how many turns have a step that is not 0, and fits an int64.
	MaxTurns int64
	// Seats, if above 0, is the only size of circle that the rule fits.
	Seats int64
}

func byTurn(description string, maxTurns int64, step func(turn int64) int64) *Rule {
	return &Rule{Description: description, ByTurn: step, MaxTurns: maxTurns, NewStep: func() Step {
		return func(turn, _ int64) int64 { return step(turn) }
	}}
}

// StepList has a step for each turn, and starts again when they run out.
func StepList(steps []int64) *Rule {
	return byTurn("the next step in the list", math.MaxInt64, func(turn int64) int64 {
		return steps[uint64(turn-1)%uint64(len(steps))]
	})
}

// IncreasingSteps counts first, which is not 0, and then one more at each turn.
func IncreasingSteps(first int64) *Rule {
	maxTurns := math.MaxInt64 - first + 1
	if first < 0 {
		maxTurns = -first
	}
	description := fmt.Sprintf("a step that starts at %d and increases by one", first)
	return byTurn(description, maxTurns, func(turn int64) int64 { return first + turn - 1 })
}

// Cards counts first, and after that the card of the seat that has just left.
func Cards(first int64, cards []int64) *Rule {
	description := fmt.Sprintf("the card of the last player eliminated (%d on the first turn)", first)
	return &Rule{Description: description, MaxTurns: math.MaxInt64, Seats: int64(len(cards)), NewStep: func() Step {
		return func(_, eliminated int64) int64 {
			if eliminated == 0 {
				return first
			}
			return cards[eliminated-1]
		}
	}}
}

// Primes counts 2, 3, 5 and so on.
func Primes() *Rule {
	return &Rule{Description: "the next prime", MaxTurns: math.MaxInt64, Backward: primesBackward, NewStep: func() Step {
		var s sieve
		return func(_, _ int64) int64 { return s.next() }
	}}
}
