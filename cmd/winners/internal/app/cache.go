package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/store"
)

// maintenanceLockWait is how long a command that operates on the cache waits
// for a lock. It is longer than the wait for a question, which can be answered
// without the cache.
const maintenanceLockWait = 30 * time.Second

var cachedOnlyFlag = cacheGroup.BoolFlag("cached-only", "only return cached answers; exit with status 4 on a cache miss")

// cachedOnlyConflict lists the flags that bypass the cache.
var cachedOnlyConflict = cachedOnlyFlag.Excludes(noCacheFlag, stepsFlag, cardsFlag, greedyFlag, circleMethodFlag, explainFlag)

// A cacheLocation is the location of the cache file.
type cacheLocation struct {
	path       string // An absolute path, or empty if pathErr is set.
	pathErr    error  // The reason why there is no path.
	isExplicit bool   // The user specified --db.
}

func cacheFromFlags(inv *cmdline.Invocation) cacheLocation {
	c, path := cacheLocation{isExplicit: inv.Has(dbFlag)}, inv.Value(dbFlag)
	switch {
	case !c.isExplicit:
		path, c.pathErr = store.DefaultPath()
	case path == "":
		c.pathErr = errEmptyDB
	}
	if c.pathErr != nil {
		return c
	}
	c.path, c.pathErr = files.Resolve(path)
	return c
}

var errEmptyDB = cmdline.UsageErrorf("--db is empty; specify a path, or use --no-cache")

// cacheModeFromFlags returns how either game should use the cache. The result
// has no Store yet.
func cacheModeFromFlags(inv *cmdline.Invocation) game.Cache {
	return game.Cache{Disabled: inv.Has(noCacheFlag), Only: inv.Has(cachedOnlyFlag)}
}

// openQueryStore returns a Store for answering questions. Caching is best
// effort: if the cache fails, questions are still answered, and at most one
// warning is printed. The file is not opened until the first query. The Store
// reports its progress to report.
func (e env) openQueryStore(inv *cmdline.Invocation, report func(done, total int64)) *store.Store {
	isReadOnly := inv.Has(readOnlyFlag, cachedOnlyFlag)
	var once sync.Once
	warn := func(err error) {
		if isReadOnly && errors.Is(err, store.ErrReadOnly) {
			return
		}
		// A writable Store has already repaired a row with a bad checksum, so that
		// error needs no hint.
		if isReadOnly || !errors.Is(err, store.ErrChecksum) {
			err = e.cache.withHint(err, otherCacheHint)
		}
		once.Do(func() { e.Warnf("%v", err) })
	}
	path := e.cache.path
	switch {
	case inv.Has(noCacheFlag), !inv.OK():
		path = ""
	case errors.Is(e.cache.pathErr, errEmptyDB):
		inv.Fail(e.cache.pathErr)
	case inv.Has(cachedOnlyFlag):
		inv.Fail(e.cache.pathErr)
		e.warnIfMissing()
	case e.cache.pathErr != nil:
		warn(fmt.Errorf("cache not used: %w", e.cache.pathErr))
	}
	options := store.Options{ReadOnly: isReadOnly, Lazy: true, Warn: warn, Progress: report, Migrating: e.announceMigration}
	s, _ := store.Open(inv.Context(), path, options) // Cannot fail with an absolute path.
	inv.CloseOnExit(s)
	return s
}

// announceMigration explains the delay that a migration causes, if standard
// error is a terminal.
func (e env) announceMigration() {
	if !e.Quiet && console.IsTerminal(os.Stderr) {
		e.Logf("migrating %s to the latest schema; this happens only once, but can be slow if the file is large", e.cache.path)
	}
}

// reportMisses prints a message and returns an error with exit status 4 if
// --cached-only was specified and an answer was not in the cache.
func (e env) reportMisses(c *game.Cache) error {
	switch {
	case !c.Only || c.Misses == 0:
		return nil
	case e.Quiet:
	case c.Hits+c.Misses == 1:
		e.Logf("the answer is not in the cache")
	default:
		e.Logf("the cache is missing %s of %s answers", humanize.Comma(c.Misses), humanize.Comma(c.Hits+c.Misses))
	}
	return cmdline.Exit(cmdline.StatusNegative)
}

