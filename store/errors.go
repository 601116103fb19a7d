package store

import (
	"errors"

	"github.com/winners/winners/store/internal/sqlite"
)

// These errors describe failures of the cache. They are usually wrapped in an error
// that includes the path of the file, so test for them with [errors.Is].
var (
	// ErrLocked means that another program held a lock on the file for longer than
	// [Options.LockWait], or until the context's deadline.
	ErrLocked = sqlite.ErrLocked

	// ErrReadOnly means that the cache cannot be written. A file that has more than one
	// hard link, or that is bind-mounted without its directory, is also treated as
	// read-only. So is a symbolic link to the file on Windows.
	ErrReadOnly = sqlite.ErrReadOnly

	// ErrFull means that a write failed, usually because the disk is full.
	ErrFull = sqlite.ErrFull

	// ErrDamaged means that the file is corrupt, for example because it was truncated
	// or partly overwritten.
	ErrDamaged = sqlite.ErrDamaged

	// ErrChecksum means that a row was edited or corrupted after it was stored. A query
	// treats such a row as a miss and repairs it. [Store.Precompute] and [Store.Verify]
	// can also repair it.
	ErrChecksum = errors.New("stored row has an invalid checksum")

	// ErrForeign means that the file is not a winners cache.
	ErrForeign = sqlite.ErrForeign

	// ErrNewer means that the file has a newer schema version than this release supports.
	ErrNewer = sqlite.ErrNewer

	// ErrOlder means that a query did not store its answer, because the file has an older
	// schema version and migrating it would take too long. [Store.Precompute], [Store.Merge],
	// and [Store.Verify] with [VerifyOptions.Fix] migrate a file of any size.
	ErrOlder = errors.New("database needs a migration that would take too long during a query")

	// ErrClosed means that the cache was used after [Store.Close]. Queries on a closed
	// Store are still answered, without the cache.
	ErrClosed = sqlite.ErrClosed

	// ErrConflict means that [Store.Merge] found a circle or an array that has
	// different answers in the two caches.
	ErrConflict = errors.New("caches have conflicting answers")
)

// ErrNotStored is returned by [Store.LookUpJosephus] and [Store.LookUpPredict] when the
// answer is not in the cache. It does not mean that the cache has failed.
var ErrNotStored = errors.New("answer is not in the cache")

// errMisplacedRow reports a row that does not match the statement that returned it.
// After SQLite seeks to a key, it assumes that the rows from there on are in order.
// With a corrupt page, it can therefore return rows that do not satisfy the WHERE
// clause, without reporting an error.
const errMisplacedRow = sqlite.CorruptionError("a row is out of order")
