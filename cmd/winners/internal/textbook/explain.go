package textbook

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/winners/winners/solve"
)

// A Seating says how a circle's seats are shown.
type Seating struct {
	Lowest   int64                  // The number of the first seat: 0 or 1.
	Show     func(seat int64) int64 // Renumbers a seat of the standard game.
	FirstOut bool                   // The first to leave is named, not counted to.
}

// ExplainJosephus tells a game of Josephus turn by turn.
func ExplainJosephus(ctx context.Context, out io.Writer, circle solve.Circle, seating Seating) error {
	w := bufio.NewWriter(out)
	say := sayTo(w)
	say("The circle has %s, numbered %d to %d.", count(circle.N, "seat"), seating.Lowest, seating.Lowest+circle.N-1)
	say("Each turn counts %s, the starting one included, and the last one counted leaves.", count(circle.K, "seat"))
	say("The next count starts at the seat after it.\n")

	players := make([]int64, circle.N) // In counting order.
	for i := range players {
		players[i] = seating.Show(int64(i + 1))
	}
	for turn := 1; len(players) > 1; turn++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		size := int64(len(players))
		at := (circle.K - 1) % size
		var how string
		switch laps := (circle.K - 1) / size; {
		case turn == 1 && seating.FirstOut:
			how = "by the rule,"
		case laps > 0:
			how = fmt.Sprintf("count %s of %d, then %s;", count(laps, "full lap"), size, abridge(players[:at+1]))
		default:
			how = fmt.Sprintf("count %s;", abridge(players[:at+1]))
		}
		leaver := players[at]
		players = append(players[at+1:], players[:at]...)
		say("Turn %d: %s seat %d leaves. Remaining: %s", turn, how, leaver, abridge(players))
	}
	say("Seat %d is the last one left, and wins.", players[0])
	return w.Flush()
}

// ExplainPredict tells a game of Predict the Winner: what each first move is
// worth, and a line of best play.
func ExplainPredict(ctx context.Context, out io.Writer, scores []int64) error {
	w := bufio.NewWriter(out)
	say := sayTo(w)
	say("The scores are %s.", abridge(scores))
	say("The players take turns to take a score from either end. The first player wins a tie.")
	if err := explainFirstMoves(ctx, say, scores); err != nil {
		return err
	}
	explainParity(say, scores)

	moves, err := solve.Moves(ctx, scores)
	if err != nil {
		return err
	}
	say("\nOne line of best play:")
	var totals [2]int64
	for turn, move := range moves {
		var end string
		var score int64
		end, score, scores = take(scores, move)
		totals[turn%2] += score
		say("  Turn %d: the %s player takes %d from the %s. Totals: %d to %d. Remaining: %s",
			turn+1, [2]string{"first", "second"}[turn%2], score, end, totals[0], totals[1], abridge(scores))
	}
	say("\nThe first player %s.", outcome(solve.Totals{First: totals[0], Second: totals[1]}))
	return w.Flush()
}

func explainFirstMoves(ctx context.Context, say sayer, scores []int64) error {
	if len(scores) == 1 {
		return nil
	}
	say("\nWhat each first move is worth, if both play their best after it:")
	for _, move := range "LR" {
		end, score, rest := take(scores, move)
		reply, err := solve.Predict(ctx, rest) // There, the second player moves first.
		if err != nil {
			return err
		}
		result := solve.Totals{First: score + reply.Second, Second: reply.First}
		say("  Taking %d from the %s, the first player %s: a margin of %d.", score, end, outcome(result), result.Margin())
	}
	return nil
}

func explainParity(say sayer, scores []int64) {
	if len(scores)%2 != 0 {
		return
	}
	var sums [2]int64
	for i, score := range scores {
		sums[i%2] += score
	}
	say("\nThe length is even, so the first player cannot lose. The scores in the odd positions")
	say("(1st, 3rd, ...) sum to %d, and those in the even positions to %d. One end is odd and the", sums[0], sums[1])
	say("other even, and whichever kind the first player takes, both new ends are of the other")
	say("kind. So the first player can take all of either kind, and is sure of at least %d.", max(sums[0], sums[1]))
}

func take(scores []int64, move rune) (end string, score int64, rest []int64) {
	if move == 'L' {
		return "left", scores[0], scores[1:]
	}
	last := len(scores) - 1
	return "right", scores[last], scores[:last]
}

func outcome(t solve.Totals) string {
	verb := "loses"
	if t.First == t.Second {
		verb = "ties, and so wins,"
	} else if t.FirstWins() {
		verb = "wins"
	}
	return fmt.Sprintf("%s %d to %d", verb, t.First, t.Second)
}

// A sayer writes one line.
type sayer func(format string, args ...any)

func sayTo(w *bufio.Writer) sayer {
	return func(format string, args ...any) {
		_, _ = fmt.Fprintf(w, format+"\n", args...) // Flush reports the error.
	}
}

func count(n int64, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// abridge lists numbers, and of a long list only the two ends.
func abridge(numbers []int64) string {
	const most, end = 12, 4
	switch {
	case len(numbers) == 0:
		return "none"
	case len(numbers) > most:
		return abridge(numbers[:end]) + " ... " + abridge(numbers[len(numbers)-end:])
	}
	return strings.Trim(fmt.Sprint(numbers), "[]")
}
