package store

import (
	"errors"

	"github.com/winners/winners/store/internal/sqlite"
)

// The faults of a cache, for [errors.Is]. The errors that wrap them name the
// file.
var (
	// ErrLocked reports a lock that was held for longer than [Options.LockWait], or until
	// the call's deadline.
	ErrLocked = sqlite.ErrLocked

	// ErrReadOnly reports a write to a cache that does not allow one. That includes a file with
	// more than one hard link, or one that is bind-mounted on its own.
	ErrReadOnly = sqlite.ErrReadOnly

	// ErrFull reports a write that the disk did not take.
	ErrFull = sqlite.ErrFull

	// ErrDamaged reports a cache that was cut short or overwritten.
	ErrDamaged = sqlite.ErrDamaged

	// ErrChecksum reports a row that was edited or damaged since it was stored. A question
	// takes it for a miss and mends it, as [Store.Precompute] and [Store.Verify] can.
	ErrChecksum = errors.New("stored row has an invalid checksum")

	// ErrForeign reports a file that belongs to something else.
	ErrForeign = sqlite.ErrForeign

	// ErrNewer reports a schema version that this release does not know.
	ErrNewer = sqlite.ErrNewer

	// ErrOlder reports an answer that was not stored, since the file would first need a long migration.
	// [Store.Precompute], [Store.Merge] and a [Store.Verify] that fixes migrate any file.
	ErrOlder = errors.New("database needs a migration that would take too long during a query")

	// ErrClosed reports a use of the cache after [Store.Close]. A question is still answered.
	ErrClosed = sqlite.ErrClosed

	// ErrConflict reports a row on which [Store.Merge] found two answers.
	ErrConflict = errors.New("caches have conflicting answers")
)

// ErrNotStored reports a look-up that missed. It is no fault of the cache.
var ErrNotStored = errors.New("answer is not in the cache")

// Once SQLite has sought a key, it trusts what it finds there and after it. So from a damaged
// page it returns, with no error, rows that do not meet the WHERE clause.
const errMisplacedRow = sqlite.DamageError("a row is out of order")
