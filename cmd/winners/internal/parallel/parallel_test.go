package parallel

import (
	"context"
	"errors"
	"math"
	"slices"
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
	if err := For(ctx, math.MaxInt, func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
