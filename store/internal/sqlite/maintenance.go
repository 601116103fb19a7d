package sqlite

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// Space returns the bytes of all the pages, and of those that are free.
func (db *DB) Space(ctx context.Context) (total, free int64, _ error) {
	var size int64
	err := db.Read(ctx, func(conn *Conn) error { // A user's table may have the name of a pragma's function.
		return cmp.Or(
			conn.GetContext(ctx, &size, "PRAGMA page_size"),
			conn.GetContext(ctx, &total, "PRAGMA page_count"),
			conn.GetContext(ctx, &free, "PRAGMA freelist_count"),
		)
	})
	return size * total, size * free, err
}

// Vacuum rewrites the file without its free pages. The copy that this takes is too large for
// memory, so it goes in the temporary folder or, where there is none, beside the cache.
func (db *DB) Vacuum(ctx context.Context) error {
	return db.writeWithoutTx(ctx, func(conn *Conn) error {
		defer conn.UseSmallPageCache(ctx)()
		defer func() { _ = ExecScript(context.WithoutCancel(ctx), "PRAGMA temp_store = memory")(conn) }()
		err := ExecScript(ctx, "PRAGMA temp_store = file; VACUUM")(conn)
		if sqliteCode(err) != sqlite3.SQLITE_IOERR_GETTEMPPATH {
			return err
		}
		defer func() { _ = ExecScript(context.WithoutCancel(ctx), "PRAGMA temp_store_directory = ''")(conn) }()
		dir := strings.ReplaceAll(filepath.Dir(db.target), "'", "''") // A pragma takes no parameters.
		return ExecScript(ctx, "PRAGMA temp_store_directory = '"+dir+"'; VACUUM")(conn)
	})
}

// Checkpoint folds the -wal file into the cache, unless a reader holds it for long.
func (db *DB) Checkpoint(ctx context.Context) (emptied bool, err error) {
	for deadline := time.Now().Add(min(db.lockWait, time.Second)); ; time.Sleep(10 * lockPoll) {
		var blocked, frames, checkpointed int // A blocked checkpoint is no error.
		err := db.writeWithoutTx(ctx, func(conn *Conn) error {
			return conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&blocked, &frames, &checkpointed)
		})
		if err != nil || blocked == 0 || time.Now().After(deadline) {
			return blocked == 0, err
		}
	}
}

// CheckStructure reads every page, and returns ErrDamaged if any is unsound. It leaves the
// values to the caller, who can mend a row that breaks a CHECK.
func (db *DB) CheckStructure(ctx context.Context) error {
	return db.Read(ctx, func(conn *Conn) error {
		defer conn.ignoreChecks(ctx)()
		var result string
		if err := conn.GetContext(ctx, &result, "PRAGMA integrity_check(1)"); err != nil || result == "ok" {
			return err
		}
		problem := result[strings.LastIndexByte(result, '\n')+1:] // A heading may stand above it.
		return &fileError{db.path, ErrDamaged, problem}
	})
}

// A structureCheck remembers that a file has passed [DB.CheckStructure] since it was opened.
type structureCheck struct {
	sync.Mutex
	hasPassed bool
}

// CheckStructureOnce is [DB.CheckStructure], unless the file has already passed it here.
func (db *DB) CheckStructureOnce(ctx context.Context) error {
	db.structure.Lock()
	defer db.structure.Unlock()
	if db.structure.hasPassed {
		return nil
	}
	err := db.CheckStructure(ctx)
	db.structure.hasPassed = err == nil
	return err
}
