package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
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
	m := &merger{to: db}
	err = source.cache.use(ctx, func(from *database) error {
		stats, err := from.stats(ctx)
		if err != nil {
			return err
		}
		cache, err := inspect(db.path)
		if err != nil {
			return asFault(ctx, db.path, err)
		}
		m.isCacheSmall = cache.bytes() <= 4*stats.Bytes
		m.from, m.bytes, m.advance = from, stats.Bytes, s.meter(stats.JosephusRows+stats.PredictRows)
		copyCircles, err := compareTable(ctx, m, josephusTable{}, stats.JosephusRows)
		if err != nil {
			return err
		}
		copyArrays, err := compareTable(ctx, m, predictTable{}, stats.PredictRows)
		if err != nil {
			return err
		}
		if err := copyCircles(); err != nil {
			return err
		}
		return copyArrays()
	})
	return m.added, err
}

// A merger has SQLite compare and copy the rows, with the source attached to the cache.
// Bringing them through Go would cost more than solving them again.
type merger struct {
	from, to *database
	advance  func(rows int64)
	added    int64

	bytes int64 // Of the source.
	// isCacheSmall is whether reading the cache's keys costs less than seeking each of the source's.
	isCacheSmall bool
}

// compareTable compares a table of the source with the cache's, and returns the job of copying it.
func compareTable[R any](ctx context.Context, m *merger, t table[R], rows int64) (copyAll func() error, _ error) {
	step := min(rowsPerCommit, rows/(m.bytes/bytesPerBlock+1)+1)
	spans, err := m.from.divide(ctx, t.schema(), rows, step)
	if err != nil {
		return nil, err
	}
	half := rows/int64(2*len(spans)) + 1 // Of a span, on average: each pass counts for that.
	group, groupCtx := onEveryCore(ctx)
	for _, part := range spans {
		group.Go(func() error {
			defer m.advance(half)
			return compareSpan(groupCtx, m, t, part)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return func() error {
		for _, part := range spans {
			if err := m.copySpan(ctx, t.schema(), part); err != nil {
				return err
			}
			m.advance(half)
		}
		return nil
	}, nil
}

// compareSpan returns a fault for a row that is unsound, or differs from the cache's.
func compareSpan[R any](ctx context.Context, m *merger, t table[R], part span) error {
	l := t.schema()
	within := part.condition(l)
	unsound, err := part.rowAt(ctx, m.from, fmt.Sprintf("SELECT 1 FROM %s WHERE %s AND (%s) IS NOT TRUE", l.name, within, l.rule), 0)
	if unsound != nil || err != nil {
		return cmp.Or(err, errUnsoundRow(m.from.path))
	}
	of := func(table string) string { return table + "." + strings.Join(l.columns, ", "+table+".") }
	query := fmt.Sprintf("SELECT %[1]s, %[2]s FROM source.%[3]s AS theirs CROSS JOIN main.%[3]s AS ours USING (%[4]s) WHERE %[5]s AND (%[1]s) IS NOT (%[2]s)",
		of("theirs"), of("ours"), l.name, list(l.key), within)
	return m.attached(ctx, m.to.read, func(conn *connection) error {
		if m.isCacheSmall {
			if overlaps, err := part.overlaps(ctx, conn, l); !overlaps {
				return err
			}
		}
		return part.query(ctx, conn, query, func(r *record) error {
			theirs := t.read(r)
			if err := r.check(m.from.path); err != nil {
				return err
			}
			ours := t.read(r)
			question, there := t.describe(&theirs)
			_, here := t.describe(&ours)
			return cmp.Or[error](r.check(m.to.path), &fault{m.from.path, ErrConflict, fmt.Sprintf("%s has %s there, and %s here", question, there, here)})
		})
	})
}

func (m *merger) copySpan(ctx context.Context, l *tableSchema, part span) error {
	query := fmt.Sprintf("INSERT OR FAIL INTO main.%[1]s (%[2]s) SELECT %[2]s FROM source.%[1]s WHERE %[3]s ON CONFLICT DO NOTHING",
		l.name, list(l.columns), part.condition(l))
	var added int64
	err := m.attached(ctx, m.to.alter, func(conn *connection) error {
		return inTransaction(ctx, conn, func(conn *connection) error {
			return withStatement(conn, query, func(s *statement) (err error) {
				part.bind(s)
				added, err = s.exec(ctx)
				return err
			})
		})
	})
	if err == nil {
		m.added += added
	}
	return err
}

// attached runs use on the connection that via gives it, with the source attached.
func (m *merger) attached(ctx context.Context, via func(context.Context, func(*connection) error) error, use func(*connection) error) error {
	how := readShared // The source stays open meanwhile, and tidies its side files after.
	if m.from.access == readFrozen {
		how = readFrozen
	}
	err := via(ctx, func(conn *connection) error {
		if _, err := conn.ExecContext(ctx, "ATTACH ? AS source", fileURL(m.from.path, filepath.Separator, string(how))); err != nil {
			return err
		}
		defer func() { _, _ = conn.ExecContext(context.WithoutCancel(ctx), "DETACH source") }()
		err := use(conn)
		if m.from.hasThawed() {
			return &fault{m.from.path, errChanged, ""}
		}
		return err
	})
	if f, ok := errors.AsType[*fault](err); ok && f.path == m.to.path && !errors.Is(err, ErrFull) {
		// SQLite does not say which of the two files failed, so the source is tried alone.
		return cmp.Or(m.from.checkStructure(ctx), err)
	}
	return err
}
