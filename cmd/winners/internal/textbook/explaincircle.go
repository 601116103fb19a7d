package textbook

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/console"
)

// A Circle is a game of Josephus to explain.
type Circle struct {
	N        int64
	Step     func(turn, eliminated int64) int64 // The step function, as in [solve.Play].
	StepRule string                             // Describes the step, if it is not constant.

	FirstSeat int64                   // The number of the first seat: 0 or 1.
	Label     func(seat int64) string // The user's label for a seat of the standard game.
	Names     []string                // The players in the user's order, or nil.
	FirstOut  bool                    // The user chose the first seat to eliminate.
}

// ExplainJosephus explains a game of Josephus turn by turn.
func ExplainJosephus(ctx context.Context, out io.Writer, c Circle) error {
	label := c.Label
	c.Label = func(seat int64) string { return console.Printable(label(seat)) }
	w := bufio.NewWriter(out)
	printf := newPrintFunc(w)
	players := make([]int64, c.N) // In order, starting after the last seat eliminated.
	for i := range players {
		players[i] = int64(i + 1)
	}
	seat, numbering := "seat ", fmt.Sprintf(", numbered %d to %d", c.FirstSeat, c.FirstSeat+c.N-1)
	if c.Names != nil {
		given := c
		given.Label = func(place int64) string { return console.Printable(c.Names[place-1]) }
		seat, numbering = "", ": "+given.formatSeats(players)
	}
	printf("The circle has %s%s.", console.Pluralize(c.N, "seat"), numbering)
	if c.StepRule == "" {
		printf("Each turn counts %s, including the starting seat, and eliminates the last one. "+
			"Counting then continues from the next seat.\n", console.Pluralize(c.Step(1, 0), "seat"))
	} else {
		printf("On each turn, the number of seats to count is %s. The count includes the starting seat, and the last seat counted is eliminated. "+
			"Counting then continues from the next seat, or backward from the previous seat if the step is negative.\n", c.StepRule)
	}

	for turn, eliminated := int64(1), int64(0); len(players) > 1; turn++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		description, counted := c.describeCount(players, turn, c.Step(turn, eliminated))
		eliminated = counted[len(counted)-1]
		at := slices.Index(players, eliminated)
		players = append(players[at+1:], players[:at]...)
		printTurn(printf, fmt.Sprintf("Turn %d: %s %s%s is eliminated.", turn, description, seat, c.Label(eliminated)), c.formatSeats(players))
	}
	printf("%s%s is the last one remaining and wins.", strings.Replace(seat, "s", "S", 1), c.Label(players[0]))
	return w.Flush()
}

// ExplainRecurrence shows the arithmetic of [Linear], with one line for each
// circle size.
func ExplainRecurrence(ctx context.Context, out io.Writer, c Circle) error {
	w := bufio.NewWriter(out)
	printf := newPrintFunc(w)
	k, firstSeat := uint64(c.Step(1, 0)), uint64(c.FirstSeat)
	rule := "J(%v) = (%v + %d - 1) mod %[1]v + 1"
	if firstSeat == 0 {
		rule = "J(%v) = (%v + %d) mod %[1]v"
	}
	printf("J(n) is the winner in a circle of n seats, where counting starts at seat %d.", firstSeat)
	printf("After one elimination, the other n-1 form a circle that starts %s later.", console.Pluralize(int64(k), "seat"))
	printf("So "+rule+".\n\nJ(1) = %[4]d", "n", "J(n-1)", k, firstSeat)
	var winner uint64 // Numbered from 0.
	for size := uint64(2); size <= uint64(c.N) && ctx.Err() == nil; size++ {
		before := winner
		winner = (winner + k) % size
		printf(rule+" = %[4]d", size, before+firstSeat, k, winner+firstSeat)
	}
	if label := console.Printable(c.Label(int64(winner) + 1)); label != fmt.Sprint(winner+firstSeat) && ctx.Err() == nil {
		printf("\nIn the seating that you specified, the winner is %s.", label)
	}
	if err := ctx.Err(); err != nil {
		_ = w.Flush() // Print the lines that were computed before the interruption.
		return err
	}
	return w.Flush()
}

// describeCount returns a description of the counting on one turn, and the
// players who are counted in its final lap. The last of those players is
// eliminated.
func (c Circle) describeCount(players []int64, turn, step int64) (description string, counted []int64) {
	if c.StepRule != "" {
		description = fmt.Sprintf("step %d: ", step)
	}
	size := int64(len(players))
	description += "count "
	if step < 0 {
		description, step, players = description+"back ", -step, slices.Clone(players)
		back := players
		if turn == 1 { // The count starts at the first seat.
			back = players[1:]
		}
		slices.Reverse(back)
	}
	counted = players[:(step-1)%size+1]
	if laps := (step - 1) / size; laps > 0 {
		description += fmt.Sprintf("%s of %d, then ", console.Pluralize(laps, "full lap"), size)
	}
	if turn == 1 && c.FirstOut {
		return "as specified,", counted
	}
	return description + c.formatSeats(counted) + ";", counted
}

func (c Circle) formatSeats(seats []int64) string {
	if c.Names == nil {
		return abridge(seats, " ", c.Label)
	}
	return abridge(seats, ", ", func(seat int64) string {
		name := c.Label(seat)
		if strings.Contains(name, ",") {
			return `"` + name + `"`
		}
		return name
	})
}
