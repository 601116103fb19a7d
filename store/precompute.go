package store

import (
	"cmp"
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
	// stripWidth bounds the running winners, one for each k, that a strip keeps.
	stripWidth = 1 << 16

	// rowsWorthHalving is where writing one half of a strip while the other is prepared repays a second set of buffers.
	rowsWorthHalving = 8 * rowsPerCommit

	// stripSteps, about a second's work, bounds the solving that a strip does
	// before its first row, which is what an interruption can waste.
	stripSteps = 1 << 28
)

// Precompute computes and stores the winner of every circle whose N and K are in the given
// ranges, and returns the number of rows that it added or repaired. Both ranges must pass
// [solve.Range.Check]. Its memory use is bounded, however large the ranges are.
//
// Precompute keeps existing rows and commits periodically, so if it is interrupted,
// calling it again finishes the job.
func (s *Store) Precompute(ctx context.Context, n, k solve.Range) (added int64, err error) {
	if err := cmp.Or(n.Check(), k.Check()); err != nil {
		return 0, err
	}
	if n.Len() > math.MaxInt64/k.Len() {
		return 0, fmt.Errorf("%w: the table would have more than 2^63-1 rows", solve.ErrTooLarge)
	}
	err = s.fill(ctx, func(db *sqlite.DB) (err error) {
		added, err = precompute(ctx, db, n, k, s.meter(n.Len()*k.Len()))
		return err
	})
	return added, err
}

func precompute(ctx context.Context, db *sqlite.DB, n, k solve.Range, advance func(int64)) (added int64, err error) {
	var fresh atomic.Int64
	err = onEveryCore(ctx, strips(n, k), func(ctx context.Context, part strip) error {
		rows, err := fillStrip(ctx, db, part, advance)
		fresh.Add(rows)
		return err
	})
	return fresh.Load(), cmp.Or(err, ctx.Err())
}

// A strip is a part of a table: some consecutive values of k, with every n or half of them.
type strip struct {
	n, k  solve.Range
	steps int64 // To solve its first row.
}

func strips(n, k solve.Range) iter.Seq[strip] {
	// A job that is worth sharing gives each core a strip. Where there are enough values of k, a
	// strip has whole groups of as many as the solver steps together.
	const worthSharing, together = 1 << 20, 4
	cores := runtime.GOMAXPROCS(0)
	share := solve.JosephusTableSteps(solve.Range{From: n.From, To: n.From}, k) / float64(cores)
	most, group := int64(min(max(share, worthSharing), stripSteps)), min(max(k.Len()/int64(cores), 1), together)
	return func(yield func(strip) bool) {
		for done := int64(0); done < k.Len(); {
			part := strip{n: n, k: solve.Range{From: k.From + done}}
			for isFull := false; !isFull; {
				width := min(group, k.Len()-done)
				done += width
				part.k.To = k.From + (done - 1)
				steps := width * min(solve.JosephusSteps(n.From, part.k.To), stripSteps)
				part.steps += steps
				// It ends at the group that comes nearest to its share.
				isFull = part.steps+steps/2 >= most || part.k.Len()+group > stripWidth || done == k.Len()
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

// halves splits a strip by n, if it is large and its first row is cheap, since each half solves its own.
// One core can then prepare rows while another writes.
func (s strip) halves() []strip {
	rows := s.n.Len() * s.k.Len()
	if rows < rowsWorthHalving || rows < s.steps {
		return []strip{s}
	}
	lower, upper := s, s
	lower.n.To = s.n.From + s.n.Len()/2 - 1 // A strip is narrow, so it has several values of n.
	upper.n.From = lower.n.To + 1
	return []strip{lower, upper}
}

// fillStrip stores a strip, and returns how many of its rows were new.
func fillStrip(ctx context.Context, db *sqlite.DB, part strip, advance func(int64)) (added int64, err error) {
	width, left := part.k.Len(), part.n.Len()*part.k.Len()
	if part.steps >= left { // Solving it would cost more than counting its rows.
		if whole, err := hasAll(ctx, db, part.n, part.k); whole || err != nil {
			advance(left)
			return 0, err
		}
	}

	block := pointers(make([]circleRow, min(left, rowsPerCommit/width*width)))
	filled := 0
	for cell, err := range solve.JosephusTable(ctx, part.n, part.k) {
		if err != nil {
			return added, err
		}
		*block[filled] = circleRow{Circle: cell.Circle, Winner: cell.Winner}
		filled, left = filled+1, left-1
		if filled < len(block) && left > 0 {
			continue
		}
		fresh, err := fillBlock(ctx, db, block[:filled], part.k)
		added += fresh
		if err != nil {
			return added, err
		}
		advance(int64(filled))
		filled = 0
	}
	return added, nil
}

// fillBlock stores rows that have every k for some values of n. Counting the stored rows costs
// far less than offering them again, and takes no lock.
func fillBlock(ctx context.Context, db *sqlite.DB, rows []*circleRow, k solve.Range) (added int64, _ error) {
	whole, err := hasAll(ctx, db, solve.Range{From: rows[0].N, To: rows[len(rows)-1].N}, k)
	if whole || err != nil {
		return 0, err
	}
	return insert(ctx, db, josephusTable{}, rows)
}

// hasAll reports whether every circle in two ranges is stored, and sound.
func hasAll(ctx context.Context, db *sqlite.DB, n, k solve.Range) (bool, error) {
	var count int64
	err := db.Read(ctx, func(conn *sqlite.Conn) error {
		count = 0
		return eachRow(ctx, conn, josephusTable{}, circlesWithin(n, k), func(row *circleRow) error {
			if row.isSound {
				count++
			}
			return nil
		})
	})
	return count == n.Len()*k.Len(), err
}
