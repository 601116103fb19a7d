package app

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

var gridFlag = newSwitch("grid", "write a row for each n and a column for each k (default ranges: 1..500)")

// games are the first argument of export.
var games = []string{"josephus", "predict"}

func exportCommand() command {
	return command{
		name:      "export",
		arguments: "josephus [-n RANGE] [-k RANGE] [--grid] | predict",
		summary:   "write the stored rows of a game",
		help: `Rows are sorted by n then k, or by hash. Nothing is solved: precompute, batch and
single questions fill the tables.

The columns are those of josephus and predict, without moves.

Examples:
  winners export josephus -o winners.csv
  winners export josephus --grid --max 20
  winners export josephus -k 3 --columns n,winner --format text
  winners export predict --format jsonl`,
		flags:      slices.Concat(rangeFlags, []flag{gridFlag}, resultFlags),
		needsCache: true,
		run:        runExport,
	}
}

func runExport(c *call) error {
	game, err := c.takeWord("the game", games)
	if err != nil {
		return err
	}
	if err := c.wantArgs(); err != nil {
		return err
	}
	switch {
	case game == "predict":
		return exportArrays(c)
	case c.on(gridFlag):
		return exportGrid(c)
	}
	return exportCircles(c)
}

// export prints stored results, each as show makes it, and returns their number.
func export[A, R any](c *call, v view[R], stored func(*store.Store) iter.Seq2[A, error], show func(*R, A)) (rows int64, _ error) {
	p, err := newPrinter(c, v)
	if err != nil {
		return 0, err
	}
	err = c.withCache(toRead, "exporting", func(s *store.Store) error {
		return p.print(func(table output.Table[R]) error {
			var row R
			for result, err := range stored(s) {
				if show(&row, result); err == nil {
					err = table.Row(&row)
				}
				if err != nil {
					return err
				}
				rows++
			}
			return nil
		})
	})
	return rows, err
}

func exportArrays(c *call) error {
	if err := c.without("export predict", nRangeFlag, kRangeFlag, maxFlag, gridFlag); err != nil {
		return err
	}
	v := arrayView()
	v.defaults = append([]string{"hash", "length"}, v.defaults...)
	v.columns = dropColumn(v.columns, "moves")
	rows, err := export(c, v,
		func(s *store.Store) iter.Seq2[store.PredictResult, error] {
			return ahead(s.PredictRows(c.ctx), arraysAhead)
		},
		func(row *arrayRow, result store.PredictResult) { row.PredictResult = result })
	if err == nil && rows == 0 {
		c.Warnf("no arrays are stored; winners predict and winners batch predict store them")
	}
	return err
}

func exportCircles(c *call) error {
	n, k, err := c.ranges(solve.Range{})
	if err != nil {
		return err
	}
	rows, err := export(c, circleView(),
		func(s *store.Store) iter.Seq2[store.JosephusResult, error] {
			return ahead(s.JosephusRows(c.ctx, n, k), numbersAhead)
		},
		func(row *circleRow, result store.JosephusResult) { row.JosephusResult = result })
	if err == nil {
		c.warnOfGaps(rows, n, k)
	}
	return err
}

// warnOfGaps warns if no rows were found in the ranges, of which either may be
// zero for "every", or if both are given and some rows were not.
func (c *call) warnOfGaps(rows int64, n, k solve.Range) {
	remedy := "winners precompute"
	if n.From > 0 {
		remedy += fmt.Sprintf(" -n %v", n)
	}
	if k.From > 0 {
		remedy += fmt.Sprintf(" -k %v", k)
	}
	if c.has(dbFlag) {
		remedy += ", with the same --db,"
	}
	switch {
	case rows == 0:
		c.Warnf("there are no rows to export; %s stores them", remedy)
	case n.From > 0 && k.From > 0 && float64(rows) < area(n, k):
		c.Warnf("the range has gaps, with only %s stored; %s fills them", console.Counted(rows, "row"), remedy)
	}
}

func exportGrid(c *call) error {
	if err := c.without("--grid", columnsFlag); err != nil {
		return err
	}
	n, k, err := c.ranges(defaultRange())
	if err != nil {
		return err
	}
	if err := c.limiter().check(gridLimit, area(n, k), "cells"); err != nil {
		return err
	}
	to, style, err := c.resultStyle(output.CSV)
	if err != nil {
		return err
	}
	var rows int64
	err = c.withCache(toRead, "exporting", func(s *store.Store) error {
		return to.write(func(w io.Writer) (err error) {
			rows, err = writeGrid(c.ctx, w, style, n, k, s.JosephusRows(c.ctx, n, k))
			return err
		})
	})
	if err == nil {
		c.warnOfGaps(rows, n, k)
	}
	return err
}
