// Package game solves the two games with the options that the user chose: the
// counting rule, the seating, the algorithm and the limits. It does not depend
// on flags, and writes only to writers that it is given.
//
// Single questions, ranges, batches and pictures all use the same [Josephus] or
// [Predict] value. Seats in arguments and results use the user's numbering.
package game

import (
	"context"
	"fmt"
	"io"
	"math/big"

	"github.com/dustin/go-humanize/english"

	"github.com/winners/winners/cmd/winners/internal/textbook"
	"github.com/winners/winners/solve"
)

// DefaultMax is the largest n and k that are precomputed by default.
const DefaultMax = 500

// Josephus contains the options for playing Josephus in circles of any size.
type Josephus struct {
	Seating
	Rule   *Rule  // Nil for the standard game, in which every step is k.
	Method string // One of CircleMethods, or empty to use the cache.
	Limits Limits
	Cache  Cache // Cache.Store is needed only to find winners, and only if UsesCache is true.
}

// UsesCache reports whether winners are obtained from the Store.
func (g *Josephus) UsesCache() bool { return g.Rule == nil && g.Method == "" }

// A Circle is one game of Josephus. K is 0 if the Rule determines every step.
type Circle struct {
	solve.Circle
	// Offset is the distance from the first seat to the seat where counting starts.
	// With [Seating.FirstOut], it is the distance to the seat that is eliminated
	// first.
	Offset int64
}

// Circles is the set of games for every combination of N and K, ordered by N
// and then K. A single question is represented by ranges of length one.
type Circles struct {
	N, K   solve.Range
	Offset int64
	Huge   *big.Int // Replaces N if n exceeds 2^63-1. Only SolveHuge can solve such a circle.
}

// AsRange returns the Circles that contains only c.
func (c Circle) AsRange() Circles {
	return Circles{N: solve.Range{From: c.N, To: c.N}, K: solve.Range{From: c.K, To: c.K}, Offset: c.Offset}
}

// First returns the first circle.
func (cs Circles) First() Circle { return Circle{solve.Circle{N: cs.N.From, K: cs.K.From}, cs.Offset} }

// Count returns the number of circles.
func (cs Circles) Count() float64 { return float64(cs.N.Len()) * float64(cs.K.Len()) }

func (cs Circles) all(yield func(Circle) bool) {
	for i := range cs.N.Len() {
		for j := range cs.K.Len() {
			if !yield(Circle{solve.Circle{N: cs.N.From + i, K: cs.K.From + j}, cs.Offset}) {
				return
			}
		}
	}
}

// sum uses Simpson's rule to estimate the sum of a smooth function over the circles.
func (cs Circles) sum(f func(solve.Circle) float64) (sum float64) {
	if cs.Count() == 1 {
		return f(cs.First().Circle)
	}
	weights := [3]float64{1, 4, 1}
	for i, n := range [3]int64{cs.N.From, cs.N.From + cs.N.Len()/2, cs.N.To} {
		for j, k := range [3]int64{cs.K.From, cs.K.From + cs.K.Len()/2, cs.K.To} {
			sum += weights[i] * weights[j] * f(solve.Circle{N: n, K: k})
		}
	}
	return sum / 36 * cs.Count()
}

// CheckSize returns an error if the names or the Rule cannot be used with a
// circle of n seats.
func (g *Josephus) CheckSize(n int64) error {
	switch {
	case g.Names != nil && n != int64(len(g.Names)):
		return invalidf("the circle has %s, but the list has %s",
			english.Plural(int(n), "seat", ""), english.Plural(len(g.Names), "name", ""))
	case g.Rule != nil && g.Rule.Seats > 0 && n != g.Rule.Seats:
		return invalidf("the circle has %s, but the list has %s",
			english.Plural(int(n), "seat", ""), english.Plural(int(g.Rule.Seats), "card", ""))
	case g.Rule != nil && n-1 > g.Rule.MaxTurns:
		// The winner is not eliminated, so n-1 steps are needed.
		return invalidf("the step at turn %d would be 0 or exceed 2^63-1", g.Rule.MaxTurns+1)
	}
	return nil
}

// step returns the step function for one game. The function takes seat numbers
// of the standard game.
func (g *Josephus) step(c Circle) Step {
	if g.Rule == nil {
		return func(_, _ int64) int64 { return c.K }
	}
	step := g.Rule.NewStep()
	return func(turn, eliminated int64) int64 {
		if eliminated > 0 {
			eliminated = g.fromStandard(c, eliminated) - g.FirstSeat + 1
		}
		return step(turn, eliminated)
	}
}

// Explain writes an explanation of a game, or returns an error if it exceeds
// the limits.
func (g *Josephus) Explain(ctx context.Context, w io.Writer, c Circle) error {
	method := circleMethods.find(g.Method)
	if err := method.checkExplainable(g.Limits, c.N); err != nil {
		return err
	}
	description := textbook.Circle{
		N: c.N, Step: g.step(c), FirstSeat: g.FirstSeat, Names: g.Names, FirstOut: g.FirstOut,
		Label: func(seat int64) string { return g.Label(g.fromStandard(c, seat)) },
	}
	if g.Rule != nil {
		description.StepRule = g.Rule.Description
	}
	return method.explain(ctx, w, description)
}

// An invalidError reports a question that is invalid or exceeds a limit.
type invalidError struct{ message string }

func invalidf(format string, args ...any) error { return invalidError{fmt.Sprintf(format, args...)} }

func (e invalidError) Error() string { return e.message }

func (invalidError) Unwrap() error { return solve.ErrInvalid }
