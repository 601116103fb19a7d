package store

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/winners/winners/store/internal/sqlite"
)

// Merge copies the rows of the cache at path into this cache, and returns the number of
// rows added. It does not modify the source. It commits periodically, so if it is
// interrupted, calling it again copies the remaining rows.
//
// Merge trusts any row that has a valid checksum. A source with schema version 1 has no
// checksums, so Merge checks its inexpensive rows by solving them again. Before it
// copies anything, Merge compares the rows that are in both caches. It copies nothing
// and returns [ErrConflict] if any of them differ, or [ErrChecksum] if it finds a
// corrupt row.
//
// An error caused by the source rather than by this cache is wrapped in an
// [fs.PathError] with the given path. If path refers to this cache's own database, or
// to its -wal, -shm or -journal file, Merge returns 0 and a nil error.
func (s *Store) Merge(ctx context.Context, path string) (added int64, err error) {
	return s.merge(ctx, path, selectAll)
}

// MergeOnly copies the rows that sel selects from the cache at path into this cache,
// and returns the number of rows added. Other rows are not read, compared or copied. If
// a selected row is corrupt or differs between the two caches, MergeOnly copies nothing
// and returns [ErrChecksum] or [ErrConflict]. In all other respects it behaves like
// [Store.Merge].
func (s *Store) MergeOnly(ctx context.Context, path string, sel Selection) (added int64, err error) {
	if err := sel.Check(); err != nil {
		return 0, err
	}
	return s.merge(ctx, path, sel)
}

func (s *Store) merge(ctx context.Context, path string, sel Selection) (added int64, err error) {
	err = s.withWritableDB(ctx, func(db *sqlite.DB) (err error) {
		added, err = s.mergeInto(ctx, db, path, sel)
		return err
	})
	return added, err
}

func (s *Store) mergeInto(ctx context.Context, db *sqlite.DB, path string, sel Selection) (added int64, err error) {
	info, err := os.Stat(path) // Open would treat a missing file as an empty cache.
	if err != nil || db.Includes(info) {
		return 0, err
	}
	defer func() {
		if err != nil && ctx.Err() == nil && !sqlite.IsFileError(db.Path(), err) {
			err = &fs.PathError{Op: "merge", Path: path, Err: err}
		}
	}()
	source, err := Open(ctx, path, Options{ReadOnly: true, LockWait: s.options.LockWait})
	if err != nil {
		return 0, err
	}
	defer func() { _ = source.Close() }() // Nothing was written.
	rows, err := source.count(ctx, sel)
	if err != nil {
		return 0, err
	}
	m := &merger{from: source.cache, to: db, selection: sel, addProgress: s.newProgress(rows)}
	err = m.run(ctx)
	return m.added, err
}

// A merger copies rows from one cache to another. It reads the source through separate
// connections instead of using ATTACH, which would skip the validation of rows and make
// it impossible to tell which file caused an error.
type merger struct {
	from        *sqlite.Handle
	to          *sqlite.DB
	selection   Selection
	addProgress func(rows int64) // Comparing and copying each count for half of the total.
	added       int64
}

// run compares both tables before it copies either, so that a conflict changes nothing.
func (m *merger) run(ctx context.Context) error {
	newCircles, err := compareTable(ctx, m, josephusTable{})
	if err != nil {
		return err
	}
	newArrays, err := compareTable(ctx, m, predictTable{})
	if err != nil {
		return err
	}
	if newCircles {
		if err := copyTable(ctx, m, josephusTable{}); err != nil {
			return err
		}
	}
	if newArrays {
		return copyTable(ctx, m, predictTable{})
	}
	return nil
}

// sourceRows returns a scan of the selected rows of the source.
func sourceRows[R any](m *merger, t table[R]) scan[R] {
	return scan[R]{cache: m.from, table: t, filter: t.selected(m.selection), blockBytes: bytesPerBlock}
}

// compareTable reports whether the source has any selected row that the destination
// lacks. It returns an error if a row is corrupt or differs between the two caches.
func compareTable[R any](ctx context.Context, m *merger, t table[R]) (hasNew bool, _ error) {
	if !m.selection.includesTable(t.schema().name) {
		return false, nil
	}
	existing, err := countTable(ctx, m.to, t, selectAll)
	if err != nil {
		return false, err
	}
	var rows int64
	err = sourceRows(m, t).run(ctx, func(block []R) (err error) {
		rows += int64(len(block))
		found := make([]bool, len(block))
		if existing > 0 {
			err = compareBlock(ctx, m, t, pointers(block), found)
		}
		hasNew = hasNew || slices.Contains(found, false)
		m.addProgress(int64(len(block)+1) / 2)
		return err
	})
	if err == nil && !hasNew {
		m.addProgress(rows / 2) // Account for the copying pass, which is skipped.
	}
	return hasNew, err
}

// compareBlock sets found[i] if the destination has the same row as theirs[i].
func compareBlock[R any](ctx context.Context, m *merger, t table[R], theirs []*R, found []bool) error {
	return forEachChunkParallel(ctx, len(theirs), func(ctx context.Context, from, to int) error {
		return lookUp(ctx, m.to, t, theirs[from:to], func(i int, ours *R) error {
			if !t.isValid(ours) {
				return checksumError(m.to.Path(), t, ours)
			}
			if t.sameAnswer(theirs[from+i], ours) {
				found[from+i] = true
				return nil
			}
			question, there := t.describe(theirs[from+i])
			_, here := t.describe(ours)
			detail := fmt.Sprintf("%s has %s in this file, but %s in the destination", question, there, here)
			return sqlite.NewFileError(m.from.Path(), ErrConflict, detail)
		})
	})
}

func copyTable[R any](ctx context.Context, m *merger, t table[R]) error {
	return sourceRows(m, t).run(ctx, func(block []R) error {
		added, err := insert(ctx, m.to, t, pointers(block))
		m.added += added
		m.addProgress(int64(len(block)+1) / 2)
		return err
	})
}
