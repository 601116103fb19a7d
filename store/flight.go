package store

import (
	"context"
	"sync"
)

// This file lets concurrent calls that ask the same question share one solve.
//
// It does not use x/sync/singleflight, which cannot keep the documented
// cancellation behaviour. A caller that waits in Do cannot leave when its context
// ends. DoChan solves on another goroutine, which would go on reading the caller's
// scores after a cancelled call had returned. Here the solve runs on its caller's
// goroutine, and if that caller is cancelled, one of the waiting calls takes over.
// The answer also stays available until it has been stored.

// minSharedSolveSteps, about a millisecond's steps, is where a solve is worth waiting for.
const minSharedSolveSteps = 1 << 18

// flights are the costly questions in flight: being solved, or solved and not yet stored.
type flights struct {
	byKey sync.Map // From a flightKey to a *flight of the table's row type.
}

type flightKey struct {
	table   Table
	sortKey sortKey
}

type flight[R any] struct {
	done   chan struct{}
	answer *R // Once done is closed; nil if the solve was given up.
}

// A leader records the solves that one call started, so that it can forget them once they are stored.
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

// withSharedSolve returns answer, changed to wait for a flight of the same question if there
// is one, and otherwise to lead one.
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
