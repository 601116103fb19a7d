package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/winners/winners/store/internal/sqlite"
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
	err = s.cache.Use(ctx, func(db *sqlite.DB) (err error) {
		if stats, err = countTables(ctx, db, everything); err != nil {
			return err
		}
		f, err := sqlite.Inspect(db.Path())
		stats.Bytes, stats.SchemaVersion = f.Bytes(), db.Version
		return err
	})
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
	return s.cache.Use(ctx, func(db *sqlite.DB) error {
		if db.Unwritable != nil {
			return db.Unwritable
		}
		if err := db.CheckStructure(ctx); err != nil {
			return err
		}
		if err := db.Write(ctx, sqlite.Execute(ctx, script.String())); err != nil {
			return err
		}
		const kept = "the rows are deleted, but their space was not given back"
		if err := db.Vacuum(ctx); err != nil {
			return fmt.Errorf("%s, which takes some room here and in the temporary folder: %w", kept, err)
		}
		emptied, err := db.EmptyLog(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", kept, err)
		}
		if !emptied {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.warn(fmt.Errorf("%s yet: %s is still being read, and will shrink once that ends", kept, db.Path()))
		}
		return nil
	})
}
