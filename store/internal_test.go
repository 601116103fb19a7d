package store

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jmoiron/sqlx"

	"github.com/winners/winners/solve"
)

func TestBackoffGrowsWhileErrorsContinue(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var s Store
		var delays []time.Duration
		for _, err := range []error{ErrFull, ErrFull, ErrFull, ErrFull, ErrFull, ErrFull, nil, ErrFull} {
			_ = s.recordResult(&s.writeBackoff, err)
			_ = s.recordResult(&s.writeBackoff, err) // As a second goroutine would.
			delays = append(delays, s.writeBackoff.delay/time.Second)
			time.Sleep(s.writeBackoff.delay)
		}
		if !slices.Equal(delays, []time.Duration{1, 2, 4, 8, 16, 30, 0, 1}) {
			t.Errorf("the delays are %d seconds", delays)
		}
	})
}

func TestGracePeriodExtendsCancellationButNotDeadline(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		for deadline, want := range map[time.Duration]time.Duration{time.Second / 2: time.Second / 2, 1100 * time.Millisecond: 1100 * time.Millisecond, time.Hour: time.Second + gracePeriod} {
			start := time.Now()
			ctx, cancel := context.WithTimeout(t.Context(), deadline)
			time.AfterFunc(time.Second, cancel)
			graceCtx, stop := withGrace(ctx)
			<-graceCtx.Done()
			if got := time.Since(start); got != want {
				t.Errorf("with a deadline of %v it ends after %v, want %v", deadline, got, want)
			}
			stop()
		}
	})
}

func TestPrecomputeSkipsStoredExpensiveStrip(t *testing.T) {
	t.Parallel()
	path, _ := copyOf(t, 2)
	s, err := Open(t.Context(), path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	other := sqlx.MustOpen("sqlite", path)
	defer func() { _ = other.Close() }()
	other.MustExec("INSERT INTO josephus VALUES (1e18, 1e18, 1, ?), (1e18, 1000000000000000001, 1, ?)", checksum(1e18, 1e18, 1), checksum(1e18, 1e18+1, 1))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // Solving either would take years.
	defer cancel()
	if added, err := s.Precompute(ctx, solve.Range{From: 1e18, To: 1e18}, solve.Range{From: 1e18, To: 1e18 + 1}); added != 0 || err != nil {
		t.Errorf("got %d, %v", added, err)
	}
}

func TestStripsShareTheValuesOfKEvenly(t *testing.T) {
	const most = math.MaxInt64
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for _, c := range []struct {
		n      int64
		k      solve.Range
		widths []int64
	}{
		{1e18, solve.Range{From: 300_000, To: 300_031}, []int64{16, 16}},
		{1e18, solve.Range{From: 300_000, To: 300_005}, []int64{3, 3}},
		{1e18, solve.Range{From: 300_000, To: 300_000}, []int64{1}},
		{1e18, solve.Range{From: most - 8, To: most}, []int64{4, 4, 1}},
		{1, solve.Range{From: 1, To: 500}, []int64{500}},
		{1, solve.Range{From: 1, To: maxStripWidth + 1}, []int64{maxStripWidth, 1}},
	} {
		var widths []int64
		next := c.k.From
		for part := range strips(solve.Range{From: c.n, To: c.n}, c.k) {
			if part.k.From != next {
				t.Errorf("of %v, the strip %v should start at %d", c.k, part.k, next)
			}
			widths, next = append(widths, part.k.Len()), part.k.To+1
		}
		if !slices.Equal(widths, c.widths) {
			t.Errorf("the strips of %v are %d wide, want %d", c.k, widths, c.widths)
		}
	}
}

func TestOnlyALargeCheapTableIsHalved(t *testing.T) {
	k := solve.Range{From: 1, To: 512}
	const height = minRowsToSplit / 512
	for n, want := range map[solve.Range][]solve.Range{
		{From: 1, To: height + 1}:     {{From: 1, To: height / 2}, {From: height/2 + 1, To: height + 1}},
		{From: 1, To: height - 1}:     {{From: 1, To: height - 1}},
		{From: 1e9, To: 1e9 + height}: {{From: 1e9, To: 1e9 + height}},
	} {
		var got []solve.Range
		whole := strip{n, k, int64(solve.JosephusTableSteps(solve.Range{From: n.From, To: n.From}, k))}
		for _, part := range whole.halves() {
			got = append(got, part.n)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v becomes %v", n, got)
		}
	}
}

func randomSortItems(r *rand.Rand, count int, below uint64) []sortItem {
	items := make([]sortItem, count)
	for i := range items {
		items[i] = sortItem{sortKey{r.Uint64N(below), r.Uint64N(below)}, i}
	}
	return items
}

func compareSortItems(a, b sortItem) int {
	return cmp.Or(cmp.Compare(a.sortKey[0], b.sortKey[0]), cmp.Compare(a.sortKey[1], b.sortKey[1]))
}

func TestRadixSortMatchesStableSort(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 256 {
		items := randomSortItems(r, i, ^uint64(0)>>(i%64))
		if want := slices.SortedStableFunc(slices.Values(items), compareSortItems); !slices.Equal(radixSort(items), want) {
			t.Fatalf("%d items are not sorted as %v", i, want)
		}
	}
}

func BenchmarkRadixSort(b *testing.B) {
	items := randomSortItems(rand.New(rand.NewPCG(1, 1)), 1e6, 500)
	b.Run("radix", func(b *testing.B) {
		for b.Loop() {
			radixSort(slices.Clone(items))
		}
	})
	b.Run("SortFunc", func(b *testing.B) {
		for b.Loop() {
			slices.SortFunc(slices.Clone(items), compareSortItems)
		}
	})
}

// slowTable takes a second for every player of a circle, and counts the solves.
type slowTable struct {
	josephusTable
	solves *atomic.Int64
}

func (slowTable) cost(*circleRow) int64 { return minSharedSolveSteps }

func (t slowTable) newSolver(*circleRow) func(context.Context, *circleRow) error {
	return func(ctx context.Context, row *circleRow) error {
		t.solves.Add(1)
		select {
		case <-time.After(time.Duration(row.N)*time.Second + time.Millisecond):
			row.Winner = row.N
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func TestRowsAreStoredBeforeTheirGroupFinishes(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		rows := []circleRow{{Circle: solve.Circle{N: 1, K: 1}}, {Circle: solve.Circle{N: 60, K: 1}}}
		start, kept := time.Now(), map[int64]time.Duration{}
		err := solveAll(t.Context(), slowTable{solves: new(atomic.Int64)}, pointers(rows), new(flights), func(int64) {}, func(solved []*circleRow) {
			for _, row := range solved {
				kept[row.Winner] += time.Since(start).Truncate(time.Second)
			}
		})
		if err != nil || kept[1] != 2*time.Second || kept[60] != 61*time.Second {
			t.Errorf("kept after %v, with %v", kept, err)
		}
	})
}

func TestSharedSolveSurvivesLeaderCancellation(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		table, s := slowTable{solves: new(atomic.Int64)}, new(Store)
		ask := func(ctx context.Context, want error) {
			rows := []circleRow{{Circle: solve.Circle{N: 9, K: 1}}}
			if err := readThrough(ctx, s, table, pointers(rows), solveMisses); !errors.Is(err, want) || err == nil && rows[0].Winner != 9 {
				t.Errorf("got %+v, %v", rows[0], err)
			}
		}
		shortCtx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var group sync.WaitGroup
		group.Go(func() { ask(shortCtx, context.DeadlineExceeded) })
		synctest.Wait()
		for range 16 {
			group.Go(func() { ask(t.Context(), nil) })
		}
		group.Wait()
		if got := table.solves.Load(); got != 2 {
			t.Errorf("%d solves were started, want the leader's and one more", got)
		}
		for key := range s.flights.byKey.Range {
			t.Errorf("the flight %v is left", key)
		}
	})
}

