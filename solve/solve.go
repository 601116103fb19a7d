// Package solve gives exact answers for two games.
//
// In Josephus, seats 1 to n stand in a circle. Count k seats, the starting one
// included; that one leaves, and counting restarts at the next. The last seat
// left is the winner. [Josephus] finds it, and [Order] lists the seats as they
// leave. [Play] does the same when the step changes from turn to turn.
// [LeastK] and [SizesWonBy] find the k, or the n, with which a seat wins.
//
// In Predict the Winner, two players in turn take a score from either end of
// an array, each to maximise their own total. [Predict] finds both totals, and
// [Moves] a line of play that reaches them. [PredictGreedy] is for players
// who just take the larger end.
//
// Every function is safe for concurrent use, and returns the context's error
// soon after the context ends. None limits its own work: [JosephusSteps]
// estimates it beforehand.
package solve

import "errors"

var (
	// ErrInvalid reports a question that the game does not define, such as a
	// circle with no players or an array with no scores.
	ErrInvalid = errors.New("invalid question")

	// ErrTooLarge reports a question whose answer could overflow, or whose
	// working memory could not be addressed.
	ErrTooLarge = errors.New("question is too large")
)

// stride is the number of steps that a loop takes between looks at its
// context: a few milliseconds' worth.
const stride = 1 << 18
