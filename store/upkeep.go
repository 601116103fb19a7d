package store

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// A Table names one of the cache's tables.
type Table string

// The tables of the cache.
const (
	JosephusTable Table = "josephus"
	PredictTable  Table = "predict"
)

// Stats describe a cache. They are all zero if there is none yet.
type Stats struct {
	Bytes         int64 // On disk, with the write-ahead log.
	SchemaVersion int
	JosephusRows  int64 `db:"josephus_rows"`
	PredictRows   int64 `db:"predict_rows"`
}

// Stats measures the cache and counts its rows.
func (s *Store) Stats(ctx context.Context) (stats Stats, err error) {
	err = s.cache.use(ctx, func(db *database) (err error) {
		stats, err = db.stats(ctx)
		return err
	})
	return stats, err
}

func (db *database) stats(ctx context.Context) (Stats, error) {
	stats := Stats{SchemaVersion: db.version}
	err := db.read(ctx, func(conn *connection) error {
		return conn.GetContext(ctx, &stats, `SELECT
			(SELECT count(*) FROM josephus) AS josephus_rows,
			(SELECT count(*) FROM predict) AS predict_rows`)
	})
	if err != nil {
		return Stats{}, err
	}
	f, err := inspect(db.path)
	stats.Bytes = f.bytes()
	return stats, err
}

// Clear empties the given tables and gives their space back to the file system.
// If a reader still holds the space, that goes to [Options.Warn].
func (s *Store) Clear(ctx context.Context, tables ...Table) error {
	var script strings.Builder
	for _, table := range tables {
		if table != JosephusTable && table != PredictTable {
			return fmt.Errorf("there is no table %q", table)
		}
		fmt.Fprintf(&script, "DELETE FROM %s;", table)
	}
	if len(tables) == 0 {
		return nil
	}
	return s.cache.use(ctx, func(db *database) error {
		if db.unwritable != nil {
			return db.unwritable
		}
		if err := db.checkStructure(ctx); err != nil {
			return err
		}
		if err := db.write(ctx, execute(ctx, script.String())); err != nil {
			return err
		}
		const kept = "the rows are deleted, but their space was not given back"
		if err := db.vacuum(ctx); err != nil {
			return fmt.Errorf("%s, which takes some room here and in the temporary folder: %w", kept, err)
		}
		emptied, err := db.emptyLog(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", kept, err)
		}
		if !emptied {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.warn(fmt.Errorf("%s yet: %s is still being read, and will shrink once that ends", kept, db.path))
		}
		return nil
	})
}

// vacuum rewrites the file without its free pages. The copy that this takes is too large for
// memory, so it goes in the temporary folder or, where there is none, beside the cache.
func (db *database) vacuum(ctx context.Context) error {
	return db.alter(ctx, func(conn *connection) error {
		defer func() { _ = execute(context.WithoutCancel(ctx), "PRAGMA temp_store = memory")(conn) }()
		err := execute(ctx, "PRAGMA temp_store = file; VACUUM")(conn)
		if sqliteCode(err) != sqlite3.SQLITE_IOERR_GETTEMPPATH {
			return err
		}
		defer func() { _ = execute(context.WithoutCancel(ctx), "PRAGMA temp_store_directory = ''")(conn) }()
		folder := strings.ReplaceAll(filepath.Dir(db.target), "'", "''") // A pragma takes no parameters.
		return execute(ctx, "PRAGMA temp_store_directory = '"+folder+"'; VACUUM")(conn)
	})
}

// emptyLog folds the -wal file into the cache, unless a reader holds it for long.
func (db *database) emptyLog(ctx context.Context) (emptied bool, err error) {
	for deadline := time.Now().Add(min(db.lockWait, time.Second)); ; time.Sleep(10 * lockPoll) {
		var blocked, frames, folded int // A blocked checkpoint is no error.
		err := db.alter(ctx, func(conn *connection) error {
			return conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&blocked, &frames, &folded)
		})
		if err != nil || blocked == 0 || time.Now().After(deadline) {
			return blocked == 0, err
		}
	}
}

// checkStructure reads every page, and returns ErrDamaged if any is unsound. It
// cannot see a value that was changed to another legal one.
func (db *database) checkStructure(ctx context.Context) error {
	return db.read(ctx, func(conn *connection) error {
		var verdict string
		if err := conn.GetContext(ctx, &verdict, "PRAGMA integrity_check(1)"); err != nil || verdict == "ok" {
			return err
		}
		finding := verdict[strings.LastIndexByte(verdict, '\n')+1:] // A heading may stand above it.
		return &fault{db.path, ErrDamaged, finding}
	})
}
