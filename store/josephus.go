package store

import (
	"cmp"
	"context"
	"database/sql/driver"
	"fmt"
	"iter"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store/internal/sqlite"
)

// A JosephusResult is the answer to one Josephus game.
type JosephusResult struct {
	solve.Circle       // The number of players, N, and the step, K.
	Winner       int64 // The winner's seat, from 1 to N.
	Cached       bool  // Whether the answer was read from the cache.
}

// A circleRow is the internal representation of a row of the josephus table.
type circleRow struct {
	solve.Circle
	Winner   int64
	isCached bool // Whether the winner was read from the table.
	isValid  bool // Whether the stored row passed validation.
}

func (r *circleRow) result() JosephusResult {
	return JosephusResult{Circle: r.Circle, Winner: r.Winner, Cached: r.isCached}
}

// satisfiesCheck reports whether r satisfies the table's CHECK constraint.
func (r *circleRow) satisfiesCheck() bool { return r.K >= 1 && r.Winner >= 1 && r.Winner <= r.N }

// Josephus returns the winner of a circle of n players in which every k-th player is
// eliminated. If the answer is not in the cache, Josephus computes and stores it.
// Concurrent calls for the same expensive circle share one computation.
//
// Josephus returns an error only if n or k is less than 1, or if ctx is done. Cache
// errors are passed to [Options.Warn].
func (s *Store) Josephus(ctx context.Context, n, k int64) (JosephusResult, error) {
	circle := solve.Circle{N: n, K: k}
	if err := circle.Check(); err != nil {
		return JosephusResult{}, err
	}
	return singleResult(s.JosephusBatch(ctx, []solve.Circle{circle}))
}

// JosephusBatch returns the winner of each circle, in the same order as circles. It
// computes the answers that are not in the cache in parallel, and stores them as they
// become available. It is much faster than calling [Store.Josephus] in a loop.
//
// JosephusBatch returns an error only if a circle fails [solve.Circle.Check], or if ctx
// is done. If ctx is canceled, it briefly continues to store the answers that it has
// already computed. Cache errors are passed to [Options.Warn].
func (s *Store) JosephusBatch(ctx context.Context, circles []solve.Circle) ([]JosephusResult, error) {
	rows, err := newCircleRows(circles)
	if err == nil {
		err = s.readThroughCircles(ctx, rows, solveMisses)
	}
	if err != nil {
		return nil, err
	}
	results := make([]JosephusResult, len(rows))
	for i := range rows {
		results[i] = rows[i].result()
	}
	return results, nil
}

// newCircleRows returns an unanswered row for each circle, or an error if any circle is
// invalid.
func newCircleRows(circles []solve.Circle) ([]circleRow, error) {
	rows := make([]circleRow, len(circles))
	for i, circle := range circles {
		if err := circle.Check(); err != nil {
			return nil, fmt.Errorf("circles[%d]: %w", i, err)
		}
		rows[i].Circle = circle
	}
	return rows, nil
}

// JosephusRows returns an iterator over the stored circles whose N and K are in the
// given ranges, sorted by N and then by K. The zero Range matches every value. Any
// other range must pass [solve.Range.Check]. The iteration stops after the first error,
// such as [ErrChecksum] for a corrupt row.
//
// The rows normally come from a single snapshot of the table. If this process has
// read-only access to the file and another process modifies it, the iteration may
// continue from a later snapshot. If the other process deleted rows, the iterator
// yields an error.
func (s *Store) JosephusRows(ctx context.Context, n, k solve.Range) iter.Seq2[JosephusResult, error] {
	if err := checkOptional(n, k); err != nil {
		return errorSeq[JosephusResult](err)
	}
	return storedResults(ctx, s.cache, josephusTable{}, circlesWithin(n, k), func(row *circleRow) (JosephusResult, error) {
		return row.result(), nil
	})
}

// circlesWithin returns a filter for the circles in the given ranges. The zero Range
// matches every value.
func circlesWithin(n, k solve.Range) filter {
	n, k = cmp.Or(n, fullRange), cmp.Or(k, fullRange)
	return filter{minKey: n.From, maxKey: n.To, second: k, all: n == fullRange && k == fullRange}
}

// josephusTable implements [table] for circles.
type josephusTable struct {
	// chains[i], if present, holds the solver's state for k = firstK+i, so that a later
	// block of rows can continue from it.
	chains []solve.Chain
	firstK int64
}

var _ interface {
	grouper[circleRow]
	pageTable[circleRow]
} = josephusTable{}

var josephusSchema = tableSchema{
	name:    JosephusTable,
	columns: []string{"n", "k", "winner", "answer_checksum"},
	key:     []string{"n", "k"},
}

func (josephusTable) schema() *tableSchema { return &josephusSchema }

func (josephusTable) selected(sel Selection) filter { return circlesWithin(sel.N, sel.K) }

func (josephusTable) leadingColumns(row *circleRow) (driver.Value, int64) { return row.N, row.K }

func (josephusTable) sortKey(row *circleRow) sortKey { return sortKey{uint64(row.N), uint64(row.K)} }

func (josephusTable) compare(a, b *circleRow) int {
	if a.N != b.N {
		return cmp.Compare(a.N, b.N)
	}
	return cmp.Compare(a.K, b.K)
}

func (josephusTable) size(*circleRow) int { return 128 }

func (josephusTable) bindKey(to *sqlite.Statement, row *circleRow) {
	to.Bind(row.N)
	to.Bind(row.K)
}

func (josephusTable) bindRest(to *sqlite.Statement, row *circleRow) {
	to.Bind(row.Winner)
	to.Bind(checksum(row.N, row.K, row.Winner))
}

func (josephusTable) decodeRow(from *sqlite.Record, row *circleRow) {
	row.N, row.K, row.Winner = from.Integer(), from.Integer(), from.Integer()
	row.isCached = true
	row.isValid = readChecksum(from, row.N, row.K, row.Winner) && row.satisfiesCheck()
}

func (josephusTable) isValid(row *circleRow) bool { return row.isValid }

func (josephusTable) group(row *circleRow) uint64 { return uint64(row.K) }

func (t josephusTable) newSolver(first *circleRow) func(context.Context, *circleRow) error {
	chain := new(solve.Chain)
	if i := uint64(first.K - t.firstK); i < uint64(len(t.chains)) {
		chain = &t.chains[i]
	}
	return func(ctx context.Context, row *circleRow) (err error) {
		row.isCached = false
		row.Winner, err = chain.Winner(ctx, row.Circle)
		return err
	}
}

func (josephusTable) cost(row *circleRow) int64 { return solve.JosephusSteps(row.N, row.K) }

func (josephusTable) copyAnswer(to, from *circleRow) { *to = *from }

func (josephusTable) question(stored *circleRow) (circleRow, error) {
	return circleRow{Circle: stored.Circle}, stored.Check()
}

func (josephusTable) sameAnswer(a, b *circleRow) bool { return a.Winner == b.Winner }

func (josephusTable) describe(row *circleRow) (question, answer string) {
	return fmt.Sprintf("josephus n=%d k=%d", row.N, row.K), fmt.Sprintf("winner %d", row.Winner)
}
