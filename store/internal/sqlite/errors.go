package sqlite

import (
	"context"
	"errors"
	"fmt"
	"strings"

	modernc "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// These errors classify the ways in which a file can fail. Package store exports and
// documents them.
var (
	ErrLocked   = errors.New("database is locked by another program")
	ErrReadOnly = errors.New("database is read-only")
	ErrFull     = errors.New("disk is full or cannot be written")
	ErrDamaged  = errors.New("database is corrupt")
	ErrForeign  = errors.New("file is not a winners cache")
	ErrNewer    = errors.New("database was written by a newer version of winners")
)

// A CorruptionError describes corruption that was detected in the data read from a
// file. If a callback of a [DB] method returns one, the method returns an error
// wrapping [ErrDamaged].
type CorruptionError string

func (d CorruptionError) Error() string { return string(d) }

// errWrongType reports a value that is impossible for its column.
const errWrongType = CorruptionError("a value has the wrong type for its column")

// A fileError is an error that concerns a particular database file.
type fileError struct {
	path   string
	kind   error // A sentinel such as ErrLocked, or the underlying error.
	detail string
}

// NewFileError returns an error about the file at path that wraps kind. The detail may
// be empty.
func NewFileError(path string, kind error, detail string) error {
	return &fileError{path, kind, detail}
}

func (f *fileError) Error() string {
	if f.detail != "" {
		return fmt.Sprintf("%s: %v (%s)", f.path, f.kind, f.detail)
	}
	return fmt.Sprintf("%s: %v", f.path, f.kind)
}

func (f *fileError) Unwrap() error { return f.kind }

// IsFileError reports whether err is an error about the file at path.
func IsFileError(path string, err error) bool {
	f, ok := errors.AsType[*fileError](err)
	return ok && f.path == path
}

// wrapError adds path to err, and translates SQLite result codes into this package's
// errors where possible. If ctx is done, it returns the context's error instead. An
// error that already names a file is returned unchanged.
func wrapError(ctx context.Context, path string, err error) error {
	if _, isWrapped := errors.AsType[*fileError](err); err == nil || isWrapped {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if found, ok := errors.AsType[CorruptionError](err); ok {
		return &fileError{path, ErrDamaged, string(found)}
	}
	switch code := sqliteCode(err); {
	case isBusy(err):
		return &fileError{path, ErrLocked, ""}
	case code == sqlite3.SQLITE_READONLY_ROLLBACK:
		return &fileError{path, ErrReadOnly, "its -journal file contains an unfinished write, which only a user with write access can roll back"}
	case code&0xff == sqlite3.SQLITE_READONLY, code&0xff == sqlite3.SQLITE_CANTOPEN:
		if names := unwritableWALFiles(path); names != nil {
			return &fileError{path, ErrReadOnly, "you cannot write to " + strings.Join(names, " and ") + ", which another user may have left behind; make them writable"}
		}
		if code&0xff == sqlite3.SQLITE_READONLY {
			return &fileError{path, ErrReadOnly, makeWritableHint}
		}
		return &fileError{path, err, "check that its directory is writable"}
	case code == sqlite3.SQLITE_FULL, code == sqlite3.SQLITE_IOERR_WRITE,
		code == sqlite3.SQLITE_IOERR_SHMOPEN, code == sqlite3.SQLITE_IOERR_SHMSIZE:
		return &fileError{path, ErrFull, ""}
	case code&0xff == sqlite3.SQLITE_CORRUPT:
		return &fileError{path, ErrDamaged, "it was truncated or overwritten"}
	case code == sqlite3.SQLITE_NOTADB:
		return &fileError{path, ErrForeign, notSQLite}
	}
	return &fileError{path, err, ""}
}

// lockWaitError returns the error to report when ctx is done during a wait for a lock. An
// expired deadline is reported as ErrLocked, so that the caller backs off. Otherwise every call
// with a short deadline would spend all of its time waiting for the same lock.
func lockWaitError(ctx context.Context, path string) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) || errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
		return fmt.Errorf("%w (%w)", &fileError{path, ErrLocked, ""}, context.DeadlineExceeded)
	}
	return ctx.Err()
}

// Details that are used in more than one error.
const (
	notSQLite        = "it is not a SQLite database"
	makeWritableHint = "make both the file and its directory writable"
)

// sqliteCode returns the extended result code in err, or 0. Its low byte is the
// primary code.
func sqliteCode(err error) int {
	if e, ok := errors.AsType[*modernc.Error](err); ok {
		return e.Code()
	}
	return 0
}

// isBusy reports whether err was caused by a lock or by a race with another connection,
// so that a retry may succeed.
func isBusy(err error) bool {
	code := sqliteCode(err)
	return code&0xff == sqlite3.SQLITE_BUSY || code == sqlite3.SQLITE_PROTOCOL ||
		code == sqlite3.SQLITE_READONLY_RECOVERY // A writer is still building the -shm file.
}

// mayLackWALFiles reports whether err, an error from opening a database, could mean
// only that SQLite was unable to create the -wal and -shm files.
func mayLackWALFiles(err error) bool {
	return errors.Is(err, ErrFull) || errors.Is(err, ErrReadOnly) || sqliteCode(err)&0xff == sqlite3.SQLITE_CANTOPEN
}
