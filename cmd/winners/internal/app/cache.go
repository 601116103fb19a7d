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

// maintenanceLockWait is how long a command whose job is the cache waits for a lock. It
// has no answer to give in the meantime, so it waits longer than a question.
const maintenanceLockWait = 30 * time.Second

var cachedOnlyFlag = cacheGroup.BoolFlag("cached-only", "only return cached answers; exit with status 4 on a cache miss")

// cachedOnlyConflict lists the flags that bypass the cache.
var cachedOnlyConflict = cachedOnlyFlag.Excludes(noCacheFlag, stepsFlag, cardsFlag, greedyFlag, circleMethodFlag, explainFlag)

// A cacheLocation is where the user wants the answers kept.
type cacheLocation struct {
	path       string // Absolute; or empty, and then
	pathErr    error  // this is why.
	isExplicit bool   // By --db.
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

// cacheModeFromFlags returns how either game should use the cache. The result has no Store yet.
func cacheModeFromFlags(inv *cmdline.Invocation) game.Cache {
	return game.Cache{Disabled: inv.Has(noCacheFlag), Only: inv.Has(cachedOnlyFlag)}
}

// openQueryStore returns a Store that answers whatever the state of the cache, with at most
// one warning. It touches no file until it is asked. report receives its progress.
func (e env) openQueryStore(inv *cmdline.Invocation, report func(done, total int64)) *store.Store {
	isReadOnly := inv.Has(readOnlyFlag, cachedOnlyFlag)
	var once sync.Once
	warn := func(err error) {
		if isReadOnly && errors.Is(err, store.ErrReadOnly) {
			return
		}
		if isReadOnly || !errors.Is(err, store.ErrChecksum) { // Otherwise the row has been repaired already.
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
	s, _ := store.Open(inv.Context(), path, options) // With an absolute path, that cannot fail.
	inv.CloseOnExit(s)
	return s
}

// announceMigration tells a person who is waiting why.
func (e env) announceMigration() {
	if !e.Quiet && console.IsTerminal(os.Stderr) {
		e.Logf("migrating %s to the latest schema; this happens only once, but can be slow if the file is large", e.cache.path)
	}
}

// reportMisses returns status 4, and says why, if only the cache was asked and it lacked an answer.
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

// failOnMiss yields the answer to a single question, or in place of a miss an error.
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

// Whether a command whose job is the cache changes it.
const (
	readAccess  = false
	writeAccess = true
)

// withCache runs job, whose failure is the command's, on the cache, and shows its progress under label.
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
	defer func() { _ = s.Close() }() // What was stored is committed.
	return e.cache.withHint(job(s, progress), "")
}

// checkExists returns an error if there is no cache to work on. An empty file is none either.
func (c cacheLocation) checkExists() error {
	info, err := os.Stat(c.path)
	isEmpty := err == nil && info.Size() == 0 && files.Exists(c.path)
	if c.pathErr == nil && (isEmpty || errors.Is(err, fs.ErrNotExist)) {
		return fmt.Errorf("no cache found at %s", c.path)
	}
	return nil
}

// warnIfMissing names a missing cache, which the command will take for an empty one.
func (e env) warnIfMissing() {
	if err := e.cache.checkExists(); err != nil {
		e.Warnf("%v", err)
	}
}

// requireCache returns a job that fails if the cache is missing. Taken for an empty one, a mistyped
// path would pass a check, or replace a good export.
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

// cacheHints are the ways out of each fault of the cache.
var cacheHints = []struct {
	err     error
	hint    string
	command string // If set, the arguments of a command that is printed after the remedy.
}{
	{store.ErrLocked, "try again when that program has finished, or " + otherCacheHint, ""},
	{store.ErrReadOnly, "check the permissions of the file and its directory, or " + otherCacheHint, ""},
	{store.ErrFull, "free some disk space, or " + otherCacheHint, ""},
	{store.ErrDamaged, "stop any programs that are using the file and move it aside to start a new cache, or " + otherCacheHint, ""},
	{store.ErrChecksum, "to repair the cache, run: ", "verify --fix"},
	{store.ErrForeign, otherCacheHint, ""},
	{store.ErrOlder, "to migrate it, run: ", "verify --fix"},
	{store.ErrNewer, "upgrade winners, or " + otherCacheHint, ""},
}

// withHint adds the way out to an error: the one for its kind of fault, or else
// the fallback, unless that is empty.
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
