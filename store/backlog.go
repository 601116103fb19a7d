package store

import (
	"context"
	"sync"
	"time"

	"github.com/winners/winners/solve"
)

// lull is how long a backlog waits for more. With idleLimit, it leaves time to store the rows
// within the two seconds after which an idle Store has let go of its file.
const lull = 150 * time.Millisecond

// A backlog is the misses of the square that have been answered, and are still to be stored.
// Rows that arrive together and in order cost SQLite under half of what they do a chunk at a
// time, so a lazy Store lets them gather.
type backlog struct {
	mu    sync.Mutex
	owed  *[squareCells]bool // Nil while there are none.
	due   time.Time          // When they are stored, however many more are coming.
	timer *time.Timer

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
	s.meter(int64(len(misses)))(int64(len(misses)))

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.owed == nil {
		b.owed, b.due = new([squareCells]bool), time.Now().Add(keepEvery)
	}
	for _, row := range misses {
		row.Winner = int64(winners[indexOf(row.Circle)])
		b.owed[indexOf(row.Circle)] = true
	}
	if s.options.Lazy {
		if b.timer == nil {
			b.timer = time.AfterFunc(lull, func() { s.storeBacklog(s.lifetime, b) })
		}
		b.timer.Reset(min(lull, time.Until(b.due)))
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