// failOnMiss wraps the answer to a single question. If the answer is a miss
// with --cached-only, it yields an error instead.
func failOnMiss[R any](e env, c *game.Cache, answer iter.Seq2[R, error]) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		answer(func(result R, err error) bool {
			if err == nil {
				err = e.reportMisses(c)
			}
			return yield(result, err)
		})
	}
}

// Values for the writes argument of withCache.
const (
	readAccess  = false
	writeAccess = true
)

// withCache opens the cache and calls job, showing a progress bar with the
// given label. It is for commands that operate on the cache itself, so any
// cache error makes the command fail.
func (e env) withCache(ctx context.Context, writes bool, label string, job func(*store.Store, *console.Progress) error) error {
	if e.cache.pathErr != nil {
		return e.cache.pathErr
	}
	progress := e.ShowProgress(label)
	defer progress.Stop()
	s, err := store.Open(ctx, e.cache.path, store.Options{
		ReadOnly: !writes, LockWait: maintenanceLockWait, Progress: progress.Set, Migrating: e.announceMigration,
		Warn: func(err error) { e.Warnf("%v", err) },
	})
	if err != nil {
		return e.cache.withHint(err, otherCacheHint)
	}
	defer func() { _ = s.Close() }() // Everything has already been committed.
	return e.cache.withHint(job(s, progress), "")
}

// checkExists returns an error if the cache file does not exist or is empty.
func (c cacheLocation) checkExists() error {
	info, err := os.Stat(c.path)
	isEmpty := err == nil && info.Size() == 0 && files.Exists(c.path)
	if c.pathErr == nil && (isEmpty || errors.Is(err, fs.ErrNotExist)) {
		return fmt.Errorf("no cache found at %s", c.path)
	}
	return nil
}

// warnIfMissing prints a warning if the cache does not exist. The command then
// treats the cache as empty.
func (e env) warnIfMissing() {
	if err := e.cache.checkExists(); err != nil {
		e.Warnf("%v", err)
	}
}

// requireCache wraps job so that it fails if the cache does not exist. If a
// mistyped path were treated as an empty cache, it would pass verification, or
// replace a good export with an empty one.
func (e env) requireCache(job cmdline.Job) cmdline.Job {
	return func(ctx context.Context) error {
		if err := e.cache.checkExists(); err != nil {
			return fmt.Errorf("%w; check --db, or create the cache with: %s", err, e.cache.command("precompute"))
		}
		return job(ctx)
	}
}

// command returns a command line that runs winners on this cache, for the user to paste.
func (c cacheLocation) command(args string) string {
	if c.isExplicit {
		args += " --db " + number.ShellQuote(c.path)
	}
	return "winners " + args
}

const otherCacheHint = "choose another cache with --db"

// cacheHints lists how to fix each kind of cache error.
var cacheHints = []struct {
	err     error
	hint    string
	command string // If set, the arguments of a command that is printed after the hint.
}{
	{store.ErrLocked, "try again when that program has finished, or " + otherCacheHint, ""},
	{store.ErrReadOnly, "alternatively, " + otherCacheHint, ""},
	{store.ErrFull, "free some disk space, or " + otherCacheHint, ""},
	{store.ErrDamaged, "stop any programs that are using the file and move it aside to start a new cache, or " + otherCacheHint, ""},
	{store.ErrChecksum, "to repair the cache, run: ", "verify --fix"},
	{store.ErrForeign, otherCacheHint, ""},
	{store.ErrOlder, "to migrate it, run: ", "verify --fix"},
	{store.ErrNewer, "upgrade winners, or " + otherCacheHint, ""},
}

// withHint appends the matching hint from cacheHints to err. If none matches,
// it appends fallback, unless that is empty.
func (c cacheLocation) withHint(err error, fallback string) error {
	hint := fallback
	for _, r := range cacheHints {
		if errors.Is(err, r.err) {
			hint = r.hint
			if r.command != "" {
				hint += c.command(r.command)
			}
		}
	}
	if hint == "" {
		return err
	}
	return fmt.Errorf("%w; %s", err, hint)
}
