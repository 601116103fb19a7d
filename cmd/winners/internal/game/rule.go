package game

import (
	"context"
	"fmt"
	"math"
)

// A Step returns the number of seats to count on a turn. eliminated is the
// position, starting from 1, of the seat that was eliminated on the previous
// turn, or 0 on the first turn.
type Step = func(turn, eliminated int64) int64

// A Rule determines the step on each turn, in a game whose step is not constant.
type Rule struct {
	// Description completes the sentence "The number of seats to count is ...".
	Description string
	// NewStep returns the step function for one game. That function must be called
	// for each turn in order.
	NewStep func() Step
	// ByTurn, if set, returns the step for any turn, and may be called in any order.
	ByTurn func(turn int64) int64
	// Backward, if set, returns a step function that must be called for each turn
	// from turns down to 1. It uses one byte of memory per turn.
	Backward func(ctx context.Context, turns int64) (step func(turn int64) int64)
	// MaxTurns is the number of turns before the step becomes 0 or overflows an int64.
	MaxTurns int64
	// Seats, if positive, is the only circle size that the rule can be used with.
	Seats int64
}

func byTurn(description string, maxTurns int64, step func(turn int64) int64) *Rule {
	return &Rule{Description: description, ByTurn: step, MaxTurns: maxTurns, NewStep: func() Step {
		return func(turn, _ int64) int64 { return step(turn) }
	}}
}

// StepList returns a rule that uses each of steps in turn, and then repeats them.
func StepList(steps []int64) *Rule {
	return byTurn("the next step in the list", math.MaxInt64, func(turn int64) int64 {
		return steps[uint64(turn-1)%uint64(len(steps))]
	})
}

// IncreasingSteps returns a rule whose step starts at first and increases by
// one on each turn. first must not be 0.
func IncreasingSteps(first int64) *Rule {
	maxTurns := math.MaxInt64 - first + 1
	if first < 0 {
		maxTurns = -first
	}
	description := fmt.Sprintf("a step that starts at %d and increases by one", first)
	return byTurn(description, maxTurns, func(turn int64) int64 { return first + turn - 1 })
}

// Cards returns a rule that gives each seat a card. The first step is first,
// and each later step is the card of the seat that was just eliminated.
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

// Primes returns a rule whose steps are the prime numbers 2, 3, 5 and so on.
func Primes() *Rule {
	return &Rule{Description: "the next prime", MaxTurns: math.MaxInt64, Backward: primesBackward, NewStep: func() Step {
		var s sieve
		return func(_, _ int64) int64 { return s.next() }
	}}
}
