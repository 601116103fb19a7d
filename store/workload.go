package store

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// storeInterval is how often solved rows are stored. It limits the work that is lost if
// the process is killed.
const storeInterval = time.Second

// solveAll solves rows in parallel. The rows must be in key order. It passes solved
// rows to store periodically and before it returns, even if it returns an error.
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
	// Keep the flights until the answers are stored, so that later calls find them in
	// one place or the other.
	defer w.leader.forget()

	finished := make(chan error)
	// Use a fixed number of workers, because most groups take less time to solve than
	// starting a goroutine does.
	go func() {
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

// A workload is a set of rows that several goroutines solve, one group at a time.
type workload[R any] struct {
	table       table[R]
	rows        []*R
	groups      [][]sortItem
	nextGroup   atomic.Int64  // The index of the next group to start.
	solved      []atomic.Bool // True for a row that is solved but not yet passed to store.
	addProgress func(rows int64)
	leader      leader
}

// solveGroups partitions the indices of rows into groups that share work. Within each
// group, the rows keep their order.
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

// storeSolved calls store with the rows that have been solved since the previous call,
// in key order. It does nothing if there are none.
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
