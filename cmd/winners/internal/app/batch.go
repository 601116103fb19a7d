package app

import (
	"context"
	"io"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/input"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

func batchCommand() command {
	return command{
		name:      "batch",
		arguments: "josephus|predict [FILE]",
		summary:   "answer each row of a file, or of standard input",
		help: `Reads CSV, TSV, plain text, JSON or JSON Lines, and answers the rows in order,
through the cache. A bad row is reported and keeps its place, the others are
answered, and the exit status is 3.

The columns are those of josephus and predict, and line, the line of the input.

Examples:
  winners batch josephus circles.csv -o winners.csv
  winners batch predict arrays.txt --format text
  winners batch predict judge.txt --layout count-length --columns margin`,
		flags: slices.Concat([]flag{layoutFlag}, seatingFlags, resultFlags),
		run:   runBatch,
	}
}

func runBatch(c *call) error {
	game, err := c.game()
	if err != nil {
		return err
	}
	if len(c.args) == 0 {
		c.args = []string{"-"}
	}
	if err := c.wantArgs("FILE"); err != nil {
		return err
	}
	if game == "josephus" {
		return batchCircles(c)
	}
	return batchArrays(c)
}

func batchCircles(c *call) error {
	if err := c.without("batch josephus", layoutFlag); err != nil {
		return err
	}
	seats, err := c.seating()
	if err != nil {
		return err
	}
	p, err := newPrinter(c, circleView())
	if err != nil {
		return err
	}
	limits := c.limiter()
	return (&pipeline[solve.Circle, store.JosephusResult, circleRow]{
		printer: p,
		read:    input.Circles,
		check: func(circle solve.Circle) error {
			if err := seats.check(circle.N); err != nil {
				return err
			}
			return limits.checkCircle(circle)
		},
		weigh: func(solve.Circle) int { return 1 },
		ask:   (*store.Store).JosephusBatch,
		show: func(_ context.Context, row *circleRow, result *store.JosephusResult, line int64) (bool, error) {
			row.JosephusResult, row.line = *result, line
			row.Winner = seats.show(result.Circle, result.Winner)
			return result.Cached, nil
		},
	}).run(c, c.args[0])
}

func batchArrays(c *call) error {
	if err := c.without("batch predict", startFlag, firstOutFlag, zeroBasedFlag); err != nil {
		return err
	}
	layout, err := choice(c, layoutFlag, input.Unknown, layouts)
	if err != nil {
		return err
	}
	p, err := newPrinter(c, arrayView())
	if err != nil {
		return err
	}
	showsMoves := p.shows("moves")
	return (&pipeline[[]int64, store.PredictResult, arrayRow]{
		printer: p,
		read: func(r io.Reader, note func(string), emit func(input.Row[[]int64]) error) error {
			return input.Arrays(r, layout, note, emit)
		},
		check: func([]int64) error { return nil }, // Reading has checked all there is.
		weigh: func(scores []int64) int { return 4 + len(scores)/8 },
		ask:   (*store.Store).PredictBatch,
		show: func(ctx context.Context, row *arrayRow, result *store.PredictResult, line int64) (_ bool, err error) {
			if row.PredictResult, row.line = *result, line; showsMoves {
				err = row.findMoves(ctx)
			}
			return result.Cached, err
		},
	}).run(c, c.args[0])
}
