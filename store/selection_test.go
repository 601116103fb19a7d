package store_test

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// contents is all the rows of a cache.
type contents struct {
	Circles []store.JosephusResult
	Arrays  []store.PredictResult
}

func contentsOf(t *testing.T, s *store.Store) contents {
	return contents{collect(s.JosephusRows(t.Context(), solve.Range{}, solve.Range{})), collect(s.PredictRows(t.Context()))}
}

func (c contents) len() int64 { return int64(len(c.Circles) + len(c.Arrays)) }

// split is the reference implementation of a Selection.
func (c contents) split(sel store.Selection) (selected, others contents) {
	var unset solve.Range
	within := func(r solve.Range, value int64) bool { return r == unset || r.From <= value && value <= r.To }
	for _, row := range c.Circles {
		if (sel.N != unset || sel.K != unset) && within(sel.N, row.N) && within(sel.K, row.K) {
			selected.Circles = append(selected.Circles, row)
		} else {
			others.Circles = append(others.Circles, row)
		}
	}
	for _, row := range c.Arrays {
		hasHash := strings.HasPrefix(row.Hash.String(), strings.ToLower(sel.Hash))
		if (sel.Hash != "" || sel.Length != unset) && hasHash && within(sel.Length, int64(row.Length)) {
			selected.Arrays = append(selected.Arrays, row)
		} else {
			others.Arrays = append(others.Arrays, row)
		}
	}
	return selected, others
}

func randomSelection(r *rand.Rand, arrays []store.PredictResult) (sel store.Selection) {
	someRange := func() solve.Range {
		from := 1 + r.Int64N(22)
		return []solve.Range{{}, {}, {From: from, To: from + r.Int64N(9)}, {From: from, To: math.MaxInt64}}[r.IntN(4)]
	}
	for sel == (store.Selection{}) {
		hash := arrays[r.IntN(len(arrays))].Hash.String()[:8+r.IntN(57)]
		sel = store.Selection{N: someRange(), K: someRange(), Length: someRange(), Hash: []string{"", "", hash, strings.ToUpper(hash)}[r.IntN(4)]}
	}
	return sel
}

func TestAllMethodsSelectTheSameRows(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	ctx, path, r := t.Context(), filled(t, 20), rand.New(rand.NewPCG(3, 3))
	source := open(t, path, store.Options{})
	for length := range 20 {
		must(source.Predict(ctx, slices.Repeat([]int64{7}, length+1)))
	}
	all := contentsOf(t, source)
	for range 30 {
		sel, s := randomSelection(r, all.Arrays), open(t, newPath(t), store.Options{})
		selected, others := all.split(sel)
		got := []any{must(source.Count(ctx, sel)), collect(source.PredictRowsIn(ctx, sel)), must(s.MergeOnly(ctx, path, sel)), contentsOf(t, s)}
		if diff := cmp.Diff([]any{selected.len(), selected.Arrays, selected.len(), selected}, got); diff != "" {
			t.Fatalf("%+v: %s", sel, diff)
		}
		must(s.Merge(ctx, path))
		if diff := cmp.Diff([]any{selected.len(), others}, []any{must(s.Delete(ctx, sel)), contentsOf(t, s)}); diff != "" {
			t.Fatalf("deleting %+v: %s", sel, diff)
		}
	}
}

func TestEmptyOrInvalidSelectionIsRejected(t *testing.T) {
	t.Parallel()
	ctx, s, other := t.Context(), open(t, filled(t, 3), store.Options{}), filled(t, 4)
	for _, sel := range []store.Selection{
		{}, {N: solve.Range{To: 5}}, {K: solve.Range{From: 5}}, {Length: solve.Range{From: 5, To: 4}},
		{Hash: "2751cb4"}, {Hash: "2751' OR 1"}, {Hash: strings.Repeat("0", 65)},
	} {
		for _, err := range []error{errOf(s.Count(ctx, sel)), errOf(s.Delete(ctx, sel)), lastError(s.PredictRowsIn(ctx, sel)), errOf(s.MergeOnly(ctx, other, sel))} {
			if !errors.Is(err, solve.ErrInvalid) {
				t.Errorf("%+v gave %v", sel, err)
			}
		}
	}
	wantRows(t, s, 9, 1)
}

