package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/store/internal/sqlite"
)

// Clear deletes all rows from the given tables and shrinks the file. If the file cannot
// shrink yet because another program is reading it, Clear succeeds and reports this to
// [Options.Warn].
func (s *Store) Clear(ctx context.Context, tables ...Table) error {
	var script strings.Builder
	for _, table := range tables {
		if table != JosephusTable && table != PredictTable {
			return fmt.Errorf("unknown table %q", table)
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
		if done, err := isCleared(ctx, db, tables); done || err != nil {
			return err
		}
		if err := db.CheckStructure(ctx); err != nil {
			return err
		}
		if err := db.Write(ctx, sqlite.ExecScript(ctx, script.String())); err != nil {
			return err
		}
		return s.shrink(ctx, db)
	})
}

// isCleared reports whether the tables are empty and the file cannot be made smaller.
func isCleared(ctx context.Context, db *sqlite.DB, tables []Table) (bool, error) {
	total, free, err := db.Space(ctx)
	if err != nil {
		return false, err
	}
	if file, err := sqlite.Inspect(db.Path()); err != nil || free > 0 || file.Bytes() > total {
		return false, err
	}
	for _, table := range tables {
		var hasRows bool
		err := db.Read(ctx, func(conn *sqlite.Conn) error {
			return conn.GetContext(ctx, &hasRows, fmt.Sprintf("SELECT EXISTS (SELECT 1 FROM %s)", table))
		})
		if err != nil || hasRows {
			return false, err
		}
	}
	return true, nil
}

// Delete deletes the rows that sel selects and returns the number deleted. It uses a
// series of short transactions, so other writers can run in the meantime. If Delete is
// interrupted, calling it again deletes the remaining rows.
//
// If at most 22 MiB of data remains, Delete also shrinks the file. It does not shrink a
// larger file, because all the remaining data would have to be copied through the -wal
// file. New rows reuse the free space instead.
func (s *Store) Delete(ctx context.Context, sel Selection) (deleted int64, err error) {
	if err := sel.Check(); err != nil {
		return 0, err
	}
	err = s.cache.Use(ctx, func(db *sqlite.DB) error {
		if db.Unwritable != nil {
			return db.Unwritable
		}
		rows, err := countTables(ctx, db, sel)
		if err != nil {
			return err
		}
		addProgress := s.newProgress(rows.JosephusRows + rows.PredictRows)
		onDeleted := func(rows int64) {
			deleted += rows
			addProgress(rows)
		}
		if err = deleteFrom(ctx, s, db, josephusTable{}, sel, onDeleted); err == nil {
			err = deleteFrom(ctx, s, db, predictTable{}, sel, onDeleted)
		}
		if err != nil || deleted == 0 {
			return err
		}
		return s.shrinkIfSmall(ctx, db)
	})
	return deleted, err
}

// shrinkIfSmall shrinks the file if it contains little data. Otherwise it only warns if
// more than a quarter of the file is free space.
func (s *Store) shrinkIfSmall(ctx context.Context, db *sqlite.DB) error {
	const maxShrinkBytes = 22 << 20
	total, free, err := db.Space(ctx)
	if err != nil || total-free > maxShrinkBytes {
		if free > total/4 {
			s.warn(fmt.Errorf("%s has %d MiB of free space that new rows will reuse; "+
				"to shrink the file now, run VACUUM in SQLite, which needs room for a copy",
				db.Path(), free>>20))
		}
		return err
	}
	if err := db.CheckStructure(ctx); err != nil {
		return err
	}
	return s.shrink(ctx, db)
}

// deleteFrom deletes the selected rows of one table. It scans the range of keys that
// contains them, and then deletes from each block of that range in a separate
// transaction. This keeps each transaction short, even if the selected rows are sparse.
// The scan finishes before the first delete, because the WAL cannot be reset while a
// snapshot is open.
func deleteFrom[R any](ctx context.Context, s *Store, db *sqlite.DB, t table[R], sel Selection, onDeleted func(rows int64)) error {
	ts, f := t.schema(), t.selected(sel)
	if !sel.includesTable(ts.name) {
		return nil
	}
	var blocks [][2]R // The first and last row of each block that contains selected rows.
	keyRange := t.selected(Selection{N: sel.N, Hash: sel.Hash})
	err := scan[R]{cache: s.cache, table: t, filter: keyRange, blockBytes: bytesPerBlock / 2, includeCorrupt: true}.run(ctx, func(block []R) error {
		if slices.ContainsFunc(pointers(block), func(row *R) bool { return matches(f, t, row) }) {
			blocks = append(blocks, [2]R{block[0], block[len(block)-1]})
		}
		return nil
	})
	condition, args := f.where(ts)
	// The plus sign makes SQLite search by the block's keys instead of the selection's.
	query := fmt.Sprintf("DELETE FROM %s WHERE (%s) BETWEEN (%s) AND (%[3]s) AND +(%[4]s)",
		ts.name, commaList(ts.key), placeholders(len(ts.key)), condition)
	for i := 0; i < len(blocks) && err == nil; i++ {
		var deleted int64
		err = db.Write(ctx, func(conn *sqlite.Conn) error {
			return conn.WithStatement(query, func(s *sqlite.Statement) (err error) {
				t.bindKey(s, &blocks[i][0])
				t.bindKey(s, &blocks[i][1])
				for _, arg := range args {
					s.Bind(arg)
				}
				deleted, err = s.Exec(ctx)
				return err
			})
		})
		if err == nil {
			onDeleted(deleted)
		}
	}
	return err
}

// shrink returns the space of deleted rows to the file system.
func (s *Store) shrink(ctx context.Context, db *sqlite.DB) error {
	const notShrunk = "the rows were deleted, but the file was not shrunk"
	if err := db.Vacuum(ctx); err != nil {
		return fmt.Errorf("%s (that needs free space next to the cache and in the temporary directory): %w", notShrunk, err)
	}
	emptied, err := db.Checkpoint(ctx)
	if err != nil {
		return fmt.Errorf("%s: %w", notShrunk, err)
	}
	if !emptied {
		s.warn(fmt.Errorf("%s: another program is reading %s, which will shrink when that program finishes", notShrunk, db.Path()))
	}
	return nil
}
