package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/store"
)

func mergeCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "merge",
		Arguments: "FILE...",
		Summary:   "Copy rows from other cache files into the cache",
		Help: `
  winners merge shards/* --db shards/all.db
  winners merge ~/.cache/winners/winners.db -n 1e12.. --db large.db

The source files are not modified. Rows with a valid checksum are copied without
being solved again. If a file has an answer that conflicts with the cache,
nothing is copied from that file and the exit status is 1.

` + selectorHelp + `
If you select rows of only one game, the other game's rows are not copied.`,
		Flags:       slices.Concat(rangeFlags, arrayFlags, maintenanceFlags),
		Unsupported: flags{noCacheFlag, readOnlyFlag},
		Prepare:     prepareMerge,
	}
}

type mergeOptions struct {
	env
	sources   []string
	selection store.Selection
}

func prepareMerge(inv *cmdline.Invocation) cmdline.Job {
	if len(inv.Args) == 0 {
		inv.SyntaxErrorf("missing argument FILE")
	}
	return mergeOptions{newEnv(inv), files.ExpandGlobs(inv.Args), selectionFromFlags(inv)}.run
}

func (o mergeOptions) run(ctx context.Context) error {
	start := time.Now()
	var added, merged, failed int64
	err := o.withCache(ctx, writeAccess, "merging", func(s *store.Store, _ *console.Progress) error {
		for _, arg := range files.MergeSources(o.sources, o.cache.path) {
			rows, err := o.mergeFile(ctx, s, arg)
			added += rows
			sourceErr, isSourceError := errors.AsType[*fs.PathError](err)
			switch {
			case err == nil:
				merged++
			case isSourceError:
				failed++
				o.Logf("%s %s", arg, describeMergeFailure(arg, rows, sourceErr.Err))
			default: // The error is in the destination, so the other files would fail too.
				return fmt.Errorf("stopped while merging %s, after storing %s: %w", arg, console.Pluralize(added, "new row"), err)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	o.Summarize(start, console.Pluralize(merged, "file")+" merged", console.Pluralize(added, "new row"))
	if failed > 0 {
		return cmdline.Exit(cmdline.StatusFailed)
	}
	return nil
}

func (o mergeOptions) mergeFile(ctx context.Context, s *store.Store, arg string) (added int64, _ error) {
	path, err := files.Resolve(arg)
	if err != nil {
		return 0, err
	}
	if o.selection != noSelectors {
		return s.MergeOnly(ctx, path, o.selection)
	}
	return s.Merge(ctx, path)
}

// describeMergeFailure explains how much of a file was merged, and why the
// merge stopped.
func describeMergeFailure(file string, added int64, cause error) string {
	switch {
	case errors.Is(cause, store.ErrConflict):
		return fmt.Sprintf("was not merged: %v; run 'winners verify' on each cache to find out which is wrong", cause)
	case errors.Is(cause, store.ErrChecksum):
		return fmt.Sprintf("was not merged: %v; to repair it, run: winners verify --fix --db %s", cause, number.ShellQuote(file))
	case added > 0:
		return fmt.Sprintf("was only partly merged (%s): %v", console.Pluralize(added, "new row"), cause)
	}
	return fmt.Sprintf("was not merged: %v", cause)
}
