// Package store caches the answers of package [solve] in a SQLite file.
//
// [Open] returns a [Store], which has three main uses:
//
//   - Precompute. [Store.Precompute] solves a range of Josephus games and stores their
//     winners.
//   - Look up. [Store.Josephus] and [Store.Predict] return the stored answer if there
//     is one (a hit). Otherwise (a miss) they compute the answer and store it.
//     [Store.LookUpJosephus] and [Store.LookUpPredict] only return stored answers.
//   - Export to CSV. [Store.JosephusRows] and [Store.PredictRows] iterate over the
//     stored rows, which can be written with [encoding/csv]. See the ExportCSV example.
//
// To share the cache of the winners command, open the path returned by [DefaultPath].
//
// A circle is one Josephus game: n players stand in a circle, and every k-th player is
// eliminated until only the winner remains. A seat is a player's position in the
// circle, from 1 to n. An array is the list of scores in one game of Predict the
// Winner. A query is a call that returns an answer and computes it if necessary:
// [Store.Josephus], [Store.Predict], their batch variants, and [Store.JosephusRange].
//
// # Errors
//
// Caching is best effort: if the cache fails, a query is still answered. The error is
// passed to [Options.Warn], and the cache is tried again after one second, then at
// longer intervals for as long as it keeps failing. Methods that operate on the cache
// itself, such as [Store.LookUpJosephus], [Store.Precompute] and [Store.Verify], return
// the error instead.
//
// Every row has a checksum, and a row with an invalid checksum is never returned. A
// query treats such a row as a miss and repairs it. Files with schema version 1 have no
// checksums, so their rows are checked by solving them again as they are read. Rows of
// those files that are expensive to solve, or whose scores are not stored, are returned
// without that check.
//
// # Concurrency
//
// Any number of goroutines and processes may share a cache. A hit does not write to the
// file or wait for a writer. Killing a process at any moment does not corrupt the file.
//
// A Store can stay open for the life of the program. It uses at most about a hundred
// file descriptors, however many goroutines query it. Each loop over stored rows holds
// two descriptors. If 16 loops are already running, a new one waits up to
// [Options.LockWait] for one of them to finish, and then opens two more descriptors.
//
// A Store closes all of its descriptors once it has been idle for two seconds. The file
// can then be removed or replaced, and the next call uses the new file. Never remove or
// replace the file while any program is using it, and never open it with a second copy
// of SQLite in the same process. Either can corrupt it.
//
// # SQLite driver
//
// A Store uses its own instance of the modernc.org/sqlite driver. SQL functions that a
// program registers on the shared driver are not available to the Store, and the
// Store's functions are not visible to the program.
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

// Options configures a [Store]. The zero value is ready to use.
type Options struct {
	// ReadOnly opens the cache without creating it, migrating it or changing any rows.
	// A missing file is treated as an empty cache.
	ReadOnly bool

	// LockWait is how long to wait for a lock held by another program before failing
	// with [ErrLocked]. If it is zero, the default is 5 seconds.
	LockWait time.Duration

	// Warn, if not nil, is called with each cache error that did not cause a call to
	// fail, such as an error in storing the answer to a query.
	Warn func(error)

	// Progress, if not nil, is called with the number of rows that a call has processed so far
	// and the total that it will process. Queries count only their misses. Precompute, Verify,
	// Merge, MergeOnly and Delete count all the rows that they work on.
	Progress func(done, total int64)

	// Migrating, if not nil, is called when the Store starts to migrate a file from an
	// older schema version. A migration takes about one second per million rows.
	Migrating func()

	// Lazy delays opening the file until the first call that needs it. An error that
	// [Open] would have returned is then handled like any other cache error: queries
	// are answered without the cache until the file can be opened.
	Lazy bool
}

// A Store answers queries about both games and caches the answers in a SQLite file. It
// is safe for concurrent use by multiple goroutines.
//
// The callbacks in its [Options] may be called from any goroutine, but only one runs at
// a time. They must not call methods of the Store.
type Store struct {
	cache      *sqlite.Handle // Nil if the Store has no database.
	options    Options
	flights    flights
	denseIndex atomic.Pointer[denseIndex] // The most recently loaded index, or nil.

	migrationTimedOut atomic.Bool // Set after a timeout, so that later queries do not retry.

	callbackMu sync.Mutex // Held during a callback.

	mu                        sync.Mutex // Guards the fields below.
	readBackoff, writeBackoff backoff
	// corruptFile is the state of the file when it was found to be corrupt, or nil.
	// Queries skip the cache until the file changes.
	corruptFile *sqlite.File
}

// Open opens the cache at path, creating the file and its parent directories if necessary. If
// the file is corrupt, belongs to another program or was written by a newer release, Open
// returns an error and leaves the file unchanged. A file that can be read but not written or
// migrated can still be opened, and its stored answers are used.
//
// Open does not migrate a file that has an older schema version. [Store.Precompute],
// [Store.Merge], [Store.MergeOnly], and [Store.Verify] with [VerifyOptions.Fix] always
// migrate it. A query that has an answer to store tries to migrate a file of up to 32
// MiB, and rolls back after 1.5 seconds. If the file is larger or the time runs out,
// the query returns its answer without storing it, and passes [ErrOlder] to
// [Options.Warn].
//
// If path is empty, Open always succeeds and returns a Store without a database, which
// computes every answer and stores nothing.
func Open(ctx context.Context, path string, options Options) (*Store, error) {
	options.LockWait = cmp.Or(options.LockWait, defaultLockWait)
	s := &Store{
		options:      options,
		readBackoff:  backoff{warningPrefix: "cache not used"},
		writeBackoff: backoff{warningPrefix: "answer not stored"},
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

// Files returns the paths of the files that can make up the cache at path: the database
// itself, followed by its -wal, -shm and -journal files. They must be moved or removed
// together, although not all of them need exist. The path must not be a symbolic link.
func Files(path string) []string { return sqlite.Files(path) }

// Close closes the cache. No rows are lost if a program exits without calling Close,
// because each row is committed before the call that stores it returns.
func (s *Store) Close() error {
	return s.cache.Close()
}

// withWritableDB calls job with a database that can be written, migrating it first if
// necessary. It returns an error if the file is removed or replaced during the job.
func (s *Store) withWritableDB(ctx context.Context, job func(*sqlite.DB) error) error {
	if s.cache == nil {
		return fmt.Errorf("%w: the Store was opened without a path", ErrReadOnly)
	}
	if s.options.ReadOnly {
		return sqlite.NewFileError(s.cache.Path(), ErrReadOnly, "")
	}
	return s.cache.Use(ctx, func(db *sqlite.DB) error {
		if err := s.makeWritable(ctx, db, nil); err != nil {
			return err
		}
		if err := job(db); err != nil {
			return err
		}
		return db.CheckNotMoved()
	})
}

// newProgress returns a function that adds rows to a count of finished rows, and passes
// that count and total to [Options.Progress].
func (s *Store) newProgress(total int64) func(rows int64) {
	var done int64
	return func(rows int64) {
		if s.options.Progress == nil {
			return
		}
		s.callbackMu.Lock()
		defer s.callbackMu.Unlock()
		done += rows
		s.options.Progress(min(done, total), total)
	}
}
