package store

import (
	"context"
	"iter"
	"runtime"
	"time"

	"github.com/winners/winners/solve"
)

// maxChains limits the number of chains that JosephusRange keeps between blocks. Each
// takes 24 bytes.
const maxChains = 1 << 20

// JosephusRange returns an iterator over the winners of all the circles whose N and K
// are in the given ranges, sorted by N and then by K. It computes and stores the
// answers that are not in the cache, and passes cache errors to [Options.Warn]. Both
// ranges must pass [solve.Range.Check]. The iteration stops after the first error.
//
// Its memory use is bounded. For the first 2^20 values of K, circles with the
// same K share their computation, as they do in [Store.Precompute]. For any
// further values of K, each miss is solved separately.
func (s *Store) JosephusRange(ctx context.Context, n, k solve.Range) iter.Seq2[JosephusResult, error] {
	return func(yield func(JosephusResult, error) bool) {
		if err := checkRanges(n, k); err != nil {
			yield(JosephusResult{}, err)
			return
		}
		// Misses are solved from the chains and never from a stored winner, which could
		// have been edited.
		t := josephusTable{firstK: k.From}
		if n.Len() > 1 {
			t.chains = make([]solve.Chain, min(k.Len(), maxChains))
		}
		rows := pointers(make([]circleRow, runtime.GOMAXPROCS(0)))
		for next, more := (solve.Circle{N: n.From, K: k.From}), true; more; {
			size := 0
			for ; more && size < len(rows); size++ {
				*rows[size] = circleRow{Circle: next}
				switch {
				case next.K < k.To:
					next.K++
				case next.N < n.To:
					next = solve.Circle{N: next.N + 1, K: k.From}
				default:
					more = false
				}
			}
			block, start := rows[:size], time.Now()
			err := readThrough(ctx, s, t, block, solveMisses)
			if err == nil {
				err = ctx.Err()
			}
			if err != nil {
				yield(JosephusResult{}, err)
				return
			}
			// Grow the block only while rows are fast, so that expensive rows are
			// yielded promptly.
			if time.Since(start) < storeInterval/8 && more && size < rowsPerCommit {
				rows = pointers(make([]circleRow, min(8*size, rowsPerCommit)))
			}
			for _, row := range block {
				if !yield(row.result(), nil) {
					return
				}
			}
		}
	}
}

// JosephusRangeSteps estimates the number of steps that [Store.JosephusRange] takes
// when none of the answers are in the cache. A step takes a few nanoseconds.
func JosephusRangeSteps(n, k solve.Range) float64 {
	steps := solve.JosephusTableSteps(n, k)
	if k.Len() <= maxChains {
		return steps
	}
	largest, unchained := solve.Range{From: n.To, To: n.To}, solve.Range{From: k.From + maxChains, To: k.To}
	return max(steps, float64(n.Len())*solve.JosephusTableSteps(largest, unchained))
}
