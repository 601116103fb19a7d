package textbook

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/winners/winners/solve"
)

var (
	circleMethods = map[string]func(context.Context, int64, int64) (int64, error){"list": List, "queue": Queue, "linear": Linear}
	arrayMethods  = map[string]func(context.Context, []int64) (solve.Totals, error){"recursive": Recursive, "table": Table, "row": Row}
)

func randomScores(r *rand.Rand, length int, bound int64) []int64 {
	scores := make([]int64, length)
	for i := range scores {
		scores[i] = r.Int64N(2*bound+1) - bound
	}
	return scores
}

func TestEveryJosephusMethodAgrees(t *testing.T) {
	for n := int64(1); n <= 60; n++ {
		for _, k := range []int64{1, 2, 3, 7, n, n + 1, 1000, math.MaxInt64} {
			want, _ := solve.Josephus(t.Context(), n, k)
			for name, method := range circleMethods {
				if got, err := method(t.Context(), n, k); got != want || err != nil {
					t.Fatalf("%s(%d, %d) = %d, %v; jumps give %d", name, n, k, got, err, want)
				}
			}
		}
	}
}

func TestEveryPredictMethodAgrees(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	arrays := [][]int64{{math.MaxInt64}, {-math.MaxInt64}, {1, math.MaxInt64 - 2, 1}}
	for range 1000 {
		arrays = append(arrays, randomScores(r, 1+r.IntN(12), 1<<r.IntN(58)))
	}
	for _, scores := range arrays {
		want, _ := solve.Predict(t.Context(), scores)
		for name, method := range arrayMethods {
			if got, err := method(t.Context(), scores); got != want || err != nil {
				t.Fatalf("%s(%v) = %+v, %v; fusion gives %+v", name, scores, got, err, want)
			}
		}
	}
}

func TestSlowMethodsEndWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	wantStop := func(name string, work func() error) {
		t.Helper()
		done := make(chan error, 1)
		go func() { done <- work() }()
		select {
		case err := <-done:
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s: got %v", name, err)
			}
		case <-time.After(time.Minute):
			t.Fatalf("%s did not stop when its context was done", name)
		}
	}
	wantStop("recursive, once under way", func() error { _, err := Recursive(ctx, make([]int64, 100)); return err })
	for name, method := range circleMethods {
		wantStop(name, func() error { _, err := method(ctx, 1e6, 1e5); return err })
	}
	for name, method := range arrayMethods {
		wantStop(name, func() error { _, err := method(ctx, make([]int64, 1000)); return err })
	}
}

// race reports the time of fast as a ratio to that of its peer, from the best of
// each in the same run.
func race(b *testing.B, fast, peer func() error) {
	b.Helper()
	var times [2][]time.Duration
	for b.Loop() {
		for i, run := range []func() error{fast, peer} {
			start := time.Now()
			if err := run(); err != nil {
				b.Fatal(err)
			}
			times[i] = append(times[i], time.Since(start))
		}
	}
	b.ReportMetric(float64(slices.Min(times[0])), "ns/op")
	b.ReportMetric(float64(slices.Min(times[0]))/float64(slices.Min(times[1])), "of-peer")
}

func BenchmarkJumps(b *testing.B) {
	for _, c := range []struct {
		name, peer string
		n, k       int64
	}{
		{"n=1e5,k=100/list", "list", 1e5, 100},
		{"n=1e5,k=100/queue", "queue", 1e5, 100},
		{"n=1e8,k=1e3/linear", "linear", 1e8, 1e3},
		{"n=2e8,k=2e8/linear", "linear", 2e8, 2e8},
	} {
		b.Run(c.name, func(b *testing.B) {
			race(b, func() error { _, err := solve.Josephus(b.Context(), c.n, c.k); return err },
				func() error { _, err := circleMethods[c.peer](b.Context(), c.n, c.k); return err })
		})
	}
}

// jumpByDivision is the loop that a contest's programs have, with two divisions a jump.
func jumpByDivision(n, k uint64) uint64 {
	var seat uint64
	for size := uint64(1); ; {
		steps := (size-1-seat)/(k-1) + 1
		if steps > n-size {
			return seat + (n-size)*k + 1
		}
		size += steps
		seat = (seat + steps*k) % size
	}
}

func BenchmarkLeaps(b *testing.B) {
	for name, c := range map[string]solve.Circle{"n=1e12,k=1e7": {N: 1e12, K: 1e7}, "n=1e18,k=3e6": {N: 1e18, K: 3e6}} {
		b.Run(name, func(b *testing.B) {
			var got, want int64
			race(b, func() (err error) { got, err = solve.Josephus(b.Context(), c.N, c.K); return err },
				func() error { want = int64(jumpByDivision(uint64(c.N), uint64(c.K))); return nil })
			if got != want {
				b.Errorf("got %d, want %d", got, want)
			}
		})
	}
}

func BenchmarkLeastK(b *testing.B) {
	const n, seat = 30_000, 7
	race(b, func() error { _, err := solve.LeastK(b.Context(), n, seat, solve.Range{From: 1, To: 1e9}); return err },
		func() error {
			for k := int64(1); ; k++ {
				if winner, err := circleMethods["linear"](b.Context(), n, k); winner == seat || err != nil {
					return err
				}
			}
		})
}

// BenchmarkFirstRow has as its peer the same circles, one at a time. Both use one core.
func BenchmarkFirstRow(b *testing.B) {
	n, k := solve.Range{From: 1e18, To: 1e18}, solve.Range{From: 300_000, To: 300_007}
	race(b, func() (err error) {
		for _, err = range solve.JosephusTable(b.Context(), n, k) {
			continue
		}
		return err
	}, func() (err error) {
		for step := k.From; step <= k.To && err == nil; step++ {
			_, err = solve.Josephus(b.Context(), n.From, step)
		}
		return err
	})
}

// BenchmarkOrder has as its peer the same tree, asked for one turn at a time.
func BenchmarkOrder(b *testing.B) {
	const n, k = 1e7, 12345
	playOut := func(seats iter.Seq2[int64, error]) func() error {
		return func() (err error) {
			for _, err = range seats {
				continue
			}
			return err
		}
	}
	race(b, playOut(solve.Order(b.Context(), n, k)), playOut(solve.Play(b.Context(), n, func(_, _ int64) int64 { return k })))
}

func BenchmarkFusion(b *testing.B) {
	for _, c := range []struct {
		name, peer string
		length     int
	}{
		{"25/recursive", "recursive", 25},
		{"5000/table", "table", 5000},
		{"50000/row", "row", 50_000},
	} {
		scores := randomScores(rand.New(rand.NewPCG(2, 2)), c.length, 1e9)
		b.Run(c.name, func(b *testing.B) {
			race(b, func() error { _, err := solve.Predict(b.Context(), scores); return err },
				func() error { _, err := arrayMethods[c.peer](b.Context(), scores); return err })
		})
	}
}
