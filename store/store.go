// Package store keeps the answers of package solve in one SQLite file.
//
// A question is looked up, and on a miss solved and stored. The cache is an aid
// and never a condition: when it fails, a question still gets its answer, the
// fault goes to [Options.Warn], and the cache is tried again a second later, then
// less often. Methods whose job is the cache, such as [Store.LookUpJosephus],
// [Store.Precompute] and [Store.Verify], return the fault instead.
//
// Each row has a checksum. One that fails it is never served: it is a miss, and is mended.
// A file of schema 1 has none, so its rows are solved again as they are read, unless they are costly.
//
// Any number of goroutines and processes may share a cache. A hit writes
// nothing and does not wait for a writer, and a process killed at any moment
// leaves the file sound.
//
// A [Store] may live as long as its program. However many goroutines ask it questions,
// it keeps about a hundred file descriptors at most. Each loop over rows holds two; past
// 16 loops at once, one waits up to [Options.LockWait] for another to end, and then
// takes two more. A Store holds none once it has been idle for two seconds. The file may
// then be removed or replaced, and the next call uses the new one. Never do that while any
// program is busy with it, or open it with a second copy of SQLite in the same process.
//
// A Store uses its own instance of the modernc.org/sqlite driver. SQL functions that a program
// registers on the shared driver are not available to it, and the program sees none of the Store's.
package store

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/winners/winners/store/internal/sqlite"
)

const defaultLockWait = 5 * time.Second

// Options adjust a [Store]. The zero value is ready to use.
type Options struct {
	// ReadOnly opens the cache without creating or migrating it, or changing any
	// row. A missing file is then an empty cache.
	ReadOnly bool

	// LockWait is how long to wait for another program's lock before failing
	// with [ErrLocked]. Zero means 5 seconds.
	LockWait time.Duration

	// Warn, if set, receives each cache fault that a call worked around.
	Warn func(error)

	// Progress, if set, is told how many of its rows a call has finished: the
	// misses of a batch, or the rows of a precompute, verify, merge or delete.
	Progress func(done, total int64)

	// Migrating, if set, is told when a call starts to migrate a file of an older schema. That
	// takes about a second for each million rows.
	Migrating func()

	// Lazy leaves the file untouched until the first call that needs it. What [Open]
	// would have refused is then a fault like any other: questions are answered without
	// the cache, until it can be opened.
	Lazy bool
}

// A Store answers questions through a cache. It is safe for concurrent use. It
// calls the functions in its [Options] one at a time, from any goroutine; they
// must not call the Store.
type Store struct {
	cache   *sqlite.Handle // Nil if there is none.
	options Options
	flights flights
	square  atomic.Pointer[square] // The last that was read, or nil.

	migrationTimedOut atomic.Bool // Set so that later queries do not try again.

	calling sync.Mutex // Held during a callback.

	mu               sync.Mutex // Guards the fields below.
	looking, storing backoff
	damaged          *sqlite.File // Questions leave it alone for as long as it stays the same.
}

// Open opens the cache at path, creating it and its folders if need be. A file of an older
// schema is migrated by the first call that stores or mends a row.
//
// A file that can be read but not written or migrated opens, and serves hits. A file that
// is damaged, another program's or from a newer release is an error, and is left
// as it was.
//
// With an empty path, Open cannot fail: it returns a Store with no database,
// which solves every question and stores nothing.
func Open(ctx context.Context, path string, options Options) (*Store, error) {
	options.LockWait = cmp.Or(options.LockWait, defaultLockWait)
	s := &Store{
		options: options,
		looking: backoff{consequence: "cache not used"},
		storing: backoff{consequence: "answer not stored"},
	}
	if path == "" {
		return s, nil
	}
	var err error
	s.cache, err = sqlite.NewHandle(path, sqlite.Options{Schema: schema, ReadOnly: options.ReadOnly, LockWait: options.LockWait})
	if err != nil {
		return nil, err
	}
	if !options.Lazy {
		if err := s.cache.Use(ctx, func(*sqlite.DB) error { return nil }); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Files returns the files that may hold the cache at a path that is no link: itself, and then its side
// files, such as the -wal file. They must be moved or removed together.
func Files(path string) []string { return sqlite.Files(path) }

// Close closes the cache. No row depends on it: each is committed before the call that
// solved it returns.
func (s *Store) Close() error {
	return s.cache.Close()
}

// fill runs a job that adds rows, and so needs a file that can be written.
func (s *Store) fill(ctx context.Context, job func(*sqlite.DB) error) error {
	if s.cache == nil {
		return fmt.Errorf("%w: the Store was opened without a path", ErrReadOnly)
	}
	if s.options.ReadOnly {
		return sqlite.Fault(s.cache.Path(), ErrReadOnly, "")
	}
	return s.cache.Use(ctx, func(db *sqlite.DB) error {
		if err := s.makeWritable(ctx, db, nil); err != nil {
			return err
		}
		return cmp.Or(job(db), db.CheckInPlace())
	})
}

// meter returns a function that reports more of total rows as finished.
func (s *Store) meter(total int64) func(rows int64) {
	var done int64
	return func(rows int64) {
		if s.options.Progress == nil {
			return
		}
		s.calling.Lock()
		defer s.calling.Unlock()
		done += rows
		s.options.Progress(min(done, total), total)
	}
}
