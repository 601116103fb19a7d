package solve

import (
	"context"
	"fmt"
	"slices"
)

// Greedy specifies which players are greedy. A greedy player always takes the larger of
// the two scores at the ends of the array, or the left one if they are equal.
type Greedy int

// These values make the first player, the second player or both players greedy.
const (
	GreedyFirst Greedy = 1 << iota
	GreedySecond
	GreedyBoth = GreedyFirst | GreedySecond
)

// PredictGreedy plays Predict the Winner with one or two greedy players. It returns
// both players' totals and their moves, with one letter per move: L for the left end
// and R for the right end. A player who is not greedy knows that the opponent is, and
// maximizes their own total. The scores must pass [CheckScores].
//
// It uses O(n) memory, and takes O(n²) time with one greedy player or O(n) time with two.
//
// For example, with the scores [2, 2, 1, 5, 3, 8, 7, 3] and a greedy second player, the
// totals are 18 and 13.
func PredictGreedy(ctx context.Context, scores []int64, greedy Greedy) (totals Totals, moves string, _ error) {
	if greedy < GreedyFirst || greedy > GreedyBoth {
		return Totals{}, "", fmt.Errorf("%w: unknown Greedy value %d", ErrInvalid, greedy)
	}
	if err := CheckScores(scores); err != nil {
		return Totals{}, "", err
	}
	g := greedyGame{scores: scores, greedy: greedy, moves: make([]byte, 0, len(scores))}
	if greedy == GreedyBoth {
		for len(g.moves) < len(scores) && (len(g.moves)%pollInterval != 0 || ctx.Err() == nil) {
			g.move(0, 0)
		}
	} else {
		g.playMoves(ctx, make([]int64, len(scores)+1))
	}
	if err := ctx.Err(); err != nil {
		return Totals{}, "", err
	}
	return Totals{First: g.totals[0], Second: g.totals[1]}, string(g.moves), nil
}

// A greedyGame is a game in progress.
//
// The margin of a subarray of the scores is the total that the player to move collects
// from it, minus the opponent's total. It is a signed sum of distinct scores, so it
// cannot overflow.
type greedyGame struct {
	scores []int64
	greedy Greedy
	low    int // The index of the first remaining score.
	moves  []byte
	totals [2]int64
}

func (g *greedyGame) remaining() int { return len(g.scores) - len(g.moves) }

// isGreedy reports whether the player who moves when length scores remain is greedy.
func (g *greedyGame) isGreedy(length int) bool {
	return g.greedy&(GreedyFirst<<((len(g.scores)-length)%2)) != 0
}

// move makes one move. afterLeft and afterRight are the margins of the subarrays that
// would remain after taking the left and the right end.
func (g *greedyGame) move(afterLeft, afterRight int64) {
	left, right := g.scores[g.low], g.scores[g.low+g.remaining()-1]
	if g.isGreedy(g.remaining()) {
		afterLeft, afterRight = 0, 0
	}
	total := &g.totals[len(g.moves)%2]
	if left-afterLeft >= right-afterRight {
		*total, g.low, g.moves = *total+left, g.low+1, append(g.moves, 'L')
	} else {
		*total, g.moves = *total+right, append(g.moves, 'R')
	}
}

// playMoves makes len(ends)-1 moves. ends holds the margins of all the subarrays that
// can remain after those moves, from left to right.
//
// Storing the margins of all subarrays would take O(n²) memory, so they are recomputed
// instead, as in Hirschberg's algorithm. playMoves computes the margins at the halfway
// point, which determine the first half of the moves. For the second half, it only
// needs the margins within the subarray that then remains. The two recursive calls
// together take half as long as the whole.
func (g *greedyGame) playMoves(ctx context.Context, ends []int64) {
	moves, low := len(ends)-1, g.low
	if moves == 1 {
		g.move(ends[1], ends[0])
		return
	}
	later := moves / 2
	halfWay := slices.Clone(ends)
	for length := g.remaining() - moves + 1; len(halfWay) > moves-later+1; length++ {
		if ctx.Err() != nil {
			return
		}
		halfWay = g.extendMargins(halfWay, length)
	}
	g.playMoves(ctx, halfWay)
	if ctx.Err() == nil {
		g.playMoves(ctx, ends[g.low-low:][:later+1])
	}
}

// extendMargins takes the margins of the subarrays of length-1 scores that start at
// g.low, g.low+1 and so on. It overwrites them with the margins of the subarrays of
// length scores, and returns those.
func (g *greedyGame) extendMargins(margins []int64, length int) []int64 {
	longer := margins[:len(margins)-1]
	lefts, rights := g.scores[g.low:][:len(longer)], g.scores[g.low+length-1:][:len(longer)]
	isGreedy := g.isGreedy(length)
	for i, left := range lefts {
		byLeft, byRight := left-margins[i+1], rights[i]-margins[i]
		best := max(byLeft, byRight)
		if isGreedy {
			best = byLeft
		}
		if isGreedy && left < rights[i] {
			best = byRight
		}
		longer[i] = best
	}
	return longer
}
