package sqlite

import (
	"context"
	"fmt"
	"io/fs"
)

// A Schema is what marks a file as a program's own, and gives it its tables.
type Schema struct {
	ApplicationID int64
	Tables        [2]string
	Migrations    fs.FS // SQL files, which run in the order of their names.
}

// An identity is what a SQLite file says about itself.
type identity struct {
	Application int64  `db:"application_id"`
	Version     int    `db:"user_version"`
	PageSize    int64  `db:"page_size"`
	Journal     string `db:"journal_mode"`
	Objects     int    `db:"objects"`
	OurTables   int    `db:"our_tables"`
}

// identityQuery is one statement because values read apart could straddle
// another process's migration.
const identityQuery = `
	SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_size, pragma_journal_mode,
		(SELECT count(*) AS objects, count(*) FILTER (WHERE name IN (?, ?)) AS our_tables FROM sqlite_schema)`

func (o opener) identify(ctx context.Context, db *DB) (id identity, err error) {
	err = db.Read(ctx, func(conn *Conn) error {
		return conn.GetContext(ctx, &id, identityQuery, o.options.Tables[0], o.options.Tables[1])
	})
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
		return &fault{o.path, ErrForeign, fmt.Sprintf("it has the tables of one but no application_id, as after the sqlite3 shell's .dump; "+
			"if that is how it was made, run PRAGMA application_id = %#x; PRAGMA user_version = 1", o.options.ApplicationID)}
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

// upgrade puts the file in WAL mode and at the latest schema version. All the
// migrations share one transaction, so one that fails changes nothing.
func (o opener) upgrade(ctx context.Context, db *DB, id identity) error {
	if id.Journal != "wal" {
		if err := db.alter(ctx, Execute(ctx, "PRAGMA journal_mode = wal")); err != nil {
			return err
		}
	}
	if id.Version == len(o.scripts) {
		return nil
	}
	db.Version = len(o.scripts)
	return db.Write(ctx, func(conn *Conn) error {
		// Another process may have got here first.
		if err := conn.GetContext(ctx, &id, identityQuery, o.options.Tables[0], o.options.Tables[1]); err != nil {
			return err
		}
		if err := o.vet(id); err != nil || id.Version == db.Version {
			return err
		}
		for _, name := range o.scripts[id.Version:] {
			script, err := fs.ReadFile(o.options.Migrations, name)
			if err == nil {
				_, err = conn.ExecContext(ctx, string(script))
			}
			if err != nil {
				return fmt.Errorf("migration %s: %w", name, err)
			}
		}
		_, err := conn.ExecContext(ctx, fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", o.options.ApplicationID, db.Version))
		return err
	})
}
