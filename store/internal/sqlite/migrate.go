package sqlite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"
)

// A Schema is what marks a file as a program's own, and gives it its tables.
type Schema struct {
	ApplicationID int64
	Tables        [2]string
	Migrations    fs.FS  // SQL files, which run in the order of their names.
	NewestColumn  string // The last of them adds it to both tables, so it tells the version of a dump.
}

// An identity is what a SQLite file says about itself.
type identity struct {
	Application int64  `db:"application_id"`
	Version     int    `db:"user_version"`
	PageSize    int64  `db:"page_size"`
	Journal     string `db:"journal_mode"`
	Objects     int    `db:"objects"`
	OurTables   int    `db:"our_tables"`
	IsNewest    bool   `db:"is_newest"`
}

// identityQuery is one statement because values read apart could straddle
// another process's migration.
const identityQuery = `
	SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_size, pragma_journal_mode,
		(SELECT count(*) AS objects, count(*) FILTER (WHERE name IN (?1, ?2)) AS our_tables,
			count(*) FILTER (WHERE name IN (?1, ?2) AND instr(sql, ?3)) = 2 AS is_newest FROM sqlite_schema)`

func (o opener) identify(ctx context.Context, db *DB) (id identity, err error) {
	err = db.Read(ctx, func(conn *Conn) (err error) {
		id, err = o.identity(ctx, conn)
		return err
	})
	return id, err
}

func (o opener) identity(ctx context.Context, conn *Conn) (id identity, _ error) {
	err := conn.GetContext(ctx, &id, identityQuery, o.options.Tables[0], o.options.Tables[1], o.options.NewestColumn)
	return id, err
}

// vet returns a fault unless the file is blank, or a cache that this release
// can use.
func (o opener) vet(id identity) error {
	blank := id.Application == 0 && id.Version == 0 && id.Objects == 0
	switch {
	case blank && o.endsMidPage(id.PageSize): // SQLite takes a 1-byte file for an empty one.
		return &fault{o.path, ErrForeign, notSQLite}
	case blank:
		return nil
	case id.Application == 0 && id.OurTables == 2:
		version := len(o.scripts)
		if !id.IsNewest {
			version--
		}
		return &fault{o.path, ErrForeign, fmt.Sprintf("it has the tables of one but no application_id, as after the sqlite3 shell's .dump; "+
			"if that is how it was made, run PRAGMA application_id = %#x; PRAGMA user_version = %d", o.options.ApplicationID, version)}
	case id.Application != o.options.ApplicationID:
		return &fault{o.path, ErrForeign, "it is another program's database"}
	case id.Version > len(o.scripts):
		return &fault{o.path, ErrNewer, fmt.Sprintf("its schema version is %d; this one knows up to %d", id.Version, len(o.scripts))}
	case id.Version < 1:
		return &fault{o.path, ErrDamaged, "its schema version, user_version, is missing"}
	case o.endsMidPage(id.PageSize):
		return &fault{o.path, ErrDamaged, "it was cut short"}
	}
	return nil
}

// migrationLockWait is how long opening a file waits to migrate it. A hit must not wait for a
// writer, and the first write will try again.
const migrationLockWait = 50 * time.Millisecond

// setUp puts the file in WAL mode, and tries to migrate it. An older cache for which that fails is
// still one to read.
func (o opener) setUp(ctx context.Context, db *DB, id identity) (err error) {
	isOlder := id.Version > 0 && id.Version < len(o.scripts)
	if isOlder {
		db = db.WithLockWait(migrationLockWait)
	}
	if id.Journal != "wal" {
		err = db.alter(ctx, Execute(ctx, "PRAGMA journal_mode = wal"))
	}
	if err == nil {
		err = o.migrate(ctx, db)
	}
	if isOlder && !errors.Is(err, ErrNewer) {
		return ctx.Err()
	}
	return err
}

// migrate brings the file to the latest schema version, in one transaction, so a migration that
// fails changes nothing. It keeps a row that breaks a CHECK, for the caller to mend.
func (o opener) migrate(ctx context.Context, db *DB) error {
	if db.Version() == len(o.scripts) {
		return nil
	}
	err := db.alter(ctx, func(conn *Conn) error {
		defer conn.ignoreChecks(ctx)()
		return inTransaction(ctx, conn, func(conn *Conn) error {
			id, err := o.identity(ctx, conn) // Another process may have got here first.
			if err := cmp.Or(err, o.vet(id)); err != nil || id.Version == len(o.scripts) {
				return err
			}
			return withoutTriggers(ctx, conn, func() error { return o.runScripts(ctx, conn, id.Version) })
		})
	})
	if err == nil {
		db.version.Store(int64(len(o.scripts)))
	}
	return err
}

func (o opener) runScripts(ctx context.Context, conn *Conn, version int) error {
	for _, name := range o.scripts[version:] {
		script, err := fs.ReadFile(o.options.Migrations, name)
		if err == nil {
			_, err = conn.ExecContext(ctx, string(script))
		}
		if err != nil {
			return fmt.Errorf("migration %s: %w", name, err)
		}
	}
	_, err := conn.ExecContext(ctx, fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", o.options.ApplicationID, len(o.scripts)))
	return err
}

// withoutTriggers runs a job, inside a transaction, with a user's triggers set aside.
func withoutTriggers(ctx context.Context, conn *Conn, job func() error) error {
	var triggers []struct{ Undo, Redo string }
	err := conn.SelectContext(ctx, &triggers, `SELECT format('DROP TRIGGER "%w"', name) AS undo, sql AS redo FROM sqlite_schema WHERE type = 'trigger' ORDER BY rowid`)
	for i := 0; i < len(triggers) && err == nil; i++ {
		_, err = conn.ExecContext(ctx, triggers[i].Undo)
	}
	if err == nil {
		err = job()
	}
	for i := 0; i < len(triggers) && err == nil; i++ {
		_, err = conn.ExecContext(ctx, triggers[i].Redo)
	}
	return err
}
