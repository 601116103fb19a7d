package solve

import (
	"context"
	"errors"
	"iter"
	"math"
)

// stepsPerTurn is the approximate cost of simulating one turn, or of starting to trace
// one turn back with [SeatAt].
const stepsPerTurn = 20

// Turns returns an iterator over the seats that are eliminated during a range of turns,
// which must be between 1 and circle.N. Turn N gives the winner. Turns either simulates
// the game up to the last requested turn or computes each turn separately, whichever is
// cheaper, so it also works for circles that are far too large to simulate. The
// iteration stops after the first error.
//
// For example, with N = 41 and K = 3, turns 40..41 give seats 16 and 31.
func Turns(ctx context.Context, circle Circle, turns Range) iter.Seq2[int64, error] {
	if err := errors.Join(turns.Check(), checkWithin(circle.N, circle.K, "turn", turns.To)); err != nil {
		return errorSeq(err)
	}
	if simulationSteps(circle, turns) < tracingSteps(circle, turns) {
		return simulateTurns(ctx, circle, turns)
	}
	return traceTurns(ctx, circle, turns)
}

// TurnsSteps estimates the number of steps that [Turns] takes for the given circle and
// turns. A step takes a few nanoseconds.
func TurnsSteps(circle Circle, turns Range) float64 {
	return min(simulationSteps(circle, turns), tracingSteps(circle, turns))
}

func simulationSteps(c Circle, turns Range) float64 {
	if c.N > math.MaxInt32 {
		return math.Inf(1)
	}
	return float64(c.N)/64 + stepsPerTurn*float64(turns.To)
}

func tracingSteps(c Circle, turns Range) float64 {
	total := JosephusSteps(c.N, c.K)
	return sumOver(turns, func(turn int64) float64 { return stepsPerTurn + float64(total-JosephusSteps(c.N-turn, c.K)) })
}

func simulateTurns(ctx context.Context, circle Circle, turns Range) iter.Seq2[int64, error] {
	return func(yield func(int64, error) bool) {
		var turn int64
		for seat, err := range Order(ctx, circle.N, circle.K) {
			turn++
			if (turn >= turns.From || err != nil) && !yield(seat, err) || turn == turns.To {
				return
			}
		}
	}
}

func traceTurns(ctx context.Context, circle Circle, turns Range) iter.Seq2[int64, error] {
	return func(yield func(int64, error) bool) {
		for i := range turns.Len() {
			seat, err := SeatAt(ctx, circle.N, circle.K, turns.From+i)
			if !yield(seat, err) || err != nil {
				return
			}
		}
	}
}
