package sqlite

import (
	"context"
	"fmt"
	"io/fs"
)

// A Schema describes how to recognize an application's database and how to create its tables.
type Schema struct {
	ApplicationID int64
	Tables        [2]string
	Migrations    fs.FS // SQL files, which are run in order of their names.

	// If both tables have a column named Marker, the file's schema version is taken to
	// be at least MarkerVersion, regardless of its user_version.
	Marker        string
	MarkerVersion int
}

// An identity holds the metadata that determines whether a file is a usable cache.
type identity struct {
	Application int64  `db:"application_id"`
	UserVersion int    `db:"user_version"`
	PageSize    int64  `db:"page_size"`
	Journal     string `db:"journal_mode"`
	Objects     int    `db:"objects"`
	OurTables   int    `db:"our_tables"`

	version int // The actual schema version, which may be higher than UserVersion.
}

// identityQuery is a single statement because another process could migrate the file
// between separate reads.
const identityQuery = `
	SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_size, pragma_journal_mode,
		(SELECT count(*) AS objects, count(*) FILTER (WHERE name IN (?1, ?2)) AS our_tables FROM sqlite_schema)`

const markerQuery = `
	SELECT count(*) = 2 FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
	WHERE tables.name IN (?1, ?2) AND columns.name = ?3`

func (o opener) identify(ctx context.Context, db *DB) (id identity, err error) {
	err = db.Read(ctx, func(conn *Conn) (err error) {
		id, err = o.identity(ctx, conn)
		return err
	})
	return id, err
}

func (o opener) identity(ctx context.Context, conn *Conn) (id identity, _ error) {
	s := o.options.Schema
	err := conn.GetContext(ctx, &id, identityQuery, s.Tables[0], s.Tables[1])
	id.version = id.UserVersion
	if err != nil || id.OurTables == 0 || id.version >= s.MarkerVersion {
		return id, err
	}
	var hasMarker bool
	err = conn.GetContext(ctx, &hasMarker, markerQuery, s.Tables[0], s.Tables[1], s.Marker)
	if hasMarker {
		id.version = s.MarkerVersion
	}
	return id, err
}

// checkIdentity returns an error unless the file is empty or is a cache that this
// release can use.
func (o opener) checkIdentity(id identity) error {
	isEmpty := id.Application == 0 && id.UserVersion == 0 && id.Objects == 0
	switch {
	case isEmpty && o.endsMidPage(id.PageSize): // SQLite treats a 1-byte file as empty.
		return &fileError{o.path, ErrForeign, notSQLite}
	case isEmpty:
		return nil
	case id.Application == 0 && id.OurTables == 2:
		return &fileError{o.path, ErrForeign, fmt.Sprintf("it has the right tables but no application_id; "+
			"if it was restored from the sqlite3 shell's .dump, run PRAGMA application_id = %#x; PRAGMA user_version = %d",
			o.options.ApplicationID, max(id.version, 1))}
	case id.Application != o.options.ApplicationID:
		return &fileError{o.path, ErrForeign, "it is another program's database"}
	case id.UserVersion > len(o.scripts):
		return &fileError{o.path, ErrNewer, fmt.Sprintf("its schema version is %d, and this program supports up to %d",
			id.UserVersion, len(o.scripts))}
	case id.UserVersion < 1:
		return &fileError{o.path, ErrDamaged, "PRAGMA user_version does not contain a schema version"}
	case o.endsMidPage(id.PageSize):
		return &fileError{o.path, ErrDamaged, "it was truncated"}
	}
	return nil
}

// setUp creates the tables in an empty file, and switches a file with the latest schema
// to WAL mode. It leaves a file with an older schema unchanged, because migration can
// be slow and is not needed for reading.
func (o opener) setUp(ctx context.Context, db *DB, id identity) error {
	switch {
	case id.version == 0:
		return o.migrate(ctx, db, Migration{})
	case id.version == len(o.scripts) && id.Journal != "wal":
		return db.writeWithoutTx(ctx, ExecScript(ctx, walMode))
	}
	return nil
}

const walMode = "PRAGMA journal_mode = wal"

// A Migration holds functions to call before and after the migration scripts, in the
// same transaction. Until that transaction commits, other connections still see the old
// schema. Either function may be nil.
type Migration struct {
	Before func()
	After  func(*Conn) error
}

// migrate upgrades the file to the latest schema version. It uses one transaction, so a
// failed migration changes nothing. Rows that violate a CHECK constraint are kept, and
// triggers do not fire.
func (o opener) migrate(ctx context.Context, db *DB, m Migration) error {
	if err := db.writeWithoutTx(ctx, ExecScript(ctx, walMode)); err != nil {
		return err
	}
	err := db.writeWithoutTx(ctx, func(conn *Conn) error {
		defer conn.ignoreChecks(ctx)()
		return inTransaction(ctx, conn, func(conn *Conn) error {
			id, err := o.identity(ctx, conn) // Another process may have migrated the file already.
			if err != nil {
				return err
			}
			if err := o.checkIdentity(id); err != nil || id.version == len(o.scripts) {
				return err
			}
			if m.Before != nil {
				m.Before()
			}
			return withoutTriggers(ctx, conn, func() error {
				if err := o.runScripts(ctx, conn, id.version); err != nil || m.After == nil {
					return err
				}
				return m.After(conn)
			})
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
	setVersion := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", o.options.ApplicationID, len(o.scripts))
	_, err := conn.ExecContext(ctx, setVersion)
	return err
}

// withoutTriggers drops all triggers, calls job, and then recreates them. It must be
// called in a transaction.
func withoutTriggers(ctx context.Context, conn *Conn, job func() error) error {
	var triggers []struct{ Undo, Redo string }
	const query = `SELECT format('DROP TRIGGER "%w"', name) AS undo, sql AS redo
		FROM sqlite_schema WHERE type = 'trigger' ORDER BY rowid`
	err := conn.SelectContext(ctx, &triggers, query)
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
