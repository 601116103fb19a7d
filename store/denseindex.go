package store

import (
	"context"
	"math"
	"sync"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store/internal/sqlite"
)

const (
	// denseLimit is just above the n and k that are precomputed by default.
	denseLimit = 512
	denseCells = denseLimit * denseLimit

	corruptWinner = math.MaxUint16 // In a square, it stands for the winner of a row that is not sound.

	// minLookupsForIndex is about how many look-ups cost as much as reading a full square.
	minLookupsForIndex = 1 << 13
)

// A denseIndex is a copy of the table for the circles with n and k under denseLimit, with 0 for a
// row that is not there. A large batch asks for each of them many times, and an index is far
// cheaper than a sort and a seek. It is used only until anyone writes to the file.
type denseIndex struct {
	dataVersion sqlite.DataVersion
	winners     [denseCells]uint16
}

var emptyIndex denseIndex

func isSmall(row *circleRow) bool { return uint64(row.N|row.K) < denseLimit }

// cellOf returns the place of a small circle in a square.
func cellOf(c solve.Circle) int64 { return c.N*denseLimit + c.K }

// readThroughCircles is [readThrough], except that small circles may be looked up in a square.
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

// answer answers the rows that the square has. It returns the small ones that it lacks, and the
// others, of which it knows nothing. To a nil square, all are others.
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

// currentIndex returns a square that is true of the table now, or nil if so many small circles would
// not repay one, or the rows have no checksums.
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

// smallWinners has every small circle's winner. At a step each, that takes milliseconds.
var smallWinners = sync.OnceValue(func() *[denseCells]uint16 {
	winners, side := new([denseCells]uint16), solve.Range{From: 1, To: denseLimit - 1}
	for cell, err := range solve.JosephusTable(context.Background(), side, side) {
		if err == nil { // The ranges are valid, and nothing cancels it.
			winners[cellOf(cell.Circle)] = uint16(cell.Winner)
		}
	}
	return winners
})

// answerSmall answers small circles that the table lacks, and stores each once, in key order.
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
