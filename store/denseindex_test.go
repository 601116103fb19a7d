package store_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// manyCircles returns enough circles for a batch to load the dense index. Most have n
// and k up to 40, and a few are on either side of the index's limit.
func manyCircles() (circles []solve.Circle) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 40_000 {
		circles = append(circles, solve.Circle{N: 1 + r.Int64N(40), K: 1 + r.Int64N(40)})
	}
	return append(circles, solve.Circle{N: 511, K: 511}, solve.Circle{N: 512, K: 1}, solve.Circle{N: 1, K: 512})
}

func TestLargeBatchSeesCurrentRows(t *testing.T) {
	t.Parallel()
	ctx, path, circles := t.Context(), filled(t, 20), manyCircles()
	s := open(t, path, store.Options{})
	for _, change := range []struct {
		name string
		make func()
	}{
		{"nothing", func() {}},
		{"the batch's own inserts", func() {}},
		{"an edit", func() { tamperWithChecksums(t, path, "UPDATE josephus SET winner = 1") }},
		{"a fix", func() { must(s.Verify(ctx, store.VerifyOptions{Fix: true})) }},
		{"a delete", func() { tamper(t, path, "DELETE FROM josephus WHERE k = 7") }},
		{"a clear", func() { check(t, s.Clear(ctx, store.JosephusTable)) }},
		{"a merge", func() {
			check(t, s.Clear(ctx, store.JosephusTable))
			must(s.JosephusBatch(ctx, circles[:300]))
			must(s.Merge(ctx, filled(t, 30)))
		}},
	} {
		change.make()
		stored := map[solve.Circle]store.JosephusResult{}
		for _, row := range collect(s.JosephusRows(ctx, solve.Range{}, solve.Range{})) {
			stored[row.Circle] = row
		}
		for i, got := range must(s.JosephusBatch(ctx, circles)) {
			want, ok := stored[circles[i]]
			if !ok {
				want = store.JosephusResult{Circle: circles[i], Winner: must(solve.Josephus(ctx, got.N, got.K))}
			}
			if got != want {
				t.Fatalf("after %s: got %+v, want %+v", change.name, got, want)
			}
		}
	}
}

func TestLargeBatchDetectsCorruptRow(t *testing.T) {
	t.Parallel()
	path, circles := filled(t, 40), manyCircles()
	tamper(t, path, "PRAGMA ignore_check_constraints = 1; UPDATE josephus SET winner = 99 WHERE n = 5")
	var warning error
	s := open(t, path, store.Options{Warn: func(err error) { warning = err }})
	for _, got := range must(s.JosephusBatch(t.Context(), circles)) {
		if got.Cached && got.N == 5 || got.Winner > got.N {
			t.Fatalf("got %+v", got)
		}
	}
	if !errors.Is(warning, store.ErrChecksum) {
		t.Errorf("the warning is %v", warning)
	}
}

func TestALazyStoreCommitsBeforeItReturns(t *testing.T) {
	t.Parallel()
	path := newPath(t)
	opening, cancel := context.WithCancel(t.Context())
	s := must(store.Open(opening, path, store.Options{Lazy: true}))
	cancel()
	must(s.JosephusBatch(t.Context(), manyCircles()))
	reader := open(t, path, store.Options{ReadOnly: true})
	wantRows(t, reader, 40*40+3, 0)
	check(t, errors.Join(s.Clear(t.Context(), store.JosephusTable), s.Close()))
	wantRows(t, reader, 0, 0)
}
