package store

import (
	"context"
	"sync"
	"time"

	"github.com/winners/winners/solve"
)

// A backlog is the misses of the square that have been answered, and are still to be stored.
// Rows that arrive together and in order cost SQLite under half of what they do a chunk at a
// time, so a lazy Store lets them gather.
type backlog struct {
	mu   sync.Mutex
	owed *[squareCells]bool // Nil while there are none.

	storing sync.Mutex // So that Close waits for the timer's work.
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

// answerSmall answers small circles that the table lacks, and sees that they are stored.
func (s *Store) answerSmall(ctx context.Context, misses []*JosephusResult) {
	b, winners := &s.backlog, solvedSquare()
	if !s.options.Lazy {
		b = new(backlog)
		defer s.storeBacklog(ctx, b)
	}
	b.mu.Lock()
	startsTimer := b.owed == nil && s.options.Lazy
	if b.owed == nil {
		b.owed = new([squareCells]bool)
	}
	for _, row := range misses {
		row.Winner = int64(winners[indexOf(row.Circle)])
		b.owed[indexOf(row.Circle)] = true
	}
	b.mu.Unlock()
	s.meter(int64(len(misses)))(int64(len(misses)))
	if startsTimer {
		time.AfterFunc(keepEvery, func() { s.storeBacklog(s.lifetime, b) })
	}
}

func (s *Store) storeBacklog(ctx context.Context, b *backlog) {
	b.storing.Lock()
	defer b.storing.Unlock()
	b.mu.Lock()
	owed := b.owed
	b.owed = nil
	b.mu.Unlock()
	if owed == nil {
		return
	}

	var rows []*JosephusResult
	winners := solvedSquare()
	for i, isOwed := range owed {
		if isOwed {
			rows = append(rows, &JosephusResult{Circle: solve.Circle{N: int64(i / squareSide), K: int64(i % squareSide)}, Winner: int64(winners[i])})
		}
	}
	keep(ctx, s, josephusTable{}, rows)
}
