package parallel

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
)

func TestForRunsEachTaskOnce(t *testing.T) {
	for _, count := range []int{0, 1, 1000} {
		runs := make([]int, count)
		err := For(t.Context(), count, func(i int) { runs[i]++ })
		if err != nil || !slices.Equal(runs, slices.Repeat([]int{1}, count)) {
			t.Errorf("%d tasks ran %v times, with %v", count, runs, err)
		}
	}
}

func TestForStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	const count = 1_000_000
	var runs atomic.Int64
	err := For(ctx, count, func(int) {
		runs.Add(1)
		cancel()
	})
	if !errors.Is(err, context.Canceled) || runs.Load() == count {
		t.Errorf("got %v after %d tasks", err, runs.Load())
	}
}
