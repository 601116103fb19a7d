package store

import (
	"context"

	"github.com/winners/winners/store/internal/sqlite"
)

// Stats describe a cache. They are all zero if there is none yet.
type Stats struct {
	Bytes         int64 // On disk, with the write-ahead log.
	SchemaVersion int
	JosephusRows  int64
	PredictRows   int64
}

// Stats measures the cache and counts its rows.
func (s *Store) Stats(ctx context.Context) (stats Stats, err error) {
	err = s.cache.Use(ctx, func(db *sqlite.DB) (err error) {
		if stats, err = countTables(ctx, db, everything); err != nil {
			return err
		}
		f, err := sqlite.Inspect(db.Path())
		stats.Bytes, stats.SchemaVersion = f.Bytes(), db.Version()
		return err
	})
	return stats, err
}
