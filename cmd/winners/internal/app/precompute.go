package app

import (
	"time"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/store"
)

func precomputeCommand() command {
	return command{
		name:      "precompute",
		arguments: "[--max N] [-n RANGE] [-k RANGE]",
		summary:   "store every Josephus winner in a range",
		help: `By default n and k run from 1 to 500, which is 250,000 rows. Rows that are there
are kept, so running it again finishes an interrupted run.

Examples:
  winners precompute
  winners precompute --max 2000
  winners precompute -n 1e15..1e15+999 -k 2..10`,
		flags:      rangeFlags,
		needsCache: true,
		run:        runPrecompute,
	}
}

func runPrecompute(c *call) error {
	if err := c.wantArgs(); err != nil {
		return err
	}
	n, k, err := c.ranges(defaultRange())
	if err != nil {
		return err
	}
	if err := c.limiter().checkTable(n, k); err != nil {
		return err
	}

	start := time.Now()
	var added int64
	err = c.withCache(toWrite, "precomputing", func(s *store.Store) (err error) {
		added, err = s.Precompute(c.ctx, n, k)
		return err
	})
	if rows := n.Len() * k.Len(); err == nil {
		c.Summarize(start, console.Counted(added, "new row")+" stored", humanize.Comma(rows-added)+" already there")
	}
	return err
}
