package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/winners/winners/store/internal/pages"
	"github.com/winners/winners/store/internal/sqlite"
)

// This file reads the rows of a table in key order.

// Bounds on the rows that a scan holds at once.
const (
	bytesPerBlock = 8 << 20   // To work on them.
	bytesPerYield = 256 << 10 // To hand them to the caller.
)

// A filter selects rows twice over: SQLite finds them, and Go checks what it found.
type filter[R any] struct {
	where   string // Never with TRUE or FALSE in it, which may be the name of a user's column.
	args    []any
	matches func(*R) bool
	anyRow  bool // inBlocks passes on a row that is not sound, and does not fail.

	// span, if set, holds the rows. Its pages are checked, so that damage can hide none.
	span *pages.Span
	// walk, if set, is a quicker way to the same rows in a table that is not altered, which checks them itself.
	walk func(tree pages.Tree, version int, visit func(*R) error) error
}

// eachRow visits the selected rows, and checks that their keys rise. The row is reused.
func eachRow[R any](ctx context.Context, conn *sqlite.Conn, t table[R], f filter[R], visit func(*R) error) error {
	if walked, err := readPages(ctx, conn, t, f, visit); walked || err != nil {
		return err
	}
	l := t.schema()
	query := fmt.Sprintf("SELECT %s FROM %s WHERE %s ORDER BY %s", l.stored(conn), l.name, f.where, list(l.key))
	return conn.WithStatement(query, func(s *sqlite.Statement) error {
		for _, arg := range f.args {
			s.Bind(arg)
		}
		var row, last R
		isFirst := true
		return s.Query(ctx, func(r *sqlite.Record) error {
			t.read(r, &row)
			if r.Err != nil {
				return r.Err
			}
			if !f.matches(&row) || !isFirst && t.compare(&last, &row) >= 0 {
				return errMisplacedRow
			}
			last, isFirst = row, false
			return visit(&row)
		})
	})
}

// errEnough ends a scan whose caller wants no more rows.
var errEnough = errors.New("no more rows are wanted")

// hasAny reports whether a filter selects any row.
func hasAny[R any](ctx context.Context, db *sqlite.DB, t table[R], f filter[R]) (found bool, _ error) {
	f.span = nil // It may be all of the table, and the first row will do.
	err := db.Read(ctx, func(conn *sqlite.Conn) error {
		err := eachRow(ctx, conn, t, f, func(*R) error { return errEnough })
		found = errors.Is(err, errEnough)
		if found {
			return nil
		}
		return err
	})
	return found && err == nil, err
}

// errCutShort reports a scan that cannot go on from a later snapshot.
var errCutShort = errors.New("rows were deleted while the table was being read; try again")

// inBlocks passes the selected rows to visit, in blocks of about the given size. The block is
// reused. The rows come from one snapshot, unless a file that is read without locks changes: the
// scan then goes on from a new one, if the table has not shrunk.
func inBlocks[R any](ctx context.Context, cache *sqlite.Handle, t table[R], f filter[R], size int, visit func([]R) error) error {
	var counted int64 // The table's rows, once there is a snapshot to compare with.
	var last *R       // The last row that was passed on.
	return cache.Use(ctx, func(db *sqlite.DB) error {
		recount := sync.OnceValue(func() error {
			rows, err := countTable(ctx, db, t, everything)
			if err == nil && rows < counted {
				err = sqlite.Fault(db.Path(), errCutShort, "")
			}
			counted = max(counted, rows)
			return err
		})
		rechecks := !f.anyRow && db.Version() < checksumsSince
		if rechecks {
			size = bytesPerBlock // Rows share their solving only within a block.
		}
		return db.Scan(ctx, func(conn *sqlite.Conn) error {
			var block []R
			bytes, after := 0, last
			pass := func() (err error) {
				if counted > 0 || bytes >= size && !db.TakesLocks() { // A scan of one block never goes on.
					err = recount()
				}
				if err := cmp.Or(err, db.CheckUnchanged()); err != nil || len(block) == 0 {
					return err
				}
				if rechecks {
					if err := refuseWrong(ctx, db.Path(), t, pointers(block)); err != nil {
						return err
					}
				}
				full := block
				last = new(block[len(block)-1])
				block, bytes = block[:0], 0
				return visit(full)
			}
			err := eachRow(ctx, conn, t, f, func(row *R) error {
				if after != nil && t.compare(row, after) <= 0 {
					return nil
				}
				if !f.anyRow && !t.isSound(row) {
					return errUnsound(db.Path(), t, row)
				}
				if len(block) == rowsPerStatement { // It may well fill, so skip the copies on the way.
					block = slices.Grow(block, (size-bytes)/t.size(row)+1)
				}
				block, bytes = append(block, *row), bytes+t.size(row)
				if bytes < size {
					return nil
				}
				return pass()
			})
			if err != nil {
				return err
			}
			return pass()
		})
	})
}

// storedResults yields the result of each selected row.
func storedResults[R, T any](
	ctx context.Context, cache *sqlite.Handle, t table[R], f filter[R], resultOf func(*R) (T, error),
) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		stopped := false
		err := inBlocks(ctx, cache, t, f, bytesPerYield, func(block []R) error {
			for i := 0; i < len(block) && !stopped && ctx.Err() == nil; i++ {
				result, err := resultOf(&block[i])
				stopped = !yield(result, err) || err != nil
			}
			if stopped {
				return errEnough
			}
			return ctx.Err()
		})
		if err != nil && !stopped {
			var none T
			yield(none, err)
		}
	}
}

// failure returns a sequence that yields only an error.
func failure[T any](err error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var zero T
		yield(zero, err)
	}
}
