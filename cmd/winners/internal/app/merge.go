package app

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/store"
)

func mergeCommand() command {
	return command{
		name:      "merge",
		arguments: "FILE...",
		summary:   "add the rows of other caches",
		help: `The files are only read, and their rows are trusted. If one disagrees with the cache
on a row, nothing is taken from that file, and the exit status is 1. The cache itself
is passed over, and so are -wal and -shm files.

Examples:
  winners merge laptop.db
  winners merge shards/* --db shards/all.db`,
		needsCache: true,
		run:        runMerge,
	}
}

func runMerge(c *call) error {
	if len(c.args) == 0 {
		return c.usagef("FILE is missing")
	}
	c.args = files.Expand(c.args)
	start := time.Now()
	var added, merged, failed int64
	err := c.withCache(toWrite, "merging", func(s *store.Store) error {
		for _, typed := range c.shards() {
			rows, err := c.mergeFile(s, typed)
			added += rows
			ofSource, isOfSource := errors.AsType[*fs.PathError](err)
			switch {
			case err == nil:
				merged++
			case isOfSource:
				failed++
				c.Sayf("%s %s", typed, notMerged(rows, ofSource.Err))
			default: // The next file would fare no better.
				return fmt.Errorf("stopped in %s, with %s stored: %w", typed, console.Counted(added, "new row"), err)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	c.Summarize(start, console.Counted(merged, "file")+" merged", console.Counted(added, "new row"))
	if failed > 0 {
		return &exitError{status: statusFailed}
	}
	return nil
}

// shards returns the arguments, less what a pattern such as dir/* picks up along
// with them: the cache's own files, and the side files of the others.
func (c *call) shards() []string {
	ours, sideFiles := c.cacheFiles(), map[string]bool{}
	for _, typed := range c.args {
		path, err := files.Resolve(typed)
		if _, missing := os.Stat(path); err != nil || missing != nil {
			continue
		}
		for i, file := range databaseFiles(path) {
			sideFiles[file] = sideFiles[file] || i > 0
		}
	}
	return slices.DeleteFunc(slices.Clone(c.args), func(typed string) bool {
		path, err := files.Resolve(typed)
		if err == nil {
			path, err = files.Target(path)
		}
		return err == nil && (sideFiles[path] || isAmong(path, ours))
	})
}

func (c *call) mergeFile(s *store.Store, typed string) (added int64, _ error) {
	path, err := files.Resolve(typed)
	if err != nil {
		return 0, err
	}
	return s.Merge(c.ctx, path)
}

// notMerged says how far a file was merged, and why no further.
func notMerged(added int64, cause error) string {
	switch {
	case errors.Is(cause, store.ErrConflict):
		return fmt.Sprintf("was not merged: %v; winners verify shows which cache is wrong", cause)
	case added > 0:
		return fmt.Sprintf("was merged only in part, with %s: %v", console.Counted(added, "new row"), cause)
	}
	return fmt.Sprintf("was not merged: %v", cause)
}
