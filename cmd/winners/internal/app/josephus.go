package app

import (
	"io"
	"math"
	"math/big"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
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

Columns: n, k, winner, cached.

Examples:
  winners josephus 41 3
  winners josephus 1e18 1000 --format json
  winners josephus 5 2 --explain`,
		flags: slices.Concat([]flag{explainFlag, circleMethodFlag}, seatingFlags, resultFlags),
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
			intColumn("k", func(r *circleRow) int64 { return r.K }),
			{Name: "winner", Write: func(e *output.Encoder, r *circleRow) { intOrBig(e, r.Winner, r.bigWinner) }},
			boolColumn("cached", func(r *circleRow) bool { return r.Cached }),
			lineColumn[circleRow](),
		},
		defaults: []string{"n", "k", "winner"},
		answer:   []string{"winner"},
		format:   output.CSV,
	}
}

func runJosephus(c *call) error {
	if err := c.wantArgs("N", "K"); err != nil {
		return err
	}
	n, err := number.BigPositive("n", c.args[0])
	if err != nil {
		return usage(err)
	}
	k, err := number.Positive("k", c.args[1])
	if err != nil {
		return usage(err)
	}
	method, err := choice(c, circleMethodFlag, "", circleMethodNames)
	if err != nil {
		return err
	}
	seats, err := c.seating()
	if err != nil {
		return err
	}
	if !n.IsInt64() {
		return c.answerHugeCircle(n, k, method, seats)
	}

	circle := solve.Circle{N: n.Int64(), K: k}
	if err := seats.check(circle.N); err != nil {
		return err
	}
	if c.on(explainFlag) {
		return c.explain(circle.N, "players", func(w io.Writer) error {
			show := func(seat int64) int64 { return seats.show(circle, seat) }
			return textbook.ExplainJosephus(c.ctx, w, circle, textbook.Seating{Lowest: seats.lowest, Show: show, FirstOut: seats.firstOut})
		})
	}
	solver, err := circleMethod(method, circle, c.limiter())
	if err != nil {
		return err
	}
	return answer(c, circleView().alone(), func(*printer[circleRow]) (row circleRow, err error) {
		if method != "" {
			row.Circle = circle
			row.Winner, err = solver(c.ctx, circle.N, circle.K)
		} else {
			err = c.withAnswers(nil, func(s *store.Store) (err error) {
				row.JosephusResult, err = s.Josephus(c.ctx, circle.N, circle.K)
				return err
			})
		}
		row.Winner = seats.show(circle, row.Winner)
		return row, err
	})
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
