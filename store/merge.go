package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Merge adds the rows of the cache at path, which it only reads, and returns how
// many were new. It commits as it goes, so a second call finishes an interrupted
// one.
//
// Merge trusts the rows, and does not solve them again. But it compares those
// that both caches hold before its first write, and if any differs it returns
// [ErrConflict] and takes nothing.
//
// A fault of the source, and not of this cache, comes inside an [fs.PathError] with
// the given path. This cache's own file and side files are passed over.
func (s *Store) Merge(ctx context.Context, path string) (added int64, err error) {
	err = s.fill(ctx, func(db *database) (err error) {
		added, err = s.merge(ctx, db, path)
		return err
	})
	return added, err
}

func (s *Store) merge(ctx context.Context, db *database, path string) (added int64, err error) {
	info, err := os.Stat(path) // Open would take a missing file for an empty cache.
	if err != nil || db.includes(info) {
		return 0, err
	}
	defer func() {
		if f, ok := errors.AsType[*fault](err); err != nil && ctx.Err() == nil && (!ok || f.path != db.path) {
			err = &fs.PathError{Op: "merge", Path: path, Err: err}
		}
	}()
	source, err := Open(ctx, path, Options{ReadOnly: true, LockWait: s.options.LockWait})
	if err != nil {
		return 0, err
	}
	defer func() { _ = source.Close() }() // Nothing was written.
	stats, err := source.Stats(ctx)
	if err != nil {
		return 0, err
	}

	// Each row is passed twice, and each pass counts for half of it.
	var passed int64
	advance := s.meter(stats.JosephusRows + stats.PredictRows)
	m := &merger{to: db, pass: func(rows int) {
		before := passed
		passed += int64(rows)
		advance(passed/2 - before/2)
	}}
	err = source.cache.use(ctx, func(from *database) (err error) {
		m.from = from
		if err = compareTable(ctx, m, josephusTable{}); err == nil {
			err = compareTable(ctx, m, predictTable{})
		}
		if err == nil {
			err = copyTable(ctx, m, josephusTable{})
		}
		if err == nil {
			err = copyTable(ctx, m, predictTable{})
		}
		return err
	})
	return m.added, err
}

type merger struct {
	from, to *database
	pass     func(rows int)
	added    int64
}

func compareTable[R any](ctx context.Context, m *merger, t table[R]) error {
	return inBlocks(ctx, m.from, t, func(block []*R) error {
		defer m.pass(len(block))
		var conflict error
		var ours R
		err := lookUp(ctx, m.to, t, block, t.schema().columns, func(i int, r *record) {
			if ours = t.read(r); conflict == nil && !t.agree(&ours, block[i]) {
				question, there := t.describe(block[i])
				_, here := t.describe(&ours)
				conflict = &fault{m.from.path, ErrConflict, fmt.Sprintf("%s has %s there, and %s here", question, there, here)}
			}
		})
		if err != nil {
			return err
		}
		return conflict
	})
}

func copyTable[R any](ctx context.Context, m *merger, t table[R]) error {
	return inBlocks(ctx, m.from, t, func(block []*R) error {
		defer m.pass(len(block))
		added, err := insert(ctx, m.to, t, block)
		m.added += added
		return err
	})
}
