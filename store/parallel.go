package store

import (
	"context"
	"iter"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// rowsPerTask is the minimum number of rows that justifies a separate goroutine and
// connection.
const rowsPerTask = 4096

// forEachParallel calls task for each item, with up to GOMAXPROCS calls running at
// once. The first error cancels the context of the other calls and is returned.
func forEachParallel[T any](ctx context.Context, items iter.Seq[T], task func(context.Context, T) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for item := range items {
		if groupCtx.Err() != nil {
			if err := group.Wait(); err != nil {
				return err
			}
			return ctx.Err()
		}
		group.Go(func() error { return task(groupCtx, item) })
	}
	return group.Wait()
}

// forEachChunkParallel splits the interval [0, count) into at most one chunk per CPU,
// and calls task for the chunks in parallel.
func forEachChunkParallel(ctx context.Context, count int, task func(ctx context.Context, from, to int) error) error {
	chunkSize := max(count/runtime.GOMAXPROCS(0)+1, rowsPerTask)
	if count <= chunkSize {
		return task(ctx, 0, count)
	}
	var starts []int
	for from := 0; from < count; from += chunkSize {
		starts = append(starts, from)
	}
	return forEachParallel(ctx, slices.Values(starts), func(ctx context.Context, from int) error {
		return task(ctx, from, min(from+chunkSize, count))
	})
}
