package app

import (
	"errors"
	"time"

	"github.com/winners/winners/store"
)

func mergeCommand() command {
	return command{
		name:      "merge",
		arguments: "FILE...",
		summary:   "add the rows of other caches",
		help: `The files are only read, and their rows are trusted. If one disagrees with the cache
on a row, nothing is taken from that file, and the exit status is 1.

Examples:
  winners merge laptop.db
  winners merge shard-*.db --db all.db`,
		run: runMerge,
	}
}

func runMerge(c *call) error {
	if len(c.args) == 0 {
		return c.usagef("FILE is missing")
	}
	start := time.Now()
	var added, merged int64
	err := c.withCache(toFill, "merging", func(s *store.Store) error {
		for _, path := range c.args {
			rows, err := s.Merge(c.ctx, path)
			added += rows
			switch {
			case err == nil:
				merged++
			case c.ctx.Err() != nil, errors.Is(err, store.ErrReadOnly), errors.Is(err, store.ErrFull), errors.Is(err, store.ErrLocked):
				return err // The next file would fare no better.
			case errors.Is(err, store.ErrConflict):
				c.sayf("%v; nothing was taken from it; winners verify shows which cache is wrong", err)
			default:
				c.sayf("%v; %s was not merged", cannotRead(path, err), path)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	c.summarize(start, counted(merged, "file")+" merged", counted(added, "new row"))
	if merged < int64(len(c.args)) {
		return &exitError{status: statusFailed}
	}
	return nil
}
