// Package parallel runs the iterations of a loop on all cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls task(i) for each i from 0 to count-1, using all cores. It stops
// early if ctx is done, and returns ctx.Err().
//
// The calling goroutine is one of the workers, so a single task runs without
// switching threads.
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