func TestAConflictOutsideASelectionIsNotCompared(t *testing.T) {
	t.Parallel()
	path, source := filled(t, 3), filled(t, 5)
	tamperWithChecksums(t, path, "UPDATE josephus SET winner = 1 WHERE n = 3 AND k = 1; UPDATE predict SET first_total = 9")
	s := open(t, path, store.Options{})
	if added := must(s.MergeOnly(t.Context(), source, store.Selection{K: solve.Range{From: 2, To: 2}})); added != 2 {
		t.Errorf("it added %d", added)
	}
	if _, err := s.MergeOnly(t.Context(), source, store.Selection{K: upTo(2)}); !errors.Is(err, store.ErrConflict) {
		t.Errorf("got %v", err)
	}
}

func TestInterruptedDeleteResumesAndShrinksFile(t *testing.T) {
	t.Parallel()
	path, sel := filled(t, 300), store.Selection{N: solve.Range{From: 11, To: math.MaxInt64}}
	ctx, cancel := context.WithCancel(t.Context())
	s := open(t, path, store.Options{Progress: func(_, _ int64) { cancel() }})
	before := must(s.Stats(ctx)).Bytes
	first, err := s.Delete(ctx, sel)
	if first == 0 || !errors.Is(err, context.Canceled) {
		t.Fatalf("it deleted %d, with %v", first, err)
	}
	if rest := must(s.Delete(t.Context(), sel)); rest == 0 || first+rest != 290*300 {
		t.Errorf("it deleted %d and then %d", first, rest)
	}
	wantRows(t, s, 10*300, 1)
	if after := must(s.Stats(t.Context())).Bytes; after > before/10 {
		t.Errorf("%d bytes became %d", before, after)
	}
}

func TestDeletingFromLargeTableKeepsWALSmall(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	ctx, path := t.Context(), newPath(t)
	filler := open(t, path, store.Options{})
	must(filler.Precompute(ctx, upTo(4400), upTo(500)))
	check(t, filler.Close())
	var peak int64
	measure := func(_, _ int64) { peak = max(peak, must(os.Stat(path+"-wal")).Size()) }
	s := open(t, path, store.Options{Progress: measure})
	deleted := must(s.Delete(ctx, store.Selection{K: upTo(1)}))
	if measure(0, 0); deleted != 4400 || peak == 0 || peak >= 24<<20 {
		t.Errorf("deleted %d rows, with a log of %d bytes", deleted, peak)
	}
}

func firstError[T any](seq iter.Seq2[T, error]) error {
	for _, err := range seq {
		return err
	}
	return nil
}

func TestEveryMethodRejectsAnInvalidRange(t *testing.T) {
	t.Parallel()
	ctx, source := t.Context(), filled(t, 3)
	s := open(t, filled(t, 3), store.Options{})
	for _, r := range []solve.Range{{From: 499}, {To: 2}, {From: 3, To: 1}, {From: -3, To: 2}} {
		for method, err := range map[string]error{
			"JosephusRows by n": firstError(s.JosephusRows(ctx, r, solve.Range{})),
			"JosephusRows by k": firstError(s.JosephusRows(ctx, upTo(3), r)),
			"JosephusRange":     firstError(s.JosephusRange(ctx, upTo(3), r)),
			"PredictRowsIn":     firstError(s.PredictRowsIn(ctx, store.Selection{Length: r})),
			"Precompute":        errOf(s.Precompute(ctx, r, upTo(3))),
			"Count":             errOf(s.Count(ctx, store.Selection{N: r})),
			"Delete":            errOf(s.Delete(ctx, store.Selection{K: r})),
			"MergeOnly":         errOf(s.MergeOnly(ctx, source, store.Selection{N: r})),
		} {
			if !errors.Is(err, solve.ErrInvalid) {
				t.Errorf("%s with %v returned %v", method, r, err)
			}
		}
	}
}

func TestTwoInvalidRangesGiveOneError(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), open(t, newPath(t), store.Options{})
	n, k := solve.Range{From: 3, To: 1}, solve.Range{From: 5, To: 4}
	want := n.Check().Error()
	for method, err := range map[string]error{
		"Precompute":    errOf(s.Precompute(ctx, n, k)),
		"JosephusRange": firstError(s.JosephusRange(ctx, n, k)),
		"JosephusRows":  firstError(s.JosephusRows(ctx, n, k)),
	} {
		if err == nil || err.Error() != want {
			t.Errorf("%s returned %v, want %q", method, err, want)
		}
	}
}
