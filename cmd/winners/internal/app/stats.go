package app

import (
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/store"
)

func statsCommand() command {
	return command{
		name:    "stats",
		summary: "print the cache's path, size, schema version and row counts",
		help: `Columns: path, bytes, schema_version, josephus_rows, predict_rows.

Examples:
  winners stats
  sqlite3 "$(winners stats --columns path)"`,
		flags:      resultFlags,
		needsCache: true,
		run:        runStats,
	}
}

type statsRow struct {
	store.Stats
	path string
}

func statsView() view[statsRow] {
	columns := []output.Column[statsRow]{
		{Name: "path", Write: func(e *output.Encoder, r *statsRow) { e.String(r.path) }},
		intColumn("bytes", func(r *statsRow) int64 { return r.Bytes }),
		intColumn("schema_version", func(r *statsRow) int64 { return int64(r.SchemaVersion) }),
		intColumn("josephus_rows", func(r *statsRow) int64 { return r.JosephusRows }),
		intColumn("predict_rows", func(r *statsRow) int64 { return r.PredictRows }),
	}
	names := columnNames(columns)
	return view[statsRow]{columns: columns, defaults: names, answer: "path", format: output.Text, single: true}
}

func runStats(c *call) error {
	if err := c.wantArgs(); err != nil {
		return err
	}
	p, err := newPrinter(c, statsView())
	if err != nil {
		return err
	}
	var row statsRow
	err = c.withCache(toRead, "counting", func(s *store.Store) (err error) {
		if row.path, err = c.cachePath(); err == nil {
			row.Stats, err = s.Stats(c.ctx)
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case p.style.Format == output.Text && !c.has(columnsFlag):
		return p.write(row.describe)
	}
	return p.print(func(table output.Table[statsRow]) error { return table.Row(&row) })
}

// describe writes the figures for a person to read.
func (r statsRow) describe(w io.Writer) error {
	_, err := fmt.Fprintf(w, "path:            %s\nsize:            %s\nschema version:  %d\njosephus rows:   %s\npredict rows:    %s\n",
		output.Printable(r.path), humanize.IBytes(uint64(r.Bytes)), r.SchemaVersion,
		humanize.Comma(r.JosephusRows), humanize.Comma(r.PredictRows))
	return err
}
