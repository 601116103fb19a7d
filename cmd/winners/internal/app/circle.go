package app

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/solve"
)

// This file reads the N and K of josephus, order and plot, and the flags that stand for them.

var (
	stepsFlag = newValue("steps", "in place of K, count by a `LIST` of steps, by A.. for A, A+1 and so on, or by primes")
	cardsFlag = newValue("cards", "give each seat a card from `LIST`; K is the first step, and then the card of the seat that left")

	countingFlags = []flag{namesFlag, stepsFlag, cardsFlag}
)

const listHelp = `A LIST is items with commas between, or @FILE (@- for standard input). With --names or
--cards, N may be left out. A negative step counts the other way round.`

// A circleGame is one circle, or a range of them, and how it is counted and numbered.
type circleGame struct {
	n, k    solve.Range // Of which k is zero under --steps, and may be negative under --cards.
	isRange bool
	hugeN   *big.Int   // In place of n, if that is past 2^63-1.
	rule    *game.Rule // Nil for the standard game.
	seats   seating
}

// circle returns the first circle, which is the only one unless the game is a range.
func (g circleGame) circle() solve.Circle { return solve.Circle{N: g.n.From, K: g.k.From} }

// readCircle reads the arguments and flags of a game. With a range, it refuses the given flags.
func (c *call) readCircle(notForRanges ...flag) (g circleGame, err error) {
	if err := c.atMostOne(stepsFlag, cardsFlag); err != nil {
		return g, err
	}
	if rules := c.given(stepsFlag, cardsFlag); len(rules) > 0 {
		if err := c.without(rules[0].String(), firstOutFlag, circleMethodFlag); err != nil {
			return g, err
		}
	}
	wanted := []string{"N", "K"}
	if c.has(stepsFlag) {
		wanted = wanted[:1]
	}
	if c.has(stepsFlag) && len(c.args) == 2 {
		return g, c.usagef("--steps takes the place of K, so leave that out")
	}
	g.isRange = slices.ContainsFunc(c.args, func(arg string) bool { return strings.Contains(arg, "..") })
	if g.isRange {
		if err := c.without("a range", append(notForRanges, namesFlag, cardsFlag)...); err != nil {
			return g, err
		}
	}
	if g.seats, err = c.seating(); err != nil {
		return g, err
	}
	var cards []int64
	if c.has(cardsFlag) {
		if cards, err = readList(c, cardsFlag, stepList); err != nil {
			return g, err
		}
	}
	if err := c.wantSeatedArgs(max(len(cards), len(g.seats.names)), wanted...); err != nil {
		return g, err
	}
	if err := g.readSize(c.args[0], len(cards)); err != nil {
		return g, usage(err)
	}

	switch {
	case c.has(stepsFlag):
		g.rule, err = c.readSteps()
	case c.has(cardsFlag):
		g.k.From, err = parseStep("k", c.args[1])
		g.k.To, g.rule = g.k.From, game.Cards(g.k.From, cards)
		err = usage(err)
	default:
		g.k, err = parseRange("k", c.args[1])
	}
	if err == nil && g.rule != nil && g.n.To > g.rule.MostTurns {
		err = usagef("the step at turn %d would be 0, or pass 2^63-1", g.rule.MostTurns+1)
	}
	return g, err
}

// wantSeatedArgs is wantArgs for arguments that start with N, which a list of some seats
// may stand for.
func (c *call) wantSeatedArgs(listed int, names ...string) error {
	if listed > 0 && len(c.args) < len(names) {
		c.args = slices.Insert(c.args, 0, strconv.Itoa(listed))
	}
	return c.wantArgs(names...)
}

func (g *circleGame) readSize(text string, cards int) (err error) {
	if g.n, err = parseRange("n", text); err != nil {
		if g.isRange || cards > 0 || g.seats.names != nil {
			return err
		}
		g.hugeN, err = number.BigPositive("n", text)
		return err
	}
	if cards > 0 && g.n.From != int64(cards) {
		return fmt.Errorf("there are %s, but %s", console.Counted(g.n.From, "seat"), console.Counted(int64(cards), "card"))
	}
	return g.seats.check(g.n.From)
}

// refuseHuge refuses an n past 2^63-1, which only the standard winner takes.
func (g circleGame) refuseHuge() error {
	if g.hugeN != nil {
		return usagef("n is past the limit of 2^63-1")
	}
	return nil
}

func (c *call) readSteps() (*game.Rule, error) {
	text := number.Trim(c.value(stepsFlag))
	if strings.EqualFold(text, "primes") {
		return game.Primes(), nil
	}
	if start, isRising := strings.CutSuffix(text, ".."); isRising && !strings.HasPrefix(text, "@") {
		first, err := parseStep("the start of --steps", start)
		return game.Rising(first), usage(err)
	}
	steps, err := readList(c, stepsFlag, stepList)
	return game.List(steps), err
}

// step returns the steps of one game in a circle, for seats as the standard game has them.
func (g circleGame) step(circle solve.Circle) game.Step {
	if g.rule == nil {
		return func(_, _ int64) int64 { return circle.K }
	}
	step := g.rule.NewStep()
	return func(turn, left int64) int64 {
		if left > 0 {
			left = g.seats.show(circle, left) - g.seats.lowest + 1
		}
		return step(turn, left)
	}
}

// playingWork is about the steps of work that playing some turns of a rule takes.
func playingWork(turns float64) float64 { return 30 * turns }

// checkPlaying refuses a game under a rule whose first turns cannot be played within the limits.
func (l limiter) checkPlaying(n, turns int64) error {
	if n > math.MaxInt32 {
		return usagef("%s players are too many to play out, even for --no-limit", roughly(float64(n)))
	}
	return l.checkWork(playingWork(float64(turns)))
}

// winnerByRule returns the winner of a circle under the game's rule, as a standard seat.
func (g circleGame) winnerByRule(ctx context.Context, circle solve.Circle) (winner int64, err error) {
	if g.rule.ByTurn != nil {
		return solve.Survivor(ctx, circle.N, g.rule.ByTurn)
	}
	for winner, err = range solve.Play(ctx, circle.N, g.step(circle)) {
		continue
	}
	return winner, err
}

// checkWinnersByRule refuses more work than the limits allow for winnerByRule in every circle.
func (g circleGame) checkWinnersByRule(l limiter) error {
	if g.rule.ByTurn != nil {
		return l.checkWork(g.seatsInAll())
	}
	return cmp.Or(l.checkWork(playingWork(g.seatsInAll())), l.checkPlaying(g.n.To, 0))
}

func (g circleGame) seatsInAll() float64 {
	return (float64(g.n.From) + float64(g.n.To)) / 2 * float64(g.n.Len())
}
