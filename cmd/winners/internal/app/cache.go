package app

import (
	"cmp"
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

// jobLockWait is how long a command whose job is the cache waits for a lock. It
// has no answer to give in the meantime, so it waits longer than a question.
const jobLockWait = 30 * time.Second

var cachedOnlyFlag = cacheGroup.BoolFlag("cached-only", "only return cached answers; exit with status 4 on a cache miss")

// cachedOnlyConflict lists the flags that bypass the cache.
var cachedOnlyConflict = cachedOnlyFlag.Excludes(noCacheFlag, stepsFlag, cardsFlag, greedyFlag, circleMethodFlag, explainFlag)

// A cache is where the user wants the answers kept.
type cache struct {
	path    string // Absolute; or empty, and then
	noPath  error  // this is why.
	isNamed bool   // By --db.
}

func readCache(l *cmdline.Invocation) cache {
	c, path := cache{isNamed: l.Has(dbFlag)}, l.Value(dbFlag)
	switch {
	case !c.isNamed:
		path, c.noPath = store.DefaultPath()
	case path == "":
		c.noPath = errEmptyDB
	}
	if c.noPath != nil {
		return c
	}
	c.path, c.noPath = files.Resolve(path)
	return c
}

var errEmptyDB = cmdline.UsageErrorf("--db is empty; specify a path, or use --no-cache")

// readCacheMode returns how either game should use the cache. The result has no Store yet.
func readCacheMode(l *cmdline.Invocation) game.Cache {
	return game.Cache{Disabled: l.Has(noCacheFlag), Only: l.Has(cachedOnlyFlag)}
}

// storeForQuestions returns a Store that answers whatever the state of the cache, with at most
// one warning. It touches no file until it is asked. report receives its progress.
func (e env) storeForQuestions(l *cmdline.Invocation, report func(done, total int64)) *store.Store {
	isReadOnly := l.Has(readOnlyFlag, cachedOnlyFlag)
	var once sync.Once
	warn := func(err error) {
		if isReadOnly && errors.Is(err, store.ErrReadOnly) {
			return
		}
		if isReadOnly || !errors.Is(err, store.ErrChecksum) { // Otherwise the row has been repaired already.
			err = e.cache.withRemedy(err, chooseAnother)
		}
		once.Do(func() { e.Warnf("%v", err) })
	}
	path := e.cache.path
	switch {
	case l.Has(noCacheFlag), !l.OK():
		path = ""
	case errors.Is(e.cache.noPath, errEmptyDB):
		l.Fail(e.cache.noPath)
	case l.Has(cachedOnlyFlag):
		l.Fail(e.cache.noPath)
		e.warnIfMissing()
	case e.cache.noPath != nil:
		warn(fmt.Errorf("cache not used: %w", e.cache.noPath))
	}
	options := store.Options{ReadOnly: isReadOnly, Lazy: true, Warn: warn, Progress: report, Migrating: e.announceMigration}
	s, _ := store.Open(l.Context(), path, options) // With an absolute path, that cannot fail.
	l.CloseOnExit(s)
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

// unlessMissed yields the answer to a single question, or in place of a miss an error.
func unlessMissed[R any](e env, c *game.Cache, answer iter.Seq2[R, error]) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		answer(func(result R, err error) bool { return yield(result, cmp.Or(err, e.reportMisses(c))) })
	}
}

// Whether a command whose job is the cache changes it.
const (
	toRead  = false
	toWrite = true
)

// withCache runs job, whose failure is the command's, on the cache, and shows its progress under label.
func (e env) withCache(ctx context.Context, writes bool, label string, job func(*store.Store, *console.Progress) error) error {
	if e.cache.noPath != nil {
		return e.cache.noPath
	}
	progress := e.ShowProgress(label)
	defer progress.Stop()
	s, err := store.Open(ctx, e.cache.path, store.Options{
		ReadOnly: !writes, LockWait: jobLockWait, Progress: progress.Set, Migrating: e.announceMigration,
		Warn: func(err error) { e.Warnf("%v", err) },
	})
	if err != nil {
		return e.cache.withRemedy(err, chooseAnother)
	}
	defer func() { _ = s.Close() }() // What was stored is committed.
	return e.cache.withRemedy(job(s, progress), "")
}

// missing returns an error if there is no cache to work on. An empty file is none either.
func (c cache) missing() error {
	info, err := os.Stat(c.path)
	isEmpty := err == nil && info.Size() == 0 && files.Exists(c.path)
	if c.noPath == nil && (isEmpty || errors.Is(err, fs.ErrNotExist)) {
		return fmt.Errorf("no cache found at %s", c.path)
	}
	return nil
}

// warnIfMissing names a missing cache, which the command will take for an empty one.
func (e env) warnIfMissing() {
	if err := e.cache.missing(); err != nil {
		e.Warnf("%v", err)
	}
}

// needingCache returns a job that fails if the cache is missing. Taken for an empty one, a mistyped
// path would pass a check, or replace a good export.
func (e env) needingCache(job cmdline.Job) cmdline.Job {
	return func(ctx context.Context) error {
		if err := e.cache.missing(); err != nil {
			return fmt.Errorf("%w; check --db, or create the cache with: %s", err, e.cache.command("precompute"))
		}
		return job(ctx)
	}
}

// command returns a command line that runs winners on this cache, for the user to paste.
func (c cache) command(args string) string {
	if c.isNamed {
		args += " --db " + number.ShellQuote(c.path)
	}
	return "winners " + args
}

const chooseAnother = "choose another cache with --db"

// remedies are the ways out of each fault of the cache.
var remedies = []struct {
	fault   error
	remedy  string
	command string // If set, the arguments of a command that is printed after the remedy.
}{
	{store.ErrLocked, "try again when that program has finished, or " + chooseAnother, ""},
	{store.ErrReadOnly, "check the permissions of the file and its directory, or " + chooseAnother, ""},
	{store.ErrFull, "free some disk space, or " + chooseAnother, ""},
	{store.ErrDamaged, "stop any programs that are using the file and move it aside to start a new cache, or " + chooseAnother, ""},
	{store.ErrChecksum, "to repair the cache, run: ", "verify --fix"},
	{store.ErrForeign, chooseAnother, ""},
	{store.ErrOlder, "to migrate it, run: ", "verify --fix"},
	{store.ErrNewer, "upgrade winners, or " + chooseAnother, ""},
}

// withRemedy adds the way out to an error: the one for its kind of fault, or else
// the fallback, unless that is empty.
func (c cache) withRemedy(err error, fallback string) error {
	remedy := fallback
	for _, r := range remedies {
		if errors.Is(err, r.fault) {
			remedy = r.remedy
			if r.command != "" {
				remedy += c.command(r.command)
			}
		}
	}
	if remedy == "" {
		return err
	}
	return fmt.Errorf("%w; %s", err, remedy)
}
