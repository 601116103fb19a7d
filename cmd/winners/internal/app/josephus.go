package app

import (
	"context"
	"io"
	"math"
	"math/big"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/textbook"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

var (
	explainFlag      = newSwitch("explain", "tell the game turn by turn")
	circleMethodFlag = newValue("method", "bypass the cache, and solve by `NAME`: "+either(circleMethodNames))
)

func josephusCommand() command {
	return command{
		name:      "josephus",
		arguments: "N K",
		summary:   "print who is left of N players when every K-th leaves",
		help: `Seats 1 to N stand in a circle. Count K seats, the starting one included; that one
leaves, and counting restarts at the next. The winner comes from the cache, or is
solved and stored. N may be as large as 10^1000, but above 2^63-1 is not stored.
N and K may be ranges, A..B, for every winner in them.

` + listHelp + `

Columns: n, k, winner, cached; and with --names, name.

Examples:
  winners josephus 41 3
  winners josephus 1e18 1000 --format json
  winners josephus 1..10000 3 --columns n,winner
  winners josephus 16 --names @class.txt --explain
  winners josephus 3501 --steps primes`,
		flags: slices.Concat([]flag{explainFlag, circleMethodFlag, gridFlag}, countingFlags, seatingFlags, resultFlags, []flag{rawTextFlag}),
		run:   runJosephus,
	}
}

// A circleRow is a Josephus result as it is shown.
type circleRow struct {
	store.JosephusResult
	// Above 2^63-1, these stand in for N and Winner.
	bigN, bigWinner *big.Int
}

// circleView shows many results; a single question changes it a little.
func circleView() view[circleRow] {
	intOrBig := func(e *output.Encoder, small int64, large *big.Int) {
		if large != nil {
			e.Big(large)
		} else {
			e.Int(small)
		}
	}
	return view[circleRow]{
		columns: []output.Column[circleRow]{
			{Name: "n", Write: func(e *output.Encoder, r *circleRow) { intOrBig(e, r.N, r.bigN) }},
			stepColumn(func(r *circleRow) int64 { return r.K }),
			{Name: "winner", Write: func(e *output.Encoder, r *circleRow) { intOrBig(e, r.Winner, r.bigWinner) }},
			boolColumn("cached", func(r *circleRow) bool { return r.Cached }),
			lineColumn[circleRow](),
		},
		defaults: []string{"n", "k", "winner"},
		answer:   "winner",
		format:   output.CSV,
	}
}

func runJosephus(c *call) error {
	notForRanges := []flag{explainFlag, circleMethodFlag}
	g, err := c.readCircle(notForRanges...)
	if err != nil {
		return err
	}
	method, err := choice(c, circleMethodFlag, "", circleMethodNames)
	if err != nil {
		return err
	}
	switch {
	case g.hugeN != nil && g.rule == nil && !c.on(gridFlag):
		return c.answerHugeCircle(g.hugeN, g.k.From, method, g.seats)
	case g.hugeN != nil:
		return g.refuseHuge()
	case g.isRange || c.on(gridFlag):
		if err := c.without("--grid", append(notForRanges, namesFlag, cardsFlag)...); err != nil {
			return err
		}
		return c.answerRange(g)
	case c.on(explainFlag):
		return c.explain(g.n.From, "players", func(w io.Writer) error { return textbook.ExplainJosephus(c.ctx, w, g.story()) })
	}

	circle := g.circle()
	solver := func(ctx context.Context, _, _ int64) (int64, error) { return g.winnerByRule(ctx, circle) }
	if g.rule != nil {
		err = g.checkWinnersByRule(c.limiter())
	} else {
		solver, err = circleMethod(method, circle, c.limiter())
	}
	if err != nil {
		return err
	}
	v := circleView().named(g.seats, "winner", func(r *circleRow) int64 { return r.Winner })
	return answer(c, v.alone(), func(*printer[circleRow]) (row circleRow, err error) {
		if method != "" || g.rule != nil {
			row.Circle = circle
			row.Winner, err = solver(c.ctx, circle.N, circle.K)
		} else {
			err = c.withAnswers(nil, func(s *store.Store) (err error) {
				row.JosephusResult, err = s.Josephus(c.ctx, circle.N, circle.K)
				return err
			})
		}
		row.Winner = g.seats.show(circle, row.Winner)
		return row, err
	})
}

// story returns a game as the textbook tells it.
func (g circleGame) story() textbook.Circle {
	circle := g.circle()
	story := textbook.Circle{
		N: circle.N, Step: g.step(circle), Lowest: g.seats.lowest, Named: g.seats.names != nil, FirstOut: g.seats.firstOut,
		Label: func(seat int64) string { return g.seats.label(g.seats.show(circle, seat)) },
	}
	if g.rule != nil {
		story.Counts = g.rule.Words
	}
	return story
}

// answerHugeCircle answers for an n above 2^63-1, without the cache.
func (c *call) answerHugeCircle(n *big.Int, k int64, method string, seats seating) error {
	if c.on(explainFlag) || method != "" && method != "jump" {
		return usagef("n is past 2^63-1, the limit for --explain and for every method but jump, even with --no-limit")
	}
	// Past 2^63, each doubling of n takes about (k-1)·ln 2 more jumps.
	bigSteps := float64(k-1) * math.Ln2 * float64(n.BitLen()-63)
	if err := c.limiter().checkWork(circleSteps(math.MaxInt64, k) + bigStepCost*bigSteps); err != nil {
		return err
	}
	return answer(c, circleView().alone(), func(*printer[circleRow]) (row circleRow, _ error) {
		winner, err := solve.JosephusBig(c.ctx, n, k)
		if err == nil {
			row.K, row.bigN, row.bigWinner = k, n, seats.showBig(n, k, winner)
		}
		return row, err
	})
}
