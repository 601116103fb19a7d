// Package solve computes exact answers for two games: Josephus and Predict the Winner.
//
// # Josephus
//
// In the Josephus game, n players stand in a circle. Their positions, called seats, are
// numbered from 1 to n. Starting at seat 1, the players count from 1 to k, and the
// player who counts k is eliminated. Counting then restarts at the next player. Each
// elimination is a turn, k is called the step, and the last remaining player is the
// winner. In this package, a circle means one such game, which is defined by n and k.
//
// [Josephus] returns the winner's seat, and [Order] lists the seats in the order in
// which they are eliminated. [Play] lists them for a game in which the step changes
// from turn to turn. [LeastK] and [SizesWonBy] search for values of k or n that make a
// given seat win.
//
// # Predict the Winner
//
// In Predict the Winner, two players take turns removing a score from either end of an array,
// and each tries to maximize their own total. [Predict] returns both totals under optimal play,
// and [Moves] returns a sequence of moves that achieves them. [PredictGreedy] solves a variant
// in which one or both players always take the larger end.
//
// # Cost and cancellation
//
// Functions that take a context return its error soon after it is done. They do not
// otherwise limit their running time, so use [JosephusSteps] to estimate it in advance.
// Estimates are measured in steps of computation, which take a few nanoseconds each
// and are unrelated to the step k.
//
// All functions are safe for concurrent use.
package solve

import "errors"

var (
	// ErrInvalid means that the arguments do not describe a valid game, such as a
	// circle with no players or an array with no scores.
	ErrInvalid = errors.New("invalid question")

	// ErrTooLarge means that the answer could overflow, or that computing it would need
	// more memory than can be addressed or more steps than the caller allowed.
	ErrTooLarge = errors.New("question is too large")
)

// pollInterval is the number of steps that a loop takes between checks of its context.
// That many steps take a few milliseconds.
const pollInterval = 1 << 18
