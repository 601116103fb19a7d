// Package parallel spreads a loop over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls task with each index below count, on every core, until ctx ends. It returns ctx's error.
//
// The caller is one of the workers, so a single task costs no hand-over between threads.
func For(ctx context.Context, count int, task func(i int)) error {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(count) && ctx.Err() == nil; i = next.Add(1) - 1 {
			task(int(i))
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return ctx.Err()
}
