package app

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/store"
)

func statsCommand() cmdline.Command {
	return cmdline.Command{
		Name:    "stats",
		Summary: "Print the cache's path, size, schema version and row counts",
		Help: `
  winners stats
  sqlite3 "$(winners stats --columns path)"

Output columns: path, bytes, schema_version, josephus_rows, predict_rows.`,
		Flags:       slices.Concat(resultFlags, maintenanceFlags),
		Unsupported: flags{noCacheFlag},
		Prepare:     prepareStats,
	}
}

type statsOptions struct {
	env
	printer  printer[statsRow]
	asReport bool
}

func prepareStats(inv *cmdline.Invocation) cmdline.Job {
	o := statsOptions{env: newEnv(inv)}
	inv.ExactArgs()
	o.printer = newPrinter(inv, o.env, statsView())
	o.asReport = o.printer.style.Format == output.Text && !inv.Has(columnsFlag)
	return o.run
}

func (o statsOptions) run(ctx context.Context) error {
	o.warnIfMissing()
	row := statsRow{path: o.cache.path}
	err := o.withCache(ctx, readAccess, "counting", func(s *store.Store, _ *console.Progress) (err error) {
		row.Stats, err = s.Stats(ctx)
		return err
	})
	if err != nil {
		return err
	}
	if o.asReport {
		return o.out.Write(ctx, row.describe)
	}
	_, err = o.printer.print(ctx, single(func() (statsRow, error) { return row, nil }))
	return err
}

type statsRow struct {
	store.Stats
	path string
}

// describe writes the statistics in a human-readable form.
func (r statsRow) describe(w io.Writer) error {
	_, err := fmt.Fprintf(w, "path:            %s\nsize:            %s\nschema version:  %d\njosephus rows:   %s\npredict rows:    %s\n",
		console.Printable(r.path), humanize.IBytes(uint64(r.Bytes)), r.SchemaVersion,
		humanize.Comma(r.JosephusRows), humanize.Comma(r.PredictRows))
	return err
}

func statsView() output.View[statsRow] {
	v := output.View[statsRow]{Format: output.Text, Single: true, Columns: []output.Column[statsRow]{
		{Name: "path", Write: func(e *output.Encoder, r *statsRow) { e.String(r.path) }},
		output.IntColumn("bytes", func(r *statsRow) int64 { return r.Bytes }),
		output.IntColumn("schema_version", func(r *statsRow) int64 { return int64(r.SchemaVersion) }),
		output.IntColumn("josephus_rows", func(r *statsRow) int64 { return r.JosephusRows }),
		output.IntColumn("predict_rows", func(r *statsRow) int64 { return r.PredictRows }),
	}}
	return v.WithAnswer("path", v.Names()...)
}
