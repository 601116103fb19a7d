package store

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/winners/winners/store/internal/sqlite"
)

// This file reads the rows of a table in key order.

// Limits on the size of the block of rows that a scan keeps in memory.
const (
	bytesPerBlock = 8 << 20   // For rows that this package processes.
	bytesPerYield = 256 << 10 // For rows that are yielded to the caller.
)

// forEachRow calls visit for each selected row, and checks that the keys are
// increasing. The row is reused between calls.
func forEachRow[R any](ctx context.Context, conn *sqlite.Conn, t storage[R], f filter, visit func(*R) error) error {
	if walked, err := readPages(ctx, conn, t, f, visit); walked || err != nil {
		return err
	}
	ts := t.schema()
	condition, args := f.where(ts)
	query := fmt.Sprintf("SELECT %s FROM %s WHERE %s ORDER BY %s", ts.storedColumns(conn), ts.name, condition, commaList(ts.key))
	return conn.WithStatement(query, func(s *sqlite.Statement) error {
		for _, arg := range args {
			s.Bind(arg)
		}
		var row, last R
		isFirst := true
		return s.Query(ctx, func(r *sqlite.Record) error {
			t.decodeRow(r, &row)
			if r.Err != nil {
				return r.Err
			}
			if !matches(f, t, &row) || !isFirst && t.compare(&last, &row) >= 0 {
				return errMisplacedRow
			}
			last, isFirst = row, false
			return visit(&row)
		})
	})
}

// errStopScan stops a scan when the caller does not want any more rows.
var errStopScan = errors.New("no more rows are wanted")

// errRowsDeleted means that a scan cannot resume in a later snapshot, because the table
// has shrunk.
var errRowsDeleted = errors.New("rows were deleted while the table was being read; try again")

// A scan reads the selected rows of a table in key order, a block at a time.
//
// The rows come from one snapshot, unless the file is read without locks and
// changes. The scan then resumes after its last block, in a new snapshot, as
// long as the table has not shrunk.
type scan[R any] struct {
	cache          *sqlite.Handle
	table          table[R]
	filter         filter
	blockBytes     int  // The approximate size of a block.
	includeCorrupt bool // Include corrupt rows instead of returning an error.
}

// scanAll returns a scan of every row of a table, including corrupt ones.
func scanAll[R any](cache *sqlite.Handle, t table[R]) scan[R] {
	return scan[R]{cache: cache, table: t, filter: t.selected(selectAll), blockBytes: bytesPerBlock, includeCorrupt: true}
}

// run calls visit for each block of rows. The slice is reused between calls.
func (s scan[R]) run(ctx context.Context, visit func([]R) error) error {
	sc := &scanner[R]{scan: s, visit: visit}
	return s.cache.Use(ctx, func(db *sqlite.DB) error { return sc.readSnapshot(ctx, db) })
}

// A scanner is a scan in progress.
type scanner[R any] struct {
	scan[R]
	visit func([]R) error

	last      *R    // The last row that was visited.
	tableRows int64 // The number of rows in the table, or 0 if not counted yet.

	// The remaining fields describe the current snapshot.
	db        *sqlite.DB
	isCounted bool
	rechecks  bool // The rows have no checksums, so each block is solved again.
	block     []R
	bytes     int
}

// readSnapshot visits the rows after the last one that was visited.
func (s *scanner[R]) readSnapshot(ctx context.Context, db *sqlite.DB) error {
	s.db, s.isCounted = db, false
	s.rechecks = !s.includeCorrupt && !hasChecksums(db.Version())
	if s.rechecks {
		s.blockBytes = bytesPerBlock // Rows share the work of solving only within a block.
	}
	return db.Scan(ctx, func(conn *sqlite.Conn) error {
		s.block, s.bytes = s.block[:0], 0
		resumeAfter := s.last
		err := forEachRow(ctx, conn, s.table, s.filter, func(row *R) error {
			if resumeAfter != nil && s.table.compare(row, resumeAfter) <= 0 {
				return nil
			}
			return s.add(ctx, row)
		})
		if err != nil {
			return err
		}
		return s.flush(ctx)
	})
}

// add appends a row to the block, and flushes the block when it is full.
func (s *scanner[R]) add(ctx context.Context, row *R) error {
	if !s.includeCorrupt && !s.table.isValid(row) {
		return checksumError(s.db.Path(), s.table, row)
	}
	size := s.table.size(row)
	if len(s.block) == rowsPerStatement { // The block will probably fill, so grow it only once.
		s.block = slices.Grow(s.block, (s.blockBytes-s.bytes)/size+1)
	}
	s.block = append(s.block, *row)
	s.bytes += size
	if s.bytes < s.blockBytes {
		return nil
	}
	return s.flush(ctx)
}

// flush checks the block, visits it and empties it.
func (s *scanner[R]) flush(ctx context.Context) error {
	if err := s.checkNotShrunk(ctx); err != nil {
		return err
	}
	if err := s.db.CheckUnchanged(); err != nil || len(s.block) == 0 {
		return err
	}
	if s.rechecks {
		if err := verifyBySolving(ctx, s.db.Path(), s.table, pointers(s.block)); err != nil {
			return err
		}
	}
	block := s.block
	s.last = new(block[len(block)-1])
	s.block, s.bytes = block[:0], 0
	return s.visit(block)
}

// checkNotShrunk counts the table's rows once in each snapshot, and returns an
// error if there are fewer than in an earlier one. A scan that holds a lock, or
// that fits in one block, never resumes, so it does not need the count.
func (s *scanner[R]) checkNotShrunk(ctx context.Context) error {
	mayResume := s.bytes >= s.blockBytes && !s.db.TakesLocks()
	if s.isCounted || s.tableRows == 0 && !mayResume {
		return nil
	}
	rows, err := countTable(ctx, s.db, s.table, selectAll)
	if err != nil {
		return err
	}
	if rows < s.tableRows {
		return sqlite.NewFileError(s.db.Path(), errRowsDeleted, "")
	}
	s.tableRows, s.isCounted = rows, true
	return nil
}

// storedResults returns an iterator over the selected rows, converted by resultOf. The
// iteration stops after the first error.
func storedResults[R, T any](
	ctx context.Context, cache *sqlite.Handle, t table[R], f filter, resultOf func(*R) (T, error),
) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		stopped := false
		err := scan[R]{cache: cache, table: t, filter: f, blockBytes: bytesPerYield}.run(ctx, func(block []R) error {
			for i := 0; i < len(block) && !stopped && ctx.Err() == nil; i++ {
				result, err := resultOf(&block[i])
				stopped = !yield(result, err) || err != nil
			}
			if stopped {
				return errStopScan
			}
			return ctx.Err()
		})
		if err != nil && !stopped {
			var none T
			yield(none, err)
		}
	}
}

// errorSeq returns an iterator that yields only err.
func errorSeq[T any](err error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var zero T
		yield(zero, err)
	}
}
