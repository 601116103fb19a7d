package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/store"
)

// jobLockWait is how long a command whose job is the cache waits for a lock. It
// has no answer to give in the meantime, so it waits longer than a question.
const jobLockWait = 30 * time.Second

var cachedOnlyFlag = cacheGroup.Switch("cached-only", "solve no miss; exit with status 4 if an answer is not stored")

// cachedOnlyConflict lists the flags that bypass the cache.
var cachedOnlyConflict = cachedOnlyFlag.Excludes(noCacheFlag, stepsFlag, cardsFlag, greedyFlag, circleMethodFlag, explainFlag)

// A cache is where the user wants the answers kept.
type cache struct {
	path    string // Absolute; or empty, and then
	noPath  error  // this is why.
	isNamed bool   // By --db.
}

func readCache(l *cmdline.Line) cache {
	c, path := cache{isNamed: l.Has(dbFlag)}, os.Getenv("WINNERS_DB")
	if c.isNamed {
		path = l.Text(dbFlag)
	}
	if path == "" && c.isNamed {
		c.noPath = errEmptyDB
		return c
	}
	if path == "" {
		folder, err := os.UserCacheDir()
		if err != nil {
			c.noPath = fmt.Errorf("there is no folder for the cache: %w", err)
			return c
		}
		path = filepath.Join(folder, "winners", "winners.db")
	}
	c.path, c.noPath = files.Resolve(path)
	return c
}

var errEmptyDB = cmdline.Usagef("--db is empty; give a path, or use --no-cache")

// storeForQuestions returns a Store that answers whatever the state of the cache, with at most
// one warning. It touches no file until it is asked. report receives its progress.
func (e env) storeForQuestions(l *cmdline.Line, report func(done, total int64)) *store.Store {
	isReadOnly := l.Has(readOnlyFlag, cachedOnlyFlag)
	var once sync.Once
	warn := func(err error) {
		if isReadOnly && errors.Is(err, store.ErrReadOnly) {
			return
		}
		if isReadOnly || !errors.Is(err, store.ErrChecksum) { // Otherwise the row has been repaired already.
			err = withRemedy(err, chooseAnother)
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
	l.CloseAfter(s)
	return s
}

// announceMigration tells a person who is waiting why.
func (e env) announceMigration() {
	if !e.Quiet && console.IsTerminal(os.Stderr) {
		e.Sayf("migrating %s to the latest schema; this is done once, and a large file takes a while", e.cache.path)
	}
}

// reportMisses returns status 4, and says why, if only the cache was asked and it lacked an answer.
func (e env) reportMisses(c *game.Cache) error {
	switch {
	case !c.Only || c.Misses == 0:
		return nil
	case e.Quiet:
	case c.Hits+c.Misses == 1:
		e.Sayf("the answer is not in the cache")
	default:
		e.Sayf("the cache lacks %s of %s answers", humanize.Comma(c.Misses), humanize.Comma(c.Hits+c.Misses))
	}
	return cmdline.Exit(cmdline.StatusNo)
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
		return withRemedy(err, chooseAnother)
	}
	defer func() { _ = s.Close() }() // What was stored is committed.
	return withRemedy(job(s, progress), "")
}

// missing returns an error if there is no cache to work on. An empty file is none either.
func (c cache) missing() error {
	info, err := os.Stat(c.path)
	isEmpty := err == nil && info.Size() == 0 && files.Exists(c.path)
	if c.noPath == nil && (isEmpty || errors.Is(err, fs.ErrNotExist)) {
		return fmt.Errorf("there is no cache at %s", c.path)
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
			return fmt.Errorf("%w; check --db, or store some rows with winners precompute", err)
		}
		return job(ctx)
	}
}

const chooseAnother = "choose another cache with --db"

// remedies are the ways out of each fault of the cache.
var remedies = []struct {
	fault  error
	remedy string
}{
	{store.ErrLocked, "try again when it has finished, or " + chooseAnother},
	{store.ErrReadOnly, "or " + chooseAnother},
	{store.ErrFull, "free some space, or " + chooseAnother},
	{store.ErrDamaged, "to start afresh, stop every other run that uses it and then move it away; or " + chooseAnother},
	{store.ErrChecksum, "winners verify --fix mends every such row"},
	{store.ErrForeign, chooseAnother},
	{store.ErrOlder, "winners verify --fix migrates it"},
	{store.ErrNewer, "upgrade winners, or " + chooseAnother},
}

// withRemedy adds the way out to an error: the one for its kind of fault, or else
// the fallback, unless that is empty.
func withRemedy(err error, fallback string) error {
	remedy := fallback
	for _, r := range remedies {
		if errors.Is(err, r.fault) {
			remedy = r.remedy
		}
	}
	if remedy == "" {
		return err
	}
	return fmt.Errorf("%w; %s", err, remedy)
}
