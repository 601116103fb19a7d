package store

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// storeInterval is how long a solved row may wait to be handed on, and so what a kill
// can cost.
const storeInterval = time.Second

// solveAll answers rows, which are in key order, on every core. It hands each row
// that it answers to store, even if it then fails.
func solveAll[R any](ctx context.Context, t table[R], rows []*R, shared *flights, addProgress func(int64), store func([]*R)) error {
	if len(rows) == 0 {
		return nil
	}
	w := &workload[R]{
		table:       t,
		rows:        rows,
		groups:      solveGroups(t, rows),
		solved:      make([]atomic.Bool, len(rows)),
		addProgress: addProgress,
	}
	w.leader.flights = shared
	defer w.leader.forget() // Only now are the answers in the table, for those who ask later.

	finished := make(chan error)
	go func() { // A goroutine for each family would cost more than solving most, so each worker takes many.
		group, ctx := errgroup.WithContext(ctx)
		for range min(runtime.GOMAXPROCS(0), len(w.groups)) {
			group.Go(func() error { return w.work(ctx) })
		}
		finished <- group.Wait()
	}()
	for ticks := time.Tick(storeInterval); ; {
		select {
		case <-ticks:
			w.storeSolved(store)
		case err := <-finished:
			w.storeSolved(store)
			return err
		}
	}
}

// A workload is some rows that several goroutines solve, a family at a time.
type workload[R any] struct {
	table       table[R]
	rows        []*R
	groups      [][]sortItem
	nextGroup   atomic.Int64  // How many families have been started.
	solved      []atomic.Bool // Set for a row that is answered, and not yet handed on.
	addProgress func(rows int64)
	leader      leader
}

// solveGroups groups the indices of rows that share work, and keeps their order.
func solveGroups[R any](t solver[R], rows []*R) (groups [][]sortItem) {
	g, canGroup := t.(grouper[R])
	items := make([]sortItem, len(rows))
	for i, row := range rows {
		items[i].index = i
		if canGroup {
			items[i].sortKey[0] = g.group(row)
		}
	}
	for items = radixSort(items); len(items) > 0; {
		size := 1
		for canGroup && size < len(items) && items[size].sortKey == items[0].sortKey {
			size++
		}
		groups, items = append(groups, items[:size]), items[size:]
	}
	return groups
}

func (w *workload[R]) work(ctx context.Context) error {
	for {
		next := w.nextGroup.Add(1) - 1
		if next >= int64(len(w.groups)) {
			return nil
		}
		group := w.groups[next]
		first := w.rows[group[0].index]
		answer := w.table.newSolver(first)
		if len(group) == 1 && w.table.cost(first) >= minSharedSolveSteps {
			answer = withSharedSolve(&w.leader, w.table, answer)
		}
		for _, member := range group {
			if err := answer(ctx, w.rows[member.index]); err != nil {
				return err
			}
			w.solved[member.index].Store(true)
		}
		w.addProgress(int64(len(group)))
	}
}

// storeSolved gives store, in key order, any rows answered since it was last called.
func (w *workload[R]) storeSolved(store func([]*R)) {
	rows := make([]*R, 0, len(w.rows))
	for i, row := range w.rows {
		if w.solved[i].Swap(false) {
			rows = append(rows, row)
		}
	}
	if len(rows) > 0 {
		store(rows)
	}
}
