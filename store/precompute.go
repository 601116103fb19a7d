package store

import (
	"context"
	"fmt"
	"iter"
	"math"
	"runtime"
	"sync/atomic"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store/internal/sqlite"
)

const (
	// maxStripWidth limits the number of values of k in a strip, because solving a
	// strip keeps one winner in memory for each of them.
	maxStripWidth = 1 << 16

	// minRowsToSplit is the size at which a strip is worth splitting in two. One half can then
	// be written while the other is prepared, at the cost of a second set of buffers.
	minRowsToSplit = 8 * rowsPerCommit

	// maxStripSteps limits the computation that a strip needs before it can store its
	// first row to about a second. That work is lost if Precompute is interrupted.
	maxStripSteps = 1 << 28
)

// Precompute computes and stores the winner of every circle whose N and K are in the given
// ranges, and returns the number of rows that it added or repaired. Both ranges must pass
// [solve.Range.Check]. Its memory use is bounded, however large the ranges are.
//
// Precompute keeps existing rows and commits periodically, so if it is interrupted,
// calling it again finishes the job.
func (s *Store) Precompute(ctx context.Context, n, k solve.Range) (added int64, err error) {
	if err := checkRanges(n, k); err != nil {
		return 0, err
	}
	if n.Len() > math.MaxInt64/k.Len() {
		return 0, fmt.Errorf("%w: the table would have more than 2^63-1 rows", solve.ErrTooLarge)
	}
	err = s.withWritableDB(ctx, func(db *sqlite.DB) (err error) {
		added, err = precompute(ctx, db, n, k, s.newProgress(n.Len()*k.Len()))
		return err
	})
	return added, err
}

func precompute(ctx context.Context, db *sqlite.DB, n, k solve.Range, addProgress func(int64)) (added int64, err error) {
	var total atomic.Int64
	err = forEachParallel(ctx, strips(n, k), func(ctx context.Context, part strip) error {
		rows, err := storeStrip(ctx, db, part, addProgress)
		total.Add(rows)
		return err
	})
	if err != nil {
		return total.Load(), err
	}
	return total.Load(), ctx.Err()
}

// A strip is the unit of work of Precompute. It covers consecutive values of k, and
// either all or half of the values of n.
type strip struct {
	n, k  solve.Range
	steps int64 // The cost of solving the smallest n for every k.
}

// strips divides the circles in the given ranges into strips.
func strips(n, k solve.Range) iter.Seq[strip] {
	// If the job is large enough to run in parallel, make a strip for each CPU. If
	// there are enough values of k, add them to a strip in groups of the size that the
	// solver interleaves.
	const minParallelSteps, maxGroupSize = 1 << 20, 4
	cores := runtime.GOMAXPROCS(0)
	share := solve.JosephusTableSteps(solve.Range{From: n.From, To: n.From}, k) / float64(cores)
	targetSteps, group := int64(min(max(share, minParallelSteps), maxStripSteps)), min(max(k.Len()/int64(cores), 1), maxGroupSize)
	return func(yield func(strip) bool) {
		for done := int64(0); done < k.Len(); {
			part := strip{n: n, k: solve.Range{From: k.From + done}}
			for isFull := false; !isFull; {
				width := min(group, k.Len()-done)
				done += width
				part.k.To = k.From + (done - 1)
				steps := width * min(solve.JosephusSteps(n.From, part.k.To), maxStripSteps)
				part.steps += steps
				// End the strip at the group that brings it closest to targetSteps.
				isFull = part.steps+steps/2 >= targetSteps || part.k.Len()+group > maxStripWidth || done == k.Len()
			}
			parts := []strip{part}
			if part.k == k {
				parts = part.halves()
			}
			for _, part := range parts {
				if !yield(part) {
					return
				}
			}
		}
	}
}

// halves splits a large strip in two by n, so that one CPU can prepare rows while
// another writes. Each half has to solve its smallest n from scratch, so a strip is not
// split if that is expensive.
func (s strip) halves() []strip {
	rows := s.n.Len() * s.k.Len()
	if rows < minRowsToSplit || rows < s.steps {
		return []strip{s}
	}
	lower, upper := s, s
	// A strip's width is limited, so one this large has several values of n.
	lower.n.To = s.n.From + s.n.Len()/2 - 1
	upper.n.From = lower.n.To + 1
	return []strip{lower, upper}
}

// storeStrip solves and stores a strip, and returns the number of rows added or repaired.
func storeStrip(ctx context.Context, db *sqlite.DB, part strip, addProgress func(int64)) (added int64, err error) {
	width, remaining := part.k.Len(), part.n.Len()*part.k.Len()
	if part.steps >= remaining { // Counting the stored rows is cheaper than solving the strip.
		if isStored, err := hasAll(ctx, db, part.n, part.k); isStored || err != nil {
			addProgress(remaining)
			return 0, err
		}
	}

	block := pointers(make([]circleRow, min(remaining, rowsPerCommit/width*width)))
	filled := 0
	for cell, err := range solve.JosephusTable(ctx, part.n, part.k) {
		if err != nil {
			return added, err
		}
		*block[filled] = circleRow{Circle: cell.Circle, Winner: cell.Winner}
		filled, remaining = filled+1, remaining-1
		if filled < len(block) && remaining > 0 {
			continue
		}
		changed, err := storeBlock(ctx, db, block[:filled], part.k)
		added += changed
		if err != nil {
			return added, err
		}
		addProgress(int64(filled))
		filled = 0
	}
	return added, nil
}

// storeBlock stores rows, which must cover every value in k for consecutive values of
// n. It first checks whether they are all stored already, which is much cheaper than
// inserting them again and does not need the write lock.
func storeBlock(ctx context.Context, db *sqlite.DB, rows []*circleRow, k solve.Range) (added int64, _ error) {
	isStored, err := hasAll(ctx, db, solve.Range{From: rows[0].N, To: rows[len(rows)-1].N}, k)
	if isStored || err != nil {
		return 0, err
	}
	return insert(ctx, db, josephusTable{}, rows)
}

// hasAll reports whether every circle in the given ranges has a valid stored row.
func hasAll(ctx context.Context, db *sqlite.DB, n, k solve.Range) (bool, error) {
	var count int64
	err := db.Read(ctx, func(conn *sqlite.Conn) error {
		count = 0
		return forEachRow(ctx, conn, josephusTable{}, circlesWithin(n, k), func(row *circleRow) error {
			if row.isValid {
				count++
			}
			return nil
		})
	})
	return count == n.Len()*k.Len(), err
}
