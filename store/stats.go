package store

import (
	"context"

	"github.com/winners/winners/store/internal/sqlite"
)

// Stats describes the size and contents of a cache. All fields are zero if the cache
// does not exist yet.
type Stats struct {
	Bytes         int64 // The size on disk, including the -wal file.
	SchemaVersion int   // The schema version of the file.
	JosephusRows  int64 // The number of stored circles.
	PredictRows   int64 // The number of stored arrays.
}

// Stats returns the cache's size, schema version and row counts.
func (s *Store) Stats(ctx context.Context) (stats Stats, err error) {
	err = s.cache.Use(ctx, func(db *sqlite.DB) (err error) {
		if stats, err = countTables(ctx, db, selectAll); err != nil {
			return err
		}
		f, err := sqlite.Inspect(db.Path())
		stats.Bytes, stats.SchemaVersion = f.Bytes(), db.Version()
		return err
	})
	return stats, err
}
