// Package store keeps the answers of package solve in one SQLite file.
//
// A question is looked up, and on a miss solved and stored. The cache is an aid
// and never a condition: when it fails, a question still gets its answer, and
// the fault goes to [Options.Warn]. Methods whose job is the cache, such as
// [Store.Precompute] and [Store.Verify], return the fault instead.
//
// Any number of goroutines and processes may share a cache. A hit writes
// nothing and does not wait for a writer, and a process killed at any moment
// leaves the file sound.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/winners/winners/migrations"
)

const (
	defaultLockWait = 5 * time.Second

	// restAfterFault is how long questions leave a failing cache alone, so that
	// each does not wait for the same lock or fill the same disk.
	restAfterFault = time.Minute
)

// Options adjust a [Store]. The zero value is ready to use.
type Options struct {
	// ReadOnly opens the cache without creating, migrating or changing it. A
	// missing file is then an empty cache.
	ReadOnly bool

	// LockWait is how long to wait for another program's lock before failing
	// with [ErrLocked]. Zero means 5 seconds.
	LockWait time.Duration

	// Warn, if set, receives each cache fault that a question worked around.
	Warn func(error)

	// Progress, if set, is told how many of its rows a call has finished: the
	// misses of a batch, or the rows of a precompute, verify or merge.
	Progress func(done, total int64)
}

// A Store answers questions through a cache. It is safe for concurrent use. It
// calls the functions in its [Options] one at a time, from any goroutine; they
// must not call the Store.
type Store struct {
	db      *database // Nil if there is none.
	options Options

	mu          sync.Mutex // Guards the fields below, and the callbacks.
	damaged     bool
	restReading time.Time // Until when questions skip the look-up.
	restWriting time.Time // Until when they skip the write.
}

// Open opens the cache at path, creating it and its folders if need be, and
// brings its schema up to date.
//
// A file that can be read but not written opens, and serves hits. A file that
// is damaged, another program's or from a newer release is an error, and is left
// as it was.
//
// With an empty path, Open cannot fail: it returns a Store with no database,
// which solves every question and stores nothing.
func Open(ctx context.Context, path string, options Options) (*Store, error) {
	options.LockWait = cmp.Or(options.LockWait, defaultLockWait)
	s := &Store{options: options}
	if path == "" {
		return s, nil
	}
	path, err := absolute(path)
	if err != nil {
		return nil, err
	}
	if s.db, err = openDatabase(ctx, path, options, migrations.FS); err != nil {
		return nil, err
	}
	return s, nil
}

// Close closes the cache. Stored rows are committed as they are written, so
// none depends on it.
func (s *Store) Close() error {
	if s.db == nil {
		return nil
	}
	return s.db.pool.Close()
}

// checkWritable returns the reason, if any is known, that a write would fail.
func (s *Store) checkWritable() error {
	if s.db == nil {
		return fmt.Errorf("a Store with no database is %w", ErrReadOnly)
	}
	return s.db.unwritable
}

// attempt runs one optional use of the cache on behalf of a question, and
// reports whether it succeeded. A fault is a warning that starts with
// consequence, and sets *rest, before which nothing more is attempted. Damage
// ends all use of the file.
func (s *Store) attempt(ctx context.Context, rest *time.Time, consequence string, use func() error) bool {
	s.mu.Lock()
	skip := s.db == nil || s.damaged || time.Now().Before(*rest)
	s.mu.Unlock()
	if skip {
		return false
	}
	err := use()
	if err == nil || ctx.Err() != nil {
		return err == nil
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	*rest = time.Now().Add(restAfterFault)
	s.damaged = s.damaged || errors.Is(err, ErrDamaged)
	if s.options.Warn != nil {
		s.options.Warn(fmt.Errorf("%s: %w", consequence, err))
	}
	return false
}

// meter returns a function that reports more of total rows as finished.
func (s *Store) meter(total int64) func(rows int64) {
	var done int64
	return func(rows int64) {
		if s.options.Progress == nil {
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		done += rows
		s.options.Progress(min(done, total), total)
	}
}