// A collidingTable gives every row the same sort key, like hashes with a common prefix.
type collidingTable struct{ slowTable }

func (collidingTable) sortKey(*circleRow) sortKey { return sortKey{} }

func TestCollidingSortKeysDoNotShareAnswers(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		table, s := collidingTable{slowTable{solves: new(atomic.Int64)}}, new(Store)
		var group sync.WaitGroup
		for _, n := range []int64{9, 5} {
			group.Go(func() {
				row := &circleRow{Circle: solve.Circle{N: n, K: 1}}
				err := readThrough(t.Context(), s, table, []*circleRow{row}, solveMisses)
				if err != nil || row.Winner != n {
					t.Errorf("n = %d: got %+v, %v", n, row, err)
				}
			})
			synctest.Wait() // The second asks while the first is being solved.
		}
		group.Wait()
	})
}

func TestOnlyCanonicalTextIsParsed(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"[0]": true, "[-10,5,0]": true, "[9223372036854775807,-9223372036854775808]": true,
		"": false, "[]": false, "1": false, "[1": false, "1]": false, "[[1]]": false, "[1,]": false, "[1, 2]": false,
		"[+1]": false, "[01]": false, "[-0]": false, "[-01]": false, "[00]": false, "[1_0]": false, "[9223372036854775808]": false,
		"[-9223372036854775809]": false, "[18446744073709551617]": false, "[-]": false, "[1]]": false, "[1],2]": false,
	} {
		if scores, ok := parseCanonical(text); ok != want || ok && canonicalText(scores) != text {
			t.Errorf("%q gave %v, %v", text, scores, ok)
		}
	}
}
