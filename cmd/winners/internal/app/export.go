package app

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

func exportCommand() cmdline.Command {
	const circles, arrays = `
  winners export josephus -o winners.csv
  winners export josephus --grid --max 20`, `
  winners export predict --length 1000.. --format jsonl
  winners export predict --hash 2751cb43`
	games := []cmdline.Command{{
		Name:    "josephus",
		Summary: "Export the cached Josephus winners, sorted by n and then k",
		Help: circles + "\n\nOnly cached rows are exported; use 'winners precompute' to add more.\n" +
			"With --grid, -n and -k default to 1..500.\n\n" + selectorHelp,
		Flags:       slices.Concat(rangeFlags, flags{gridFlag}, resultFlags, maintenanceFlags, flags{noLimitFlag}),
		Unsupported: flags{noCacheFlag},
		Conflicts:   conflicts{gridFlag.Excludes(columnsFlag)},
		Prepare:     prepareExportCircles,
	}, {
		Name:        "predict",
		Summary:     "Export the cached Predict the Winner results, sorted by hash",
		Help:        arrays + "\n\nThe available columns are the same as for 'winners predict', except for moves.\n\n" + selectorHelp,
		Flags:       slices.Concat(arrayFlags, flags{verdictsFlag, rawTextFlag}, resultFlags, maintenanceFlags),
		Unsupported: flags{noCacheFlag},
		Prepare:     prepareExportArrays,
	}}
	return cmdline.Command{
		Name:      "export",
		Arguments: "GAME",
		Summary:   "Export cached answers as CSV, JSON or another format",
		Help:      circles + arrays,
		Commands:  games,
	}
}

type exportOptions struct {
	env
	selection store.Selection
	requested store.Selection // The selection before --grid applies its default ranges.
	winners   printer[game.Winner]
	arrays    printer[game.Outcome]
}

func prepareExportArrays(inv *cmdline.Invocation) cmdline.Job {
	o := exportOptions{env: newEnv(inv), selection: selectionFromFlags(inv)}
	inv.ExactArgs()
	view := outcomeView().Without("moves")
	view.Format, view.Defaults = output.CSV, append([]string{"hash", "length"}, view.Defaults...)
	o.arrays = newPrinter(inv, o.env, view)
	return o.requireCache(o.exportArrays)
}

func prepareExportCircles(inv *cmdline.Invocation) cmdline.Job {
	o := exportOptions{env: newEnv(inv), selection: selectionFromFlags(inv)}
	o.requested = o.selection
	inv.ExactArgs()
	if inv.Has(gridFlag) {
		for _, f := range inv.Specified(nRangeFlag, kRangeFlag) {
			if isOpenRange(inv.Value(f)) {
				inv.UsageErrorf("invalid value %s for %s: --grid requires a range with an upper bound", number.Quote(inv.Value(f)), f)
			}
		}
		cs := rangesFromFlags(inv)
		o.selection = store.Selection{N: cs.N, K: cs.K}
		o.winners = newWinnersGridPrinter(inv, o.env, cs)
	} else {
		view := winnerView()
		view.Format = output.CSV
		o.winners = newPrinter(inv, o.env, view)
	}
	return o.requireCache(o.exportCircles)
}

// total returns the number of rows to export, or 0 if there is no progress bar
// to show it.
func (o exportOptions) total(ctx context.Context, s *store.Store, table store.Table, progress *console.Progress) (rows int64) {
	if progress.IsVisible {
		rows, _ = countRows(ctx, s, o.selection, table) // Reading the rows will report any error.
	}
	return rows
}

func (o exportOptions) exportArrays(ctx context.Context) error {
	return o.withCache(ctx, readAccess, "exporting", func(s *store.Store, progress *console.Progress) error {
		stored, which := s.PredictRows(ctx), "arrays"
		if o.selection != noSelectors {
			stored, which = s.PredictRowsIn(ctx, o.selection), "matching arrays"
		}
		rows := mapResults(stored, func(row store.PredictResult) game.Outcome { return game.Outcome{PredictResult: row} })
		count, err := o.arrays.print(ctx, console.TrackProgress(rows, progress, o.total(ctx, s, store.PredictTable, progress)))
		if err == nil && count == 0 {
			o.Warnf("the cache contains no %s; use 'winners predict' or 'winners batch predict' to add some", which)
		}
		return err
	})
}

func (o exportOptions) exportCircles(ctx context.Context) error {
	return o.withCache(ctx, readAccess, "exporting", func(s *store.Store, progress *console.Progress) error {
		cs, total := game.Circles{N: o.selection.N, K: o.selection.K}, o.total(ctx, s, store.JosephusTable, progress)
		var found solve.Range // The range of n in the exported rows.
		rows := mapResults(s.JosephusRows(ctx, cs.N, cs.K), func(row store.JosephusResult) game.Winner {
			if found.From == 0 {
				found.From = row.N
			}
			found.To = row.N
			return game.Winner{Circle: row.Circle, Seat: row.Winner, Cached: row.Cached}
		})
		count, err := o.winners.print(ctx, console.TrackProgress(rows, progress, total))
		// With a single k, the rows are a sequence that should have no gaps.
		if cs.K.From > 0 && cs.K.Len() == 1 {
			cs.N = cmp.Or(cs.N, found)
		}
		if err != nil {
			return err
		}
		o.warnAboutGaps(count, cs)
		if o.requested != o.selection {
			// An error is ignored, because this count is needed only for the warning.
			if stored, _ := countRows(ctx, s, o.requested, store.JosephusTable); stored > count {
				o.Warnf("the grid omits %s outside its default range of 1..%d; use -n, -k or --max to widen it",
					console.Pluralize(stored-count, "stored row"), game.DefaultMax)
			}
		}
		return nil
	})
}

// warnAboutGaps prints a warning if no rows were exported, or if both ranges
// are bounded and some of their rows are missing.
func (o exportOptions) warnAboutGaps(count int64, cs game.Circles) {
	hint := "precompute"
	if isBounded(cs.N) {
		hint += fmt.Sprintf(" -n %v", cs.N)
	}
	if isBounded(cs.K) {
		hint += fmt.Sprintf(" -k %v", cs.K)
	}
	hint = o.cache.command(hint)
	switch {
	case count == 0:
		o.Warnf("there are no rows to export; to compute them, run: %s", hint)
	case isBounded(cs.N) && isBounded(cs.K) && float64(count) < cs.Count():
		o.Warnf("the cache has only %s in this range; to fill the gaps, run: %s", console.Pluralize(count, "row"), hint)
	}
}

// isBounded reports whether a range was specified and has an upper bound.
func isBounded(r solve.Range) bool { return r.From > 0 && (r.To < math.MaxInt64 || r.From == r.To) }
