package app

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// games are the first argument of export.
var games = []string{"josephus", "predict"}

func exportCommand() command {
	return command{
		name:      "export",
		arguments: "josephus [-n RANGE] [-k RANGE] [--grid] | predict",
		summary:   "write the stored rows of a game",
		help: `Rows are sorted by n then k, or by hash. Nothing is solved: precompute, batch and
single questions fill the tables. A grid's ranges are 1..500 by default.

The columns are those of josephus and predict, without moves.

Examples:
  winners export josephus -o winners.csv
  winners export josephus --grid --max 20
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

// withStored runs job on the stored rows of a table, with a bar if total can tell their number.
func withStored[A any](c *call, stored func(*store.Store) iter.Seq2[A, error], total func(store.Stats) int64, job func(iter.Seq2[A, error]) error) error {
	return c.withProgress(toRead, "exporting", func(s *store.Store, progress *console.Progress) error {
		var stats store.Stats
		if progress.IsShown {
			stats, _ = s.Stats(c.ctx) // The rows will report any fault.
		}
		return job(counted(stored(s), progress, total(stats)))
	})
}

func (c *call) withStoredCircles(n, k solve.Range, job func(iter.Seq2[store.JosephusResult, error]) error) error {
	stored := func(s *store.Store) iter.Seq2[store.JosephusResult, error] {
		return ahead(s.JosephusRows(c.ctx, n, k), numbersAhead)
	}
	return withStored(c, stored, func(stats store.Stats) int64 {
		switch {
		case n.From > 0 && k.From > 0:
			return int64(min(area(n, k), float64(stats.JosephusRows)))
		case n.From > 0 || k.From > 0:
			return 0
		}
		return stats.JosephusRows
	}, job)
}

func exportArrays(c *call) error {
	if err := c.without("export predict", nRangeFlag, kRangeFlag, maxFlag, gridFlag); err != nil {
		return err
	}
	v := arrayView()
	v.defaults = append([]string{"hash", "length"}, v.defaults...)
	v.columns = dropColumn(v.columns, "moves")
	p, err := newPrinter(c, v)
	if err != nil {
		return err
	}
	stored := func(s *store.Store) iter.Seq2[store.PredictResult, error] {
		return ahead(s.PredictRows(c.ctx), arraysAhead)
	}
	var rows int64
	err = withStored(c, stored, func(stats store.Stats) int64 { return stats.PredictRows }, func(results iter.Seq2[store.PredictResult, error]) (err error) {
		rows, err = printAll(p, results, func(row *arrayRow, result store.PredictResult) { row.PredictResult = result })
		return err
	})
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
	p, err := newPrinter(c, circleView())
	if err != nil {
		return err
	}
	var rows int64
	var found solve.Range // The values of n.
	err = c.withStoredCircles(n, k, func(results iter.Seq2[store.JosephusResult, error]) (err error) {
		rows, err = printAll(p, results, func(row *circleRow, result store.JosephusResult) {
			row.JosephusResult, found = result, solve.Range{From: cmp.Or(found.From, result.N), To: result.N}
		})
		return err
	})
	if k.From > 0 && k.Len() == 1 { // It is a sequence, which should have no gap.
		n = cmp.Or(n, found)
	}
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
	n, k, err := c.ranges(defaultRange())
	if err != nil {
		return err
	}
	to, style, err := c.gridStyle(n, k)
	if err != nil {
		return err
	}
	var rows int64
	err = c.withStoredCircles(n, k, func(results iter.Seq2[store.JosephusResult, error]) error {
		return to.write(func(w io.Writer) (err error) {
			rows, err = writeGrid(c.ctx, w, style, n, k, results)
			return err
		})
	})
	if err == nil {
		c.warnOfGaps(rows, n, k)
	}
	return err
}
