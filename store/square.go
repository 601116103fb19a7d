package store

import (
	"context"
	"math"
	"sync"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store/internal/sqlite"
)

const (
	// squareSide is just above the n and k that are precomputed by default.
	squareSide  = 512
	squareCells = squareSide * squareSide

	unsound = math.MaxUint16 // In a square, it stands for the winner of a row that is not sound.

	// squareWorth is about how many look-ups cost as much as reading a full square.
	squareWorth = 1 << 13
)

// A square is a copy of the table for the circles with n and k under squareSide, with 0 for a
// row that is not there. A large batch asks for each of them many times, and an index is far
// cheaper than a sort and a seek. It is used only until anyone writes to the file.
type square struct {
	stamp   sqlite.DataVersion
	winners [squareCells]uint16
}

var emptySquare square

func isSmall(row *circleRow) bool { return uint64(row.N|row.K) < squareSide }

// indexOf returns the place of a small circle in a square.
func indexOf(c solve.Circle) int64 { return c.N*squareSide + c.K }

// readThroughSquare is [readThrough], except that small circles may be looked up in a square.
func (s *Store) readThroughSquare(ctx context.Context, rows []circleRow, m mode) error {
	var q *square
	switch small := countSmall(rows); {
	case s.cache == nil && small >= squareWorth: // Every row is a miss.
		q = &emptySquare
	case small >= rowsPerStatement:
		err := s.read(ctx, m, func(db *sqlite.DB) (err error) {
			q, err = s.squareFor(ctx, db, small)
			return err
		})
		if err != nil {
			return err
		}
	}
	misses, others := q.answer(rows)
	if len(misses) > 0 && m == solveMisses {
		s.answerSmall(ctx, misses)
	}
	return readThrough(ctx, s, josephusTable{}, others, m)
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
func (q *square) answer(rows []circleRow) (misses, others []*circleRow) {
	if q == nil {
		return nil, pointers(rows)
	}
	for i := range rows {
		row := &rows[i]
		if !isSmall(row) || q.winners[indexOf(row.Circle)] == unsound {
			others = append(others, row)
			continue
		}
		row.Winner = int64(q.winners[indexOf(row.Circle)])
		row.isCached = row.Winner > 0
		if !row.isCached {
			misses = append(misses, row)
		}
	}
	return misses, others
}

// squareFor returns a square that is true of the table now, or nil if so many small circles would
// not repay one, or the rows have no checksums.
func (s *Store) squareFor(ctx context.Context, db *sqlite.DB, small int) (*square, error) {
	if !hasChecksums(db.Version()) {
		return nil, nil
	}
	now, err := db.DataVersion(ctx)
	if err != nil {
		return nil, err
	}
	if q := s.square.Load(); q != nil && q.stamp == now {
		return q, nil
	}
	if small < squareWorth {
		return nil, nil
	}
	q := &square{stamp: now}
	if err := db.Read(ctx, func(conn *sqlite.Conn) error { return q.load(ctx, conn) }); err != nil {
		return nil, err
	}
	s.square.Store(q)
	return q, nil
}

func (q *square) load(ctx context.Context, conn *sqlite.Conn) error {
	side := solve.Range{From: 1, To: squareSide - 1}
	return eachRow(ctx, conn, josephusTable{}, circlesWithin(side, side), func(row *circleRow) error {
		q.winners[indexOf(row.Circle)] = unsound
		if row.isSound {
			q.winners[indexOf(row.Circle)] = uint16(row.Winner)
		}
		return nil
	})
}

// solvedSquare has every small circle's winner. At a step each, that takes milliseconds.
var solvedSquare = sync.OnceValue(func() *[squareCells]uint16 {
	winners, side := new([squareCells]uint16), solve.Range{From: 1, To: squareSide - 1}
	for cell, err := range solve.JosephusTable(context.Background(), side, side) {
		if err == nil { // The ranges are valid, and nothing cancels it.
			winners[indexOf(cell.Circle)] = uint16(cell.Winner)
		}
	}
	return winners
})

// answerSmall answers small circles that the table lacks, and stores each once, in key order.
func (s *Store) answerSmall(ctx context.Context, misses []*circleRow) {
	winners, asked := solvedSquare(), new([squareCells]bool)
	for _, row := range misses {
		row.Winner, asked[indexOf(row.Circle)] = int64(winners[indexOf(row.Circle)]), true
	}
	s.meter(int64(len(misses)))(int64(len(misses)))
	s.tryToStore(ctx, func(ctx context.Context, db *sqlite.DB) error {
		distinct := make([]circleRow, 0, min(len(misses), squareCells))
		for i := range int64(squareCells) {
			if asked[i] {
				circle := solve.Circle{N: i / squareSide, K: i % squareSide}
				distinct = append(distinct, circleRow{Circle: circle, Winner: int64(winners[i])})
			}
		}
		_, err := insert(ctx, db, josephusTable{}, pointers(distinct))
		return err
	})
}
