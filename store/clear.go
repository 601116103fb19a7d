package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/winners/winners/store/internal/sqlite"
)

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
