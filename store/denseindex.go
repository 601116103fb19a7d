package store

import (
	"context"
	"math"
	"sync"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store/internal/sqlite"
)

const (
	// denseLimit is the exclusive upper bound on n and k in a denseIndex. It is
	// slightly larger than the values that are precomputed by default.
	denseLimit = 512
	denseCells = denseLimit * denseLimit

	corruptWinner = math.MaxUint16 // corruptWinner marks a circle whose stored row is invalid.

	// minLookupsForIndex is roughly the number of lookups that cost as much as loading
	// a full denseIndex.
	minLookupsForIndex = 1 << 13
)

// A denseIndex is an in-memory copy of the stored winners of the small circles, those
// with n and k less than denseLimit. A winner of 0 means that the circle is not stored.
// A large batch contains each small circle many times, and indexing an array is much
// cheaper than sorting the batch and searching the table. An index is valid only until
// the next write to the file.
type denseIndex struct {
	dataVersion sqlite.DataVersion
	winners     [denseCells]uint16
}

var emptyIndex denseIndex

func isSmall(row *circleRow) bool { return uint64(row.N|row.K) < denseLimit }

// cellOf returns the position of a small circle in a denseIndex.
func cellOf(c solve.Circle) int64 { return c.N*denseLimit + c.K }

// readThroughCircles fills in the answers of rows. It uses a denseIndex for the small
// circles if there are enough of them, and [readThrough] for all other rows.
func (s *Store) readThroughCircles(ctx context.Context, rows []circleRow, policy missPolicy) error {
	var index *denseIndex
	switch small := countSmall(rows); {
	case s.cache == nil && small >= minLookupsForIndex: // Every row is a miss.
		index = &emptyIndex
	case small >= rowsPerStatement:
		err := s.runLookup(ctx, policy, func(db *sqlite.DB) (err error) {
			index, err = s.currentIndex(ctx, db, small)
			return err
		})
		if err != nil {
			return err
		}
	}
	misses, others := index.answer(rows)
	if len(misses) > 0 && policy == solveMisses {
		s.answerSmall(ctx, misses)
	}
	return readThrough(ctx, s, josephusTable{}, others, policy)
}

func countSmall(rows []circleRow) (small int) {
	for i := range rows {
		if isSmall(&rows[i]) {
			small++
		}
	}
	return small
}

// answer fills in the rows that are in the index. It returns the small circles that are
// not stored as misses, and the large or corrupt ones as others. If index is nil, all
// rows are returned as others.
func (index *denseIndex) answer(rows []circleRow) (misses, others []*circleRow) {
	if index == nil {
		return nil, pointers(rows)
	}
	for i := range rows {
		row := &rows[i]
		if !isSmall(row) || index.winners[cellOf(row.Circle)] == corruptWinner {
			others = append(others, row)
			continue
		}
		row.Winner = int64(index.winners[cellOf(row.Circle)])
		row.isCached = row.Winner > 0
		if !row.isCached {
			misses = append(misses, row)
		}
	}
	return misses, others
}

// currentIndex returns an index of the table's current contents, loading a new one if
// necessary. It returns nil if the file has no checksums, or if loading is not
// worthwhile for the given number of small circles.
func (s *Store) currentIndex(ctx context.Context, db *sqlite.DB, small int) (*denseIndex, error) {
	if !hasChecksums(db.Version()) {
		return nil, nil
	}
	now, err := db.DataVersion(ctx)
	if err != nil {
		return nil, err
	}
	if index := s.denseIndex.Load(); index != nil && index.dataVersion == now {
		return index, nil
	}
	if small < minLookupsForIndex {
		return nil, nil
	}
	index := &denseIndex{dataVersion: now}
	if err := db.Read(ctx, func(conn *sqlite.Conn) error { return index.load(ctx, conn) }); err != nil {
		return nil, err
	}
	s.denseIndex.Store(index)
	return index, nil
}

func (index *denseIndex) load(ctx context.Context, conn *sqlite.Conn) error {
	side := solve.Range{From: 1, To: denseLimit - 1}
	return forEachRow(ctx, conn, josephusTable{}, circlesWithin(side, side), func(row *circleRow) error {
		index.winners[cellOf(row.Circle)] = corruptWinner
		if row.isValid {
			index.winners[cellOf(row.Circle)] = uint16(row.Winner)
		}
		return nil
	})
}

// smallWinners returns the winners of all small circles. Each takes one step, so
// computing them takes only milliseconds.
var smallWinners = sync.OnceValue(func() *[denseCells]uint16 {
	winners, side := new([denseCells]uint16), solve.Range{From: 1, To: denseLimit - 1}
	for cell, err := range solve.JosephusTable(context.Background(), side, side) {
		if err == nil { // Always true: the ranges are valid and the context is never canceled.
			winners[cellOf(cell.Circle)] = uint16(cell.Winner)
		}
	}
	return winners
})

// answerSmall fills in the winners of small circles that are not stored, and then
// stores each distinct circle, in key order.
func (s *Store) answerSmall(ctx context.Context, misses []*circleRow) {
	winners, requested := smallWinners(), new([denseCells]bool)
	for _, row := range misses {
		row.Winner, requested[cellOf(row.Circle)] = int64(winners[cellOf(row.Circle)]), true
	}
	s.newProgress(int64(len(misses)))(int64(len(misses)))
	s.tryToStore(ctx, func(ctx context.Context, db *sqlite.DB) error {
		distinct := make([]circleRow, 0, min(len(misses), denseCells))
		for i := range int64(denseCells) {
			if requested[i] {
				circle := solve.Circle{N: i / denseLimit, K: i % denseLimit}
				distinct = append(distinct, circleRow{Circle: circle, Winner: int64(winners[i])})
			}
		}
		_, err := insert(ctx, db, josephusTable{}, pointers(distinct))
		return err
	})
}
