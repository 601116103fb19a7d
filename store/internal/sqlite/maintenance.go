package sqlite

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// Space returns the total size of the database's pages and the size of its free pages,
// in bytes.
func (db *DB) Space(ctx context.Context) (total, free int64, _ error) {
	var size int64
	// Use PRAGMA statements, because a user's table could shadow a function such as
	// pragma_page_count.
	err := db.Read(ctx, func(conn *Conn) error {
		if err := conn.GetContext(ctx, &size, "PRAGMA page_size"); err != nil {
			return err
		}
		if err := conn.GetContext(ctx, &total, "PRAGMA page_count"); err != nil {
			return err
		}
		return conn.GetContext(ctx, &free, "PRAGMA freelist_count")
	})
	return size * total, size * free, err
}

// Vacuum rewrites the file without its free pages. This needs a temporary copy that may
// be too large for memory, so the copy goes in the temporary directory or, if there is
// none, in the cache's directory.
func (db *DB) Vacuum(ctx context.Context) error {
	return db.writeWithoutTx(ctx, func(conn *Conn) error {
		defer conn.UseSmallPageCache(ctx)()
		defer func() { _ = ExecScript(context.WithoutCancel(ctx), "PRAGMA temp_store = memory")(conn) }()
		err := ExecScript(ctx, "PRAGMA temp_store = file; VACUUM")(conn)
		if sqliteCode(err) != sqlite3.SQLITE_IOERR_GETTEMPPATH {
			return err
		}
		defer func() { _ = ExecScript(context.WithoutCancel(ctx), "PRAGMA temp_store_directory = ''")(conn) }()
		// Pragmas do not accept parameters.
		dir := strings.ReplaceAll(filepath.Dir(db.target), "'", "''")
		return ExecScript(ctx, "PRAGMA temp_store_directory = '"+dir+"'; VACUUM")(conn)
	})
}

// Checkpoint copies the WAL into the database and truncates the -wal file. It waits up
// to a second for readers that block it, and reports whether it emptied the file.
func (db *DB) Checkpoint(ctx context.Context) (emptied bool, err error) {
	for deadline := time.Now().Add(min(db.lockWait, time.Second)); ; time.Sleep(10 * lockPoll) {
		// SQLite reports a blocked checkpoint in the result, not as an error.
		var blocked, frames, checkpointed int
		err := db.writeWithoutTx(ctx, func(conn *Conn) error {
			return conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&blocked, &frames, &checkpointed)
		})
		if err != nil || blocked == 0 || time.Now().After(deadline) {
			return blocked == 0, err
		}
	}
}

// CheckStructure runs SQLite's integrity check, which reads every page, and returns
// [ErrDamaged] if it fails. It ignores CHECK constraints, because the caller can repair
// rows that violate them.
func (db *DB) CheckStructure(ctx context.Context) error {
	return db.Read(ctx, func(conn *Conn) error {
		defer conn.ignoreChecks(ctx)()
		var result string
		if err := conn.GetContext(ctx, &result, "PRAGMA integrity_check(1)"); err != nil || result == "ok" {
			return err
		}
		problem := result[strings.LastIndexByte(result, '\n')+1:] // Skip any heading line.
		return &fileError{db.path, ErrDamaged, problem}
	})
}

// A structureCheck records whether a file has passed [DB.CheckStructure] since it was opened.
type structureCheck struct {
	sync.Mutex
	hasPassed bool
}

// CheckStructureOnce runs the integrity check unless an earlier call on this DB has
// passed. A failure is not remembered, so the next call checks again.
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
