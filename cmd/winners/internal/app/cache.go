package app

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/store"
)

// jobLockWait is how long a command whose job is the cache waits for a lock. It
// has no answer to give in the meantime, so it waits longer than a question.
const jobLockWait = 30 * time.Second

// cachePath returns the absolute path of the cache.
func (c *call) cachePath() (string, error) {
	path := os.Getenv("WINNERS_DB")
	if c.has(dbFlag) {
		path = c.value(dbFlag)
		if path == "" {
			return "", usagef("--db is empty; give a path, or use --no-cache")
		}
	}
	if path == "" {
		folder, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no folder for the cache: %w", err)
		}
		path = filepath.Join(folder, "winners", "winners.db")
	}
	return files.Resolve(path)
}

// withAnswers runs ask on a store that answers questions whatever the state of
// the cache, with at most one warning. report receives its progress.
func (c *call) withAnswers(report func(done, total int64), ask func(*store.Store) error) error {
	var once sync.Once
	warn := func(err error) {
		once.Do(func() { c.Warnf("%v", withRemedy(err, chooseAnother)) })
	}
	var path string // Empty for no cache.
	if !c.on(noCacheFlag) {
		var err error
		path, err = c.cachePath()
		if _, isUsage := errors.AsType[*exitError](err); isUsage {
			return err
		}
		if err != nil {
			warn(fmt.Errorf("cache not used: %w", err))
		}
	}
	s, err := store.Open(c.ctx, path, store.Options{Lazy: true, Warn: warn, Progress: report})
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }() // What was stored is committed.
	return ask(s)
}

// jobPath is cachePath for a command whose job is the cache.
func (c *call) jobPath() (string, error) {
	if c.on(noCacheFlag) {
		return "", usagef("--no-cache does not apply to %s, which works on the cache", c.parsed.Command.Name)
	}
	return c.cachePath()
}

// warnIfMissing reports whether there is no cache to work on, and says so.
func (c *call) warnIfMissing() bool {
	path, err := c.jobPath()
	if err != nil {
		return false
	}
	_, err = os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		c.Warnf("there is no cache at %s, so %s has nothing to do", path, c.parsed.Command.Name)
		return true
	}
	return false
}

// An intent is what a command whose job is the cache will do to it.
type intent int

const (
	toRead intent = iota
	toWrite
)

// withCache runs job, whose failure is the command's, on the cache, and shows its
// progress under label.
func (c *call) withCache(purpose intent, label string, job func(*store.Store) error) error {
	return c.withProgress(purpose, label, func(s *store.Store, _ *console.Progress) error { return job(s) })
}

// withProgress is withCache for a job that reports its own progress.
func (c *call) withProgress(purpose intent, label string, job func(*store.Store, *console.Progress) error) error {
	path, err := c.jobPath()
	if err != nil {
		return err
	}
	progress := c.ShowProgress(label)
	defer progress.Stop()
	s, err := store.Open(c.ctx, path, store.Options{
		ReadOnly: purpose == toRead, LockWait: jobLockWait, Progress: progress.Set,
		Warn: func(err error) { c.Warnf("%v", err) },
	})
	if err != nil {
		return &exitError{statusFailed, withRemedy(err, chooseAnother)}
	}
	defer func() { _ = s.Close() }() // What was stored is committed.
	return job(s, progress)
}

const chooseAnother = "choose another cache with --db"

// remedies are the ways out of each fault of the cache.
var remedies = []struct {
	fault  error
	remedy string
}{
	{store.ErrLocked, "try again when it has finished, or " + chooseAnother},
	{store.ErrReadOnly, "make it and its folder writable, or " + chooseAnother},
	{store.ErrFull, "free some space, or " + chooseAnother},
	{store.ErrDamaged, "to start afresh, stop every other run that uses it and then move it away; or " + chooseAnother},
	{store.ErrForeign, chooseAnother},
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
