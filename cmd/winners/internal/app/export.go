package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

func exportCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "export",
		Arguments: "josephus [-n RANGE] [-k RANGE] [--grid] | predict",
		Summary:   "write the stored rows of a game",
		Help: `Rows are sorted by n then k, or by hash. Nothing is solved: precompute, batch and
single questions fill the tables. A grid's ranges are 1..500 by default.

The columns are those of josephus and predict, without moves.

Examples:
  winners export josephus -o winners.csv
  winners export josephus --grid --max 20
  winners export predict --format jsonl`,
		SubjectName: "the game",
		Subjects:    []string{"josephus", "predict"},
		Flags:       slices.Concat(rangeFlags, flags{gridFlag}, resultFlags),
		Refuses:     flags{noCacheFlag},
		Conflicts:   []cmdline.Conflict{cmdline.NotFor("predict", nRangeFlag, kRangeFlag, maxFlag, gridFlag), cmdline.Exclusive(gridFlag, columnsFlag)},
		Read:        readExport,
	}
}

type exportOptions struct {
	env
	circles game.Circles // A zero range is every value.
	winners printer[game.Winner]
	grid    *gridPrinter // In its place.
	arrays  printer[game.Outcome]
}

func readExport(l *cmdline.Line) cmdline.Job {
	o := exportOptions{env: readEnv(l)}
	l.Want()
	switch {
	case l.Subject == "predict":
		view := outcomeView().Without("moves")
		view.Format, view.Defaults = output.CSV, append([]string{"hash", "length"}, view.Defaults...)
		o.arrays = readPrinter(l, o.env, view)
		return o.exportArrays
	case l.Has(gridFlag):
		o.circles = readRanges(l, game.DefaultMax)
		o.grid = readGrid(l, o.env, output.Grid{Corner: "n", Rows: o.circles.N, Columns: o.circles.K})
	default:
		view := winnerView()
		view.Format = output.CSV
		o.circles, o.winners = readRanges(l, 0), readPrinter(l, o.env, view)
	}
	return o.exportCircles
}

// statsFor returns the counts of rows, if a bar would show them.
func statsFor(ctx context.Context, s *store.Store, progress *console.Progress) (stats store.Stats) {
	if progress.IsShown {
		stats, _ = s.Stats(ctx) // The rows will report any fault.
	}
	return stats
}

func (o exportOptions) exportArrays(ctx context.Context) error {
	return o.withCache(ctx, toRead, "exporting", func(s *store.Store, progress *console.Progress) error {
		rows := mapped(s.PredictRows(ctx), func(row store.PredictResult) game.Outcome { return game.Outcome{PredictResult: row} })
		count, err := o.arrays.print(ctx, console.Count(rows, progress, statsFor(ctx, s, progress).PredictRows))
		if err == nil && count == 0 {
			o.Warnf("no arrays are stored; winners predict and winners batch predict store them")
		}
		return err
	})
}

func (o exportOptions) exportCircles(ctx context.Context) error {
	return o.withCache(ctx, toRead, "exporting", func(s *store.Store, progress *console.Progress) error {
		cs, total := o.circles, statsFor(ctx, s, progress).JosephusRows
		if cs.N.From > 0 && cs.K.From > 0 {
			total = int64(min(cs.Count(), float64(total)))
		}
		var found solve.Range // The values of n.
		rows := mapped(s.JosephusRows(ctx, cs.N, cs.K), func(row store.JosephusResult) game.Winner {
			found = solve.Range{From: cmp.Or(found.From, row.N), To: row.N}
			return game.Winner{Circle: row.Circle, Seat: row.Winner, Cached: true}
		})
		count, err := printWinners(ctx, o.winners, o.grid, console.Count(rows, progress, total))
		if cs.K.From > 0 && cs.K.Len() == 1 { // It is a sequence, which should have no gap.
			cs.N = cmp.Or(cs.N, found)
		}
		if err == nil {
			o.warnOfGaps(count, cs)
		}
		return err
	})
}

// warnOfGaps warns if no rows were found, or if both ranges are given and some rows were not.
func (o exportOptions) warnOfGaps(count int64, cs game.Circles) {
	remedy := "winners precompute"
	if cs.N.From > 0 {
		remedy += fmt.Sprintf(" -n %v", cs.N)
	}
	if cs.K.From > 0 {
		remedy += fmt.Sprintf(" -k %v", cs.K)
	}
	if o.cache.isNamed {
		remedy += ", with the same --db,"
	}
	switch {
	case count == 0:
		o.Warnf("there are no rows to export; %s stores them", remedy)
	case cs.N.From > 0 && cs.K.From > 0 && float64(count) < cs.Count():
		o.Warnf("the range has gaps, with only %s stored; %s fills them", console.Counted(count, "row"), remedy)
	}
}
