package app

import (
	"context"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

func precomputeCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "precompute",
		Arguments: "[--max N] [-n RANGE] [-k RANGE]",
		Summary:   "Compute and cache the Josephus winners for ranges of N and K",
		Help: `
  winners precompute
  winners precompute -n 1e15..1e15+999 -k 2..10

For each number of players (n) and step (k), precompute stores the winning seat
of a circle of n players in which every k-th player is eliminated. By default,
n and k both range from 1 to 500, which produces 250,000 rows.

Rows that are already cached are kept. If precompute is interrupted, run the
same command again to finish.`,
		Flags:       slices.Concat(rangeFlags, flags{dbFlag}, runFlags),
		Unsupported: flags{noCacheFlag, readOnlyFlag},
		Prepare:     preparePrecompute,
	}
}

type precomputeOptions struct {
	env
	circles game.Circles
}

func preparePrecompute(inv *cmdline.Invocation) cmdline.Job {
	o := precomputeOptions{newEnv(inv), rangesFromFlags(inv)}
	inv.ExactArgs()
	o.checkCost(inv, func() game.Cost {
		return game.Cost{game.Rows: o.circles.Count(), game.Work: solve.JosephusTableSteps(o.circles.N, o.circles.K)}
	})
	return o.run
}

func (o precomputeOptions) run(ctx context.Context) error {
	start, n, k := time.Now(), o.circles.N, o.circles.K
	var added int64
	err := o.withCache(ctx, writeAccess, "precomputing", func(s *store.Store, _ *console.Progress) (err error) {
		added, err = s.Precompute(ctx, n, k)
		return err
	})
	if err != nil {
		return cmdline.WithInterruptHint(err, "the rows stored so far were kept; run the same command again to finish")
	}
	o.Summarize(start, console.Pluralize(added, "new row")+" stored", humanize.Comma(n.Len()*k.Len()-added)+" already cached")
	return nil
}
