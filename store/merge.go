package store

import (
	"context"
	"fmt"
	"io/fs"
	"os"

	"github.com/winners/winners/store/internal/sqlite"
)

// Merge adds the rows of the cache at path, which it only reads, and returns how
// many were new. It commits as it goes, so a second call finishes an interrupted
// one.
//
// Merge trusts a row whose checksum holds, and checks the cheap rows of schema 1 by solving them.
// It compares the rows that both caches hold before its first write, and if any differs it returns
// [ErrConflict] and takes nothing. So it does with [ErrChecksum].
//
// A fault of the source, and not of this cache, comes inside an [fs.PathError] with
// the given path. This cache's own file and side files are passed over.
func (s *Store) Merge(ctx context.Context, path string) (added int64, err error) {
	return s.merge(ctx, path, everything)
}

// MergeOnly is [Store.Merge] for the selected rows. No others are read, compared or taken.
func (s *Store) MergeOnly(ctx context.Context, path string, sel Selection) (added int64, err error) {
	if err := sel.Check(); err != nil {
		return 0, err
	}
	return s.merge(ctx, path, sel)
}

func (s *Store) merge(ctx context.Context, path string, sel Selection) (added int64, err error) {
	err = s.fill(ctx, func(db *sqlite.DB) (err error) {
		added, err = s.mergeInto(ctx, db, path, sel)
		return err
	})
	return added, err
}

func (s *Store) mergeInto(ctx context.Context, db *sqlite.DB, path string, sel Selection) (added int64, err error) {
	info, err := os.Stat(path) // Open would take a missing file for an empty cache.
	if err != nil || db.Includes(info) {
		return 0, err
	}
	defer func() {
		if err != nil && ctx.Err() == nil && !sqlite.IsFaultOf(db.Path(), err) {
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
	m := &merger{from: source.cache, to: db, selection: sel, advance: s.meter(rows)}
	for _, pass := range []struct {
		table Table
		run   func() error
	}{
		{JosephusTable, func() error { return compareTable(ctx, m, josephusTable{}) }},
		{PredictTable, func() error { return compareTable(ctx, m, predictTable{}) }},
		{JosephusTable, func() error { return copyTable(ctx, m, josephusTable{}) }},
		{PredictTable, func() error { return copyTable(ctx, m, predictTable{}) }},
	} {
		if !sel.covers(pass.table) {
			continue
		}
		if err := pass.run(); err != nil {
			return m.added, err
		}
	}
	return m.added, nil
}

// A merger reads the source on connections of its own. Attached to the cache, its rows would
// go unchecked, and its faults could not be told from the cache's.
type merger struct {
	from      *sqlite.Handle
	to        *sqlite.DB
	selection Selection
	advance   func(rows int64) // Each of the two passes counts for half.
	added     int64
}

// sourceRows returns a scan of the selected rows of the source.
func sourceRows[R any](m *merger, t table[R]) scan[R] {
	return scan[R]{cache: m.from, table: t, filter: t.selected(m.selection), blockBytes: bytesPerBlock}
}

// compareTable returns a fault for a row of the source that is damaged, or differs from the cache's.
func compareTable[R any](ctx context.Context, m *merger, t table[R]) error {
	existing, err := countTable(ctx, m.to, t, everything)
	if err != nil {
		return err
	}
	return sourceRows(m, t).run(ctx, func(block []R) error {
		defer m.advance(int64(len(block)+1) / 2)
		if existing == 0 {
			return nil
		}
		return inSpans(ctx, len(block), func(ctx context.Context, from, to int) error {
			theirs := pointers(block[from:to])
			return lookUp(ctx, m.to, t, theirs, func(i int, ours *R) error {
				if !t.isSound(ours) {
					return errUnsound(m.to.Path(), t, ours)
				}
				if t.agree(theirs[i], ours) {
					return nil
				}
				question, there := t.describe(theirs[i])
				_, here := t.describe(ours)
				return sqlite.Fault(m.from.Path(), ErrConflict, fmt.Sprintf("%s has %s in this file, but %s in the destination",
					question, there, here))
			})
		})
	})
}

// copyTable copies the selected rows.
func copyTable[R any](ctx context.Context, m *merger, t table[R]) error {
	return sourceRows(m, t).run(ctx, func(block []R) error {
		added, err := insert(ctx, m.to, t, pointers(block))
		m.added += added
		m.advance(int64(len(block)+1) / 2)
		return err
	})
}
