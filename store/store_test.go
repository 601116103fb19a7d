package store_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/jmoiron/sqlx"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// check stops the test if err is not nil.
func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// boundedContext returns a context for a test that would wait or compute for hours if
// the code were wrong. The test fails if the context expires.
func boundedContext(t *testing.T) context.Context {
	const limit = 2 * time.Minute // Generous, for the race detector on a busy machine.
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	t.Cleanup(func() {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			t.Errorf("the test did not finish within %v", limit)
		}
		cancel()
	})
	return ctx
}

func errOf[T any](_ T, err error) error { return err }

func collect[T any](seq iter.Seq2[T, error]) (values []T) {
	for value, err := range seq {
		values = append(values, must(value, err))
	}
	return values
}

func upTo(n int64) solve.Range { return solve.Range{From: 1, To: n} }

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "cache.db") }

// open opens a cache for the length of a test. Unless the options say otherwise,
// a warning fails the test.
func open(t *testing.T, path string, options store.Options) *store.Store {
	t.Helper()
	if options.Warn == nil {
		options.Warn = func(err error) { t.Errorf("warning: %v", err) }
	}
	s := must(store.Open(t.Context(), path, options))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// filled returns the path of a closed cache of the circles up to size, and [1,5,2].
func filled(t *testing.T, size int64) string {
	t.Helper()
	path := newPath(t)
	s := open(t, path, store.Options{})
	must(s.Precompute(t.Context(), upTo(size), upTo(size)))
	must(s.Predict(t.Context(), []int64{1, 5, 2}))
	check(t, s.Close())
	return path
}

// tamper runs SQL on a file, as another program would.
func tamper(t *testing.T, path, script string) {
	t.Helper()
	db := sqlx.MustOpen("sqlite", path)
	db.MustExec(script)
	check(t, db.Close())
}

// updateChecksums gives every row its checksum, by the formula in the manual.
const updateChecksums = `
	UPDATE josephus SET answer_checksum = (n % 8388593 * 5184443 + k % 8388593 * 3474679 + winner % 8388593 * 6140887 + 1980281) % 8388593;
	UPDATE predict SET answer_checksum = (length % 8388593 * 5184443 + first_total % 8388593 * 3474679 + second_total % 8388593 * 6140887 + 1980281) % 8388593`

// tamperWithChecksums runs SQL on a file and then recomputes the checksums. The edited
// rows are accepted as valid, so a test can tell that an answer came from the cache.
func tamperWithChecksums(t *testing.T, path, script string) {
	t.Helper()
	tamper(t, path, script+";"+updateChecksums)
}

func wantRows(t *testing.T, s *store.Store, circles, arrays int64) {
	t.Helper()
	if got := must(s.Stats(t.Context())); got.JosephusRows != circles || got.PredictRows != arrays {
		t.Errorf("got %+v, want %d circles and %d arrays", got, circles, arrays)
	}
}

func TestMissIsStoredAndHitIsReadFromCache(t *testing.T) {
	t.Parallel()
	ctx, path := t.Context(), newPath(t)
	s := open(t, path, store.Options{})
	if got := must(s.Josephus(ctx, 5, 2)); got.Winner != 3 || got.Cached {
		t.Errorf("the miss gives %+v", got)
	}
	if got := must(s.Predict(ctx, []int64{1, 5, 2})); got.Totals != (solve.Totals{First: 3, Second: 5}) || got.Cached {
		t.Errorf("the miss gives %+v", got)
	}
	tamperWithChecksums(t, path, "UPDATE josephus SET winner = 4; UPDATE predict SET first_total = 0, second_total = 0")
	log := must(os.ReadFile(path + "-wal"))
	if got := must(s.Josephus(ctx, 5, 2)); got.Winner != 4 || !got.Cached {
		t.Errorf("the hit gives %+v", got)
	}
	if got := must(s.Predict(ctx, []int64{1, 5, 2})); got.Totals != (solve.Totals{}) || !got.Cached {
		t.Errorf("the hit gives %+v", got)
	}
	if !slices.Equal(log, must(os.ReadFile(path+"-wal"))) {
		t.Error("a hit wrote to the cache")
	}
}

func TestBatchesAgreeWithTheSolverColdWarmAndUncached(t *testing.T) {
	t.Parallel()
	ctx, r := t.Context(), rand.New(rand.NewPCG(1, 1))
	circles := []solve.Circle{{N: math.MaxInt64, K: 3}, {N: 3, K: math.MaxInt64}}
	var arrays [][]int64
	for range 9000 { // Enough for several statements, and several cores.
		circles = append(circles, solve.Circle{N: 1 + r.Int64N(300), K: 1 + r.Int64N(100)})
		arrays = append(arrays, []int64{r.Int64N(30), -r.Int64N(30), r.Int64N(30)})
	}
	cache := open(t, newPath(t), store.Options{})
	for pass, s := range []*store.Store{open(t, "", store.Options{}), cache, cache} {
		for i, got := range must(s.JosephusBatch(ctx, circles)) {
			want := store.JosephusResult{Circle: circles[i], Winner: must(solve.Josephus(ctx, circles[i].N, circles[i].K)), Cached: pass == 2}
			if got != want {
				t.Fatalf("pass %d: got %+v, want %+v", pass, got, want)
			}
		}
		for i, got := range must(s.PredictBatch(ctx, arrays)) {
			if &got.Scores[0] != &arrays[i][0] || got.Totals != must(solve.Predict(ctx, arrays[i])) || got.Cached != (pass == 2) {
				t.Fatalf("pass %d: got %+v for %v", pass, got, arrays[i])
			}
		}
	}
	if rows := collect(cache.PredictRows(ctx)); !slices.IsSortedFunc(rows, func(a, b store.PredictResult) int {
		return slices.Compare(a.Hash[:], b.Hash[:])
	}) || len(rows) < 7000 {
		t.Errorf("%d rows, or not in the order of their hashes", len(rows))
	}
}

func TestInvalidArgumentsAreRejected(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), open(t, newPath(t), store.Options{})
	for i, c := range []struct{ got, want error }{
		{errOf(s.Josephus(ctx, 0, 1)), solve.ErrInvalid},
		{errOf(s.JosephusBatch(ctx, []solve.Circle{{N: 5, K: 2}, {}})), solve.ErrInvalid},
		{errOf(s.Predict(ctx, nil)), solve.ErrInvalid},
		{errOf(s.PredictBatch(ctx, [][]int64{{1}, {math.MaxInt64, 1}})), solve.ErrTooLarge},
		{errOf(s.Precompute(ctx, upTo(0), upTo(5))), solve.ErrInvalid},
		{errOf(s.Precompute(ctx, upTo(math.MaxInt64), upTo(2))), solve.ErrTooLarge},
		{errOf(open(t, "", store.Options{}).Precompute(ctx, upTo(5), upTo(5))), store.ErrReadOnly},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
	wantRows(t, s, 0, 0)
}

// The hash is part of the file format: it must never change.
func TestHash(t *testing.T) {
	t.Parallel()
	const golden = "2751cb4381bb5a02e51496a0fee215e5f78758f5bfb44abae2675c375917f491"
	if got := store.HashScores([]int64{1, 5, 2}).String(); got != golden {
		t.Errorf("got %s, want %s", got, golden)
	}
	var back store.Hash
	if err := json.Unmarshal([]byte(`"`+golden+`"`), &back); err != nil || string(must(json.Marshal(back))) != `"`+golden+`"` {
		t.Errorf("through JSON it becomes %v, %v", back, err)
	}
	if back.UnmarshalText([]byte(golden+"00")) == nil {
		t.Error("it read a hash that is too long")
	}
	var scores []int64
	for i := range int64(300) { // Past several ends of its buffer.
		scores = append(scores, math.MinInt64>>(i%64))
		if store.HashScores(scores) != sha256.Sum256(must(json.Marshal(scores))) {
			t.Fatalf("the hash of %v is not that of its text", scores)
		}
	}
}

func TestALongArrayIsStoredWithoutItsScores(t *testing.T) {
	t.Parallel()
	s := open(t, newPath(t), store.Options{})
	must(s.PredictBatch(t.Context(), [][]int64{make([]int64, store.MaxStoredScores), make([]int64, store.MaxStoredScores+1)}))
	kept := map[int]int{}
	for _, row := range collect(s.PredictRows(t.Context())) {
		kept[row.Length] = len(row.Scores)
	}
	if diff := cmp.Diff(map[int]int{10_000: 10_000, 10_001: 0}, kept); diff != "" {
		t.Error(diff)
	}
}

func TestPrecompute(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	for _, c := range []struct{ n, k solve.Range }{
		{upTo(40), upTo(30)},
		{solve.Range{From: math.MaxInt64 - 2, To: math.MaxInt64}, upTo(4)},
		{solve.Range{From: 3, To: 3}, solve.Range{From: math.MaxInt64 - 66_000, To: math.MaxInt64}}, // Two strips.
	} {
		var done, total int64
		s := open(t, newPath(t), store.Options{Progress: func(d, t int64) { done, total = d, t }})
		must(s.Josephus(ctx, c.n.To, c.k.To))
		rows := c.n.Len() * c.k.Len()
		if added := must(s.Precompute(ctx, c.n, c.k)); added != rows-1 || done != rows || total != rows {
			t.Errorf("%v by %v: added %d, and reported %d of %d", c.n, c.k, added, done, total)
		}
		stored := collect(s.JosephusRows(ctx, solve.Range{}, solve.Range{}))
		for i, want := range collect(solve.JosephusTable(ctx, c.n, c.k)) {
			if stored[i].Circle != want.Circle || stored[i].Winner != want.Winner {
				t.Fatalf("row %d is %+v, want %+v", i, stored[i], want)
			}
		}
	}
}

func TestRowsWithinRanges(t *testing.T) {
	t.Parallel()
	s := open(t, filled(t, 6), store.Options{ReadOnly: true})
	for _, c := range []struct {
		n, k solve.Range
		rows int
	}{{upTo(2), solve.Range{}, 12}, {solve.Range{}, solve.Range{From: 6, To: 9}, 6}, {upTo(2), upTo(3), 6}} {
		if got := collect(s.JosephusRows(t.Context(), c.n, c.k)); len(got) != c.rows {
			t.Errorf("%v by %v: got %v", c.n, c.k, got)
		}
	}
	for _, err := range s.JosephusRows(t.Context(), solve.Range{}, solve.Range{}) {
		check(t, err)
		wantRows(t, s, 36, 1) // A loop may use the store, and stop early.
		break
	}
}

func TestConcurrentUse(t *testing.T) {
	t.Parallel()
	path := newPath(t)
	shared := open(t, path, store.Options{})
	var group sync.WaitGroup
	for i := range int64(16) {
		s := shared
		if i%2 == 0 {
			s = open(t, path, store.Options{})
		}
		group.Go(func() {
			for n := range int64(10) {
				must(s.Josephus(t.Context(), n+1, i+1))
				must(s.Predict(t.Context(), []int64{n}))
			}
		})
	}
	group.Wait()
	wantRows(t, shared, 160, 10)
}

func TestACancelledBatchKeepsWhatItSolved(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(boundedContext(t))
	s := open(t, newPath(t), store.Options{Progress: func(int64, int64) { cancel() }})
	// One is solved at once, which cancels the other. The quick one's turn comes first.
	_, err := s.JosephusBatch(ctx, []solve.Circle{{N: 5, K: 2}, {N: 1e18, K: 1e18 + 1}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantRows(t, s, 1, 0)
}

func TestJosephusRangeUsesCache(t *testing.T) {
	t.Parallel()
	ctx, path := t.Context(), filled(t, 20)
	tamperWithChecksums(t, path, "UPDATE josephus SET winner = 2 WHERE n = 20 AND k = 3")
	s := open(t, path, store.Options{})
	for _, c := range []struct{ n, k solve.Range }{
		{upTo(24_000), upTo(3)}, // Two blocks.
		{solve.Range{From: math.MaxInt64 - 1, To: math.MaxInt64}, upTo(2)},
		{solve.Range{From: 30, To: 30}, solve.Range{From: math.MaxInt64 - 1, To: math.MaxInt64}},
	} {
		got, cells := collect(s.JosephusRange(ctx, c.n, c.k)), collect(solve.JosephusTable(ctx, c.n, c.k))
		for i, cell := range cells {
			want := store.JosephusResult{Circle: cell.Circle, Winner: cell.Winner, Cached: cell.N <= 20}
			if cell.Circle == (solve.Circle{N: 20, K: 3}) {
				want.Winner = 2
			}
			if len(got) != len(cells) || got[i] != want {
				t.Fatalf("of %d rows, one is %+v; want %+v", len(got), got[i], want)
			}
		}
	}
	wantRows(t, s, 400+3*(24_000-20)+4+2, 1)
	for _, err := range s.JosephusRange(ctx, upTo(0), upTo(1)) {
		if !errors.Is(err, solve.ErrInvalid) {
			t.Errorf("an empty range: got %v", err)
		}
	}
}

// skipIfShort leaves out a test that is slow under the race detector, and has nothing of its own for that to find.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is slow")
	}
}

func TestSQLFunctionsAreNotRegisteredOnSharedDriver(t *testing.T) {
	t.Parallel()
	db := sqlx.MustOpen("sqlite", filled(t, 30))
	defer func() { _ = db.Close() }()
	var names []string
	if err := db.Select(&names, "SELECT name FROM pragma_function_list WHERE name LIKE 'winners%'"); err != nil || names != nil {
		t.Errorf("got %q, %v", names, err)
	}
}
