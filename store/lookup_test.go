package store_test

import (
	"errors"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

func TestLookUpJosephusDoesNotSolveMisses(t *testing.T) {
	t.Parallel()
	ctx, s := boundedContext(t), open(t, filled(t, 100), store.Options{})
	must(s.Josephus(ctx, 1e12, 7))
	// Small batches search the table, and large ones use the dense index.
	for _, count := range []int64{0, 1, 200, 30_000} {
		var circles []solve.Circle
		for i := range count {
			circles = append(circles, []solve.Circle{{N: i%150 + 1, K: i%7 + 97}, {N: 1e12, K: i%9 + 1}}[i%4/3])
		}
		for i, hit := range must(s.LookUpJosephusBatch(ctx, circles)) {
			var want *store.JosephusResult
			if c := circles[i]; max(c.N, c.K) <= 100 || c == (solve.Circle{N: 1e12, K: 7}) {
				want = &store.JosephusResult{Circle: c, Winner: must(solve.Josephus(ctx, c.N, c.K)), Cached: true}
			}
			if (hit == nil) != (want == nil) || hit != nil && *hit != *want {
				t.Fatalf("%v: got %v, want %v", circles[i], hit, want)
			}
		}
	}
	if got := must(s.LookUpJosephus(ctx, 41, 3)); got.Winner != 31 {
		t.Errorf("got %+v", got)
	}
	if _, err := s.LookUpJosephus(ctx, 1e18, 1e18); !errors.Is(err, store.ErrNotStored) {
		t.Errorf("a miss gave %v", err)
	}
	if _, err := s.LookUpJosephus(ctx, 0, 3); !errors.Is(err, solve.ErrInvalid) {
		t.Errorf("an empty circle gave %v", err)
	}
	wantRows(t, s, 100*100+1, 1)
}

func TestLookUpPredictReturnsScores(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), open(t, newPath(t), store.Options{})
	short, long := must(s.Predict(ctx, []int64{0, 0})), must(s.Predict(ctx, make([]int64, store.MaxStoredScores+1)))
	short.Cached, long.Cached, long.Scores = true, true, nil
	got := must(s.LookUpPredictBatch(ctx, []store.Hash{short.Hash, {}, long.Hash, short.Hash}))
	if diff := cmp.Diff([]*store.PredictResult{&short, nil, &long, &short}, got); diff != "" {
		t.Error(diff)
	}
	if _, err := s.LookUpPredict(ctx, store.HashScores([]int64{0})); !errors.Is(err, store.ErrNotStored) {
		t.Errorf("a miss gave %v", err)
	}
}

func TestLookupDistinguishesErrorFromMiss(t *testing.T) {
	t.Parallel()
	path := newPath(t)
	s := open(t, path, store.Options{ReadOnly: true, Lazy: true})
	if _, err := s.LookUpJosephus(t.Context(), 5, 2); !errors.Is(err, store.ErrNotStored) {
		t.Errorf("a missing cache gave %v", err)
	}
	check(t, os.WriteFile(path, []byte("These are somebody's notes, and not a cache."), 0o644))
	if _, err := s.LookUpPredict(t.Context(), store.Hash{}); !errors.Is(err, store.ErrForeign) {
		t.Errorf("another file gave %v", err)
	}
}
