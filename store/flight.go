package store

import (
	"context"
	"sync"
)

// This file lets concurrent queries for the same row share one computation.
//
// It does not use x/sync/singleflight, which cannot provide the documented cancellation
// behavior. A caller that is waiting in Do cannot return when its context is done.
// DoChan runs the computation on another goroutine, which would keep reading the
// caller's scores after a canceled call had returned. Here the computation runs on the
// goroutine of the first caller, and if that call is canceled, one of the waiting calls
// takes over. The answer also remains available until it has been stored.

// minSharedSolveSteps is the cost, about a millisecond, above which it is worth waiting
// for another call's computation instead of repeating it.
const minSharedSolveSteps = 1 << 18

// flights tracks the expensive rows that are being solved, or that have been solved but
// not yet stored.
type flights struct {
	byKey sync.Map // Maps a flightKey to a *flight of the table's row type.
}

type flightKey struct {
	table   Table
	sortKey sortKey
}

type flight[R any] struct {
	done   chan struct{}
	answer *R // Valid once done is closed. Nil if the computation was abandoned.
}

// A leader records the flights that one call has completed, so that it can remove them
// once their answers are stored.
type leader struct {
	flights *flights
	mu      sync.Mutex
	keys    []flightKey
}

func (l *leader) forget() {
	for _, key := range l.keys {
		l.flights.byKey.Delete(key)
	}
}

// withSharedSolve wraps answer so that concurrent calls for the same row share its
// result. The returned function waits for an existing flight if there is one, and
// otherwise starts one.
func withSharedSolve[R any](l *leader, t table[R], answer func(context.Context, *R) error) func(context.Context, *R) error {
	return func(ctx context.Context, row *R) error {
		key, ours := flightKey{t.schema().name, t.sortKey(row)}, &flight[R]{done: make(chan struct{})}
		for {
			found, inProgress := l.flights.byKey.LoadOrStore(key, ours)
			if !inProgress {
				break
			}
			theirs := found.(*flight[R])
			select {
			case <-theirs.done:
			case <-ctx.Done():
				return ctx.Err()
			}
			if theirs.answer == nil {
				continue
			}
			if t.compare(row, theirs.answer) != 0 {
				return answer(ctx, row)
			}
			t.copyAnswer(row, theirs.answer)
			return nil
		}

		defer close(ours.done)
		if err := answer(ctx, row); err != nil {
			l.flights.byKey.Delete(key)
			return err
		}
		ours.answer = new(*row)
		l.mu.Lock()
		defer l.mu.Unlock()
		l.keys = append(l.keys, key)
		return nil
	}
}
