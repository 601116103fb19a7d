package sqlite

import (
	"context"
	"errors"
	"fmt"
	"strings"

	modernc "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The kinds of fault. Package store exports and describes them.
var (
	ErrLocked   = errors.New("database is locked by another program")
	ErrReadOnly = errors.New("database is read-only")
	ErrFull     = errors.New("disk is full or cannot be written")
	ErrDamaged  = errors.New("database is corrupt")
	ErrForeign  = errors.New("file is not a winners cache")
	ErrNewer    = errors.New("database was written by a newer version of winners")
)

// A CorruptionError is what a check of the rows that were read has found wrong. A use of a connection that
// returns it fails with [ErrDamaged].
type CorruptionError string

func (d CorruptionError) Error() string { return string(d) }

// errWrongType is the damage of a value that its column cannot hold.
const errWrongType = CorruptionError("a value has the wrong type for its column")

// A fileError is a failure of one file.
type fileError struct {
	path   string
	kind   error // One of those above; or, with no detail, SQLite's own error.
	detail string
}

// NewFileError returns an error of some kind that names a file.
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

// IsFileError reports whether err is a failure of the file at path.
func IsFileError(path string, err error) bool {
	f, ok := errors.AsType[*fileError](err)
	return ok && f.path == path
}

// wrapError returns err as an error that names the file at path and, where it
// can, the kind of fault.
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

// lockWaitError returns the error for a wait for a lock that ctx has ended. Running out of time
// is a fault, or else every call with a short deadline would spend it all on the same lock.
func lockWaitError(ctx context.Context, path string) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) || errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
		return fmt.Errorf("%w (%w)", &fileError{path, ErrLocked, ""}, context.DeadlineExceeded)
	}
	return ctx.Err()
}

// Details that several errors share.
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

// isBusy reports whether err is a lock or a lost race, which a retry may pass.
func isBusy(err error) bool {
	code := sqliteCode(err)
	return code&0xff == sqlite3.SQLITE_BUSY || code == sqlite3.SQLITE_PROTOCOL ||
		code == sqlite3.SQLITE_READONLY_RECOVERY // A writer is still building the -shm file.
}

// mayLackWALFiles reports whether err, from opening a file, may only mean that
// SQLite could not make its -wal and -shm files.
func mayLackWALFiles(err error) bool {
	return errors.Is(err, ErrFull) || errors.Is(err, ErrReadOnly) || sqliteCode(err)&0xff == sqlite3.SQLITE_CANTOPEN
}
