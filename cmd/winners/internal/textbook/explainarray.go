package textbook

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"github.com/winners/winners/solve"
)

// An Array is a game of Predict the Winner to explain.
type Array struct {
	Scores []int64
	Greedy solve.Greedy // 0 if both players play optimally.
}

// ExplainPredict explains a game of Predict the Winner. For optimal play, it
// shows the result of each first move and one optimal sequence of moves. If a
// player is greedy, it shows the moves of that game.
func ExplainPredict(ctx context.Context, out io.Writer, a Array) error {
	w, scores := bufio.NewWriter(out), a.Scores
	printf := newPrintFunc(w)
	printf("The scores are %s.", formatScores(scores))
	printf("Each player in turn takes a score from either end. The first player wins ties.")
	if a.Greedy != 0 {
		if err := explainGreedy(ctx, printf, scores, a.Greedy); err != nil {
			_ = w.Flush() // Print the introduction anyway.
			return err
		}
		return w.Flush()
	}
	if err := explainFirstMoves(ctx, printf, scores); err != nil {
		return err
	}
	explainParity(printf, scores)

	moves, err := solve.Moves(ctx, scores)
	if err != nil {
		return err
	}
	printf("\nOne optimal sequence of moves, with the totals after each:")
	printMoves(printf, scores, moves)
	return w.Flush()
}

func explainGreedy(ctx context.Context, printf printFunc, scores []int64, greedy solve.Greedy) error {
	_, moves, err := solve.PredictGreedy(ctx, scores, greedy)
	if err != nil {
		return err
	}
	who := map[solve.Greedy]string{solve.GreedyFirst: "The first", solve.GreedySecond: "The second", solve.GreedyBoth: "Each"}
	printf("%s player always takes the larger end, or the left end if they are equal.", who[greedy])
	if greedy != solve.GreedyBoth {
		printf("The other player knows this, and plays to maximize their own total.")
	}
	printf("\nThe moves, with the totals after each:")
	printMoves(printf, scores, moves)
	return nil
}

func printMoves(printf printFunc, scores []int64, moves string) {
	var totals [2]int64
	for turn, move := range moves {
		var end string
		var score int64
		end, score, scores = take(scores, move)
		totals[turn%2] += score
		player := [2]string{"First", "Second"}[turn%2]
		text := fmt.Sprintf("  %s player takes %d from the %s (%d to %d).", player, score, end, totals[0], totals[1])
		printTurn(printf, text, formatScores(scores))
	}
	printf("\nThe first player %s.", describeOutcome(solve.Totals{First: totals[0], Second: totals[1]}))
}

func explainFirstMoves(ctx context.Context, printf printFunc, scores []int64) error {
	if len(scores) == 1 {
		return nil
	}
	printf("\nThe result of each first move, if both players then play optimally:")
	for _, move := range "LR" {
		end, score, rest := take(scores, move)
		reply, err := solve.Predict(ctx, rest) // In the remaining game, the second player moves first.
		if err != nil {
			return err
		}
		result := solve.Totals{First: score + reply.Second, Second: reply.First}
		printf("  Take %d from the %s: the first player %s, a margin of %d.", score, end, describeOutcome(result), result.Margin())
	}
	return nil
}

func explainParity(printf printFunc, scores []int64) {
	if len(scores)%2 != 0 {
		return
	}
	var sums [2]int64
	for i, score := range scores {
		sums[i%2] += score
	}
	printf("\nThe length is even, so the first player cannot lose. The scores in the odd positions "+
		"(1st, 3rd, ...) sum to %d, and the others sum to %d. One end is in an odd position and the "+
		"other is in an even one. Whichever kind the first player takes, the opponent must take the "+
		"other kind. So the first player can take all of either kind, and is guaranteed at least %d.",
		sums[0], sums[1], max(sums[0], sums[1]))
}

func take(scores []int64, move rune) (end string, score int64, rest []int64) {
	if move == 'L' {
		return "left", scores[0], scores[1:]
	}
	last := len(scores) - 1
	return "right", scores[last], scores[:last]
}

func describeOutcome(t solve.Totals) string {
	if t.First == t.Second {
		return fmt.Sprintf("ties %d to %d (a win)", t.First, t.Second)
	}
	verb := "loses"
	if t.FirstWins() {
		verb = "wins"
	}
	return fmt.Sprintf("%s %d to %d", verb, t.First, t.Second)
}
