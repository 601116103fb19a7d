package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/winners/winners/store/internal/sqlite"
)

// gracePeriod is how long a canceled call may continue to store the rows it has solved.
const gracePeriod = 500 * time.Millisecond

// A missPolicy specifies how to handle rows that are not in the cache.
type missPolicy int

const (
	// solveMisses solves and stores them. A cache error is reported as a warning, and
	// the affected rows are treated as misses.
	solveMisses missPolicy = iota
	// skipMisses leaves them unanswered. A cache error is returned to the caller.
	skipMisses
)

// readThrough fills in the answers of rows. It handles every query and lookup for both
// games, except for the circles that a [denseIndex] covers. It removes duplicates,
// looks up the rows, solves the misses outside any transaction, and stores them in
// short transactions as they are solved.
func readThrough[R any](ctx context.Context, s *Store, t table[R], rows []*R, policy missPolicy) error {
	if len(rows) == 0 {
		return nil
	}
	distinct, original := deduplicate(t, rows)
	found := lookupResult[R]{misses: distinct}
	err := s.runLookup(ctx, policy, func(db *sqlite.DB) error {
		result, err := findMisses(ctx, db, t, distinct)
		if err == nil { // If the lookup fails partway, treat all of its rows as misses.
			found = result
		}
		return err
	})
	stored := false
	if err == nil && policy == solveMisses {
		stored, err = solveAndStore(ctx, s, t, found.misses)
	}
	if err != nil {
		return err
	}
	switch {
	case found.corrupt != nil && stored:
		s.warn(fmt.Errorf("%w; the row was solved again and repaired", found.corrupt))
	case found.corrupt != nil:
		s.warn(fmt.Errorf("%w; the row was ignored", found.corrupt))
	}
	for i, first := range original {
		t.copyAnswer(rows[i], first)
	}
	return nil
}

// runLookup runs a job that reads the cache. With skipMisses it returns the job's
// error. With solveMisses it reports the error as a warning and returns nil.
func (s *Store) runLookup(ctx context.Context, policy missPolicy, job func(*sqlite.DB) error) error {
	if policy == skipMisses {
		return s.cache.Use(ctx, job)
	}
	s.tryCache(ctx, &s.readBackoff, job)
	return nil
}

// solveAndStore answers the misses, and reports whether all of them were stored.
func solveAndStore[R any](ctx context.Context, s *Store, t table[R], misses []*R) (stored bool, err error) {
	stored = true
	store := func(solved []*R) {
		ok := s.tryToStore(ctx, func(ctx context.Context, db *sqlite.DB) error {
			_, err := insert(ctx, db, t, solved)
			return err
		})
		stored = stored && ok
	}
	err = solveAll(ctx, t, misses, &s.flights, s.newProgress(int64(len(misses))), store)
	return stored, err
}

// deduplicate returns the first row for each distinct key, in key order. It also sets
// original[i] to the first row that has the same key as rows[i]. If the keys are
// already strictly increasing, original is nil.
func deduplicate[R any](t storage[R], rows []*R) (distinct, original []*R) {
	if isIncreasing(t, rows) {
		return rows, nil
	}
	items := make([]sortItem, len(rows))
	for i := range rows {
		items[i] = sortItem{t.sortKey(rows[i]), i}
	}
	distinct, original = make([]*R, 0, len(rows)), make([]*R, len(rows))
	var first sortItem
	for i, item := range radixSort(items) {
		if i == 0 || item.sortKey != first.sortKey || t.compare(rows[item.index], rows[first.index]) != 0 {
			first, distinct = item, append(distinct, rows[item.index])
		}
		original[item.index] = rows[first.index]
	}
	return distinct, original
}

func isIncreasing[R any](t storage[R], rows []*R) bool {
	for i := 1; i < len(rows); i++ {
		if t.compare(rows[i-1], rows[i]) >= 0 {
			return false
		}
	}
	return true
}

// A lookupResult lists the rows that a lookup could not answer.
type lookupResult[R any] struct {
	misses  []*R
	corrupt error // Describes one miss whose stored row is corrupt, or is nil.
}

// findMisses fills in the answer of each row that has a valid stored row, and returns
// the others. The rows must be sorted and have distinct keys.
func findMisses[R any](ctx context.Context, db *sqlite.DB, t table[R], rows []*R) (result lookupResult[R], err error) {
	found := make([]bool, len(rows))
	var corrupt atomic.Pointer[R]
	hit := func(i int, stored *R) {
		found[i] = t.isValid(stored)
		if found[i] {
			t.copyAnswer(rows[i], stored)
		} else if corrupt.Load() == nil {
			corrupt.Store(new(*stored))
		}
	}
	var wrong *R
	if !hasChecksums(db.Version()) {
		wrong, err = lookUpAndRecheck(ctx, db, t, rows, hit)
	} else {
		err = lookUpAll(ctx, db, t, rows, hit)
	}
	if row := cmp.Or(wrong, corrupt.Load()); row != nil {
		result.corrupt = checksumError(db.Path(), t, row)
	}
	if first := slices.Index(found, false); first >= 0 {
		result.misses = make([]*R, 0, len(rows)-first)
		for i := first; i < len(rows); i++ {
			if !found[i] {
				result.misses = append(result.misses, rows[i])
			}
		}
	}
	return result, err
}

// lookUpAll calls hit for each of rows that is in the table. It looks up a large batch
// in parallel, so hit may be called concurrently. The rows must be sorted and have
// distinct keys.
func lookUpAll[R any](ctx context.Context, db *sqlite.DB, t storage[R], rows []*R, hit func(i int, stored *R)) error {
	if len(rows) == 1 {
		return lookUpOne(ctx, db, t, rows[0], hit)
	}
	return forEachChunkParallel(ctx, len(rows), func(ctx context.Context, from, to int) error {
		return lookUp(ctx, db, t, rows[from:to], func(i int, stored *R) error {
			hit(from+i, stored)
			return nil
		})
	})
}

// tryToStore runs a job that stores solved rows, and reports whether it succeeded. The
// job may continue for gracePeriod after ctx is canceled.
func (s *Store) tryToStore(ctx context.Context, store func(context.Context, *sqlite.DB) error) (stored bool) {
	graceCtx, cancel := withGrace(ctx)
	defer cancel()
	return s.tryCache(graceCtx, &s.writeBackoff, func(db *sqlite.DB) error {
		if err := s.makeWritableQuickly(graceCtx, db); err != nil {
			return err
		}
		return store(graceCtx, db)
	})
}

// withGrace returns a context that is canceled gracePeriod after ctx is, or at the
// deadline of ctx if that is sooner.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	graceCtx, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		wait := gracePeriod
		if deadline, ok := ctx.Deadline(); ok {
			wait = min(wait, time.Until(deadline))
		}
		time.AfterFunc(wait, func() { cancel(context.DeadlineExceeded) })
	})
	return graceCtx, func() { stop(); cancel(nil) }
}

// singleResult returns the only result of a batch query.
func singleResult[R any](results []R, err error) (result R, _ error) {
	if err == nil {
		result = results[0]
	}
	return result, err
}
