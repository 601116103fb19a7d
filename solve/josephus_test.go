package solve_test

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/winners/winners/solve"
)

const top = math.MaxInt64

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// finishSoon returns the result of work, which would run for hours if it ignored its
// context. It stops the test if work has not returned after a minute.
func finishSoon(t *testing.T, work func() error) error {
	t.Helper()
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		t.Fatal("the computation did not stop when its context was done")
		return nil
	}
}

func errOf[T any](_ T, err error) error { return err }

func lastErr[T any](seq iter.Seq2[T, error]) (err error) {
	for _, e := range seq {
		err = e
	}
	return err
}

// anySize returns a positive number whose bit length is uniform up to maxBits.
func anySize(r *rand.Rand, maxBits int) int64 {
	return 1 + r.Int64N(top>>(63-maxBits+r.IntN(maxBits)))
}

func order(t *testing.T, n, k int64) (seats []int64) {
	t.Helper()
	for seat, err := range solve.Order(t.Context(), n, k) {
		seats = append(seats, must(seat, err))
	}
	return seats
}

// playOut is the game as its rules state it.
func playOut(n, k int64) (seats []int64) {
	var circle []int64
	for seat := range n {
		circle = append(circle, seat+1)
	}
	for at := uint64(0); len(circle) > 0; {
		at = (at + uint64(k-1)) % uint64(len(circle))
		seats = append(seats, circle[at])
		circle = slices.Delete(circle, int(at), int(at)+1)
	}
	return seats
}

// recurrence is the reference implementation of the chain.
func recurrence(n, k int64) int64 {
	var seat uint64
	for size := uint64(2); size <= uint64(n); size++ {
		seat = (seat + uint64(k)) % size
	}
	return int64(seat) + 1
}

// traceCount finds the seat at a turn by another route, from Concrete
// Mathematics: it traces the count turn*k back to the first lap.
func traceCount(n, turn *big.Int, k int64) *big.Int {
	if k == 1 {
		return turn
	}
	one, step, gain := big.NewInt(1), big.NewInt(k), big.NewInt(k-1)
	count := new(big.Int).Mul(turn, step)
	for count.Cmp(n) > 0 {
		count.Sub(count, n).Mul(count, step).Sub(count, one).Quo(count, gain)
	}
	return count
}

func TestSmallCirclesAgreeWithPlay(t *testing.T) {
	ctx := t.Context()
	steps := []int64{1000, top - 1, top}
	for k := range int64(40) {
		steps = append(steps, k+1)
	}
	for n := int64(1); n <= 70; n++ {
		for _, k := range steps {
			want := playOut(n, k)
			if got := order(t, n, k); !slices.Equal(got, want) {
				t.Fatalf("Order(%d, %d) = %v, want %v", n, k, got, want)
			}
			for i, seat := range want {
				turn := int64(i + 1)
				if got := must(solve.SeatAt(ctx, n, k, turn)); got != seat {
					t.Fatalf("SeatAt(%d, %d, %d) = %d, want %d", n, k, turn, got, seat)
				}
				if got := must(solve.TurnOf(ctx, n, k, seat)); got != turn {
					t.Fatalf("TurnOf(%d, %d, %d) = %d, want %d", n, k, seat, got, turn)
				}
			}
		}
	}
}

func TestOrderAcrossWordsAndTreeLevels(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int64{127, 128, 129, 192, 193, 4095, 4096, 4097, 20_000} {
		k := anySize(r, 20)
		if !slices.Equal(order(t, n, k), playOut(n, k)) {
			t.Errorf("Order(%d, %d) differs from play", n, k)
		}
	}
}

func TestJosephusAgreesWithTheRecurrence(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	circles := []solve.Circle{{N: 3e6, K: 1e6}, {N: 1e6, K: top}} // Several strides of each loop.
	for range 500 {
		circles = append(circles, solve.Circle{N: anySize(r, 16), K: anySize(r, 5)},
			solve.Circle{N: anySize(r, 16), K: anySize(r, 63)})
	}
	many := must(solve.JosephusMany(t.Context(), circles))
	for i, c := range circles {
		want := recurrence(c.N, c.K)
		if got := must(solve.Josephus(t.Context(), c.N, c.K)); got != want || many[i] != want {
			t.Fatalf("%+v: Josephus gives %d and JosephusMany %d, want %d", c, got, many[i], want)
		}
	}
}

func TestLargeCirclesAgreeWithTheTracedCount(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := range 600 {
		n, k := anySize(r, 63), anySize(r, 9)
		if i%3 == 0 {
			n = top - r.Int64N(3)
		}
		turn := n - anySize(r, 63)%n
		if i%2 == 0 { // An early turn is cheap for any k.
			n, k, turn = top-r.Int64N(3), anySize(r, 62), anySize(r, 8)
		}
		seat := must(solve.SeatAt(t.Context(), n, k, turn))
		if want := traceCount(big.NewInt(n), big.NewInt(turn), k).Int64(); seat != want {
			t.Fatalf("SeatAt(%d, %d, %d) = %d, want %d", n, k, turn, seat, want)
		}
		if got := must(solve.TurnOf(t.Context(), n, k, seat)); got != turn {
			t.Fatalf("TurnOf(%d, %d, %d) = %d, want %d", n, k, seat, got, turn)
		}
	}
}

func TestJosephusBig(t *testing.T) {
	for _, bits := range []uint{1, 62, 63, 64, 65, 300} {
		for _, offset := range []int64{-1, 0, 1} {
			n := new(big.Int).Lsh(big.NewInt(1), bits)
			n.Add(n, big.NewInt(offset))
			for _, k := range []int64{1, 2, 3, 77} {
				if got, want := must(solve.JosephusBig(t.Context(), n, k)), traceCount(n, n, k); got.Cmp(want) != 0 {
					t.Errorf("JosephusBig(%v, %d) = %v, want %v", n, k, got, want)
				}
			}
		}
	}
}

func TestTableIsInKeyOrder(t *testing.T) {
	for _, c := range []struct{ n, k solve.Range }{
		{solve.Range{From: 1, To: 30}, solve.Range{From: 1, To: 40}},
		{solve.Range{From: top - 2, To: top}, solve.Range{From: 1, To: 5}},
		{solve.Range{From: 9, To: 12}, solve.Range{From: top - 2, To: top}},
	} {
		var got, want []solve.Cell
		for i := range c.n.Len() * c.k.Len() {
			circle := solve.Circle{N: c.n.From + i/c.k.Len(), K: c.k.From + i%c.k.Len()}
			want = append(want, solve.Cell{Circle: circle, Winner: must(solve.Josephus(t.Context(), circle.N, circle.K))})
		}
		for cell, err := range solve.JosephusTable(t.Context(), c.n, c.k) {
			got = append(got, must(cell, err))
		}
		if !slices.Equal(got, want) {
			t.Errorf("JosephusTable(%v, %v) = %v, want %v", c.n, c.k, got, want)
		}
	}
}

func TestStepsAreNearTheCountOfJumps(t *testing.T) {
	for _, c := range []solve.Circle{{N: 1000, K: top}, {N: 1e6, K: 1e5}, {N: 1e18, K: 1000}, {N: 1e15, K: 10}} {
		var jumps int64
		for size, seat := int64(1), int64(0); size < c.N; jumps++ {
			steps := (size-seat-1)/(c.K-1) + 1
			size += steps
			seat = int64((uint64(seat) + uint64(steps*c.K)) % uint64(size))
		}
		if got := solve.JosephusSteps(c.N, c.K); got < jumps*9/10 || got > jumps*11/10 {
			t.Errorf("JosephusSteps(%+v) = %d, but there are %d jumps", c, got, jumps)
		}
	}
	if got := solve.JosephusSteps(top, top-1); got < top-1 {
		t.Errorf("the estimate overflows to %d", got)
	}
}

func TestInvalidQuestions(t *testing.T) {
	ctx, valid := t.Context(), solve.Range{From: 1, To: 2}
	for name, err := range map[string]error{
		"no players":     errOf(solve.Josephus(ctx, 0, 2)),
		"negative step":  errOf(solve.Josephus(ctx, 5, -2)),
		"one of many":    errOf(solve.JosephusMany(ctx, []solve.Circle{{N: 5, K: 2}, {N: 5}})),
		"big n":          errOf(solve.JosephusBig(ctx, new(big.Int).Lsh(big.NewInt(-1), 70), 2)),
		"turn":           errOf(solve.SeatAt(ctx, 5, 2, 6)),
		"seat":           errOf(solve.TurnOf(ctx, 5, 2, 0)),
		"order":          lastErr(solve.Order(ctx, 5, 0)),
		"backward range": lastErr(solve.JosephusTable(ctx, valid, solve.Range{From: 3, To: 2})),
		"zero range":     lastErr(solve.JosephusTable(ctx, solve.Range{}, valid)),
		"no scores":      errOf(solve.Predict(ctx, nil)),
	} {
		if !errors.Is(err, solve.ErrInvalid) {
			t.Errorf("%s: got %v, want ErrInvalid", name, err)
		}
	}
	if err := lastErr(solve.Order(ctx, top, 2)); !errors.Is(err, solve.ErrTooLarge) {
		t.Errorf("the order of a vast circle: got %v, want ErrTooLarge", err)
	}
}

func TestLongComputationsStopAtDeadline(t *testing.T) {
	for name, work := range map[string]func(context.Context) error{
		"walk":  func(ctx context.Context) error { return errOf(solve.Josephus(ctx, top, top)) },
		"jump":  func(ctx context.Context) error { return errOf(solve.SeatAt(ctx, top, 1e17, 8e18)) },
		"turn":  func(ctx context.Context) error { return errOf(solve.TurnOf(ctx, top, 1e17, 1)) },
		"order": func(ctx context.Context) error { return lastErr(solve.Order(ctx, 1e8, 3)) },
		"big": func(ctx context.Context) error {
			return errOf(solve.JosephusBig(ctx, new(big.Int).Lsh(big.NewInt(1), 1e6), 100))
		},
		"table": func(ctx context.Context) error {
			return lastErr(solve.JosephusTable(ctx, solve.Range{From: 1, To: top}, solve.Range{From: 1, To: 9}))
		},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		err := finishSoon(t, func() error { return work(ctx) })
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v, want the context's error", name, err)
		}
		cancel()
	}
}

func TestAChainAgreesWithTheRecurrenceInAnyOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	var chain solve.Chain
	for range 3000 {
		circle := solve.Circle{N: 1 + r.Int64N(200), K: 1 + 40*r.Int64N(3)}
		if got, want := must(chain.Winner(t.Context(), circle)), recurrence(circle.N, circle.K); got != want {
			t.Fatalf("%+v: got %d, want %d", circle, got, want)
		}
	}
	if _, err := chain.Winner(t.Context(), solve.Circle{}); !errors.Is(err, solve.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

func TestTurnOfWithinCountsTheStepsThatItTakes(t *testing.T) {
	if got := must(solve.TurnOfWithin(t.Context(), 1e18, 1e12, 3e12, 1)); got != 3 {
		t.Errorf("a seat of the first lap: got turn %d", got)
	}
	if _, err := solve.TurnOfWithin(t.Context(), 1e18, 1e12, 1, 1000); !errors.Is(err, solve.ErrTooLarge) {
		t.Errorf("a seat that stays: got %v", err)
	}
}

func TestLeastKAgreesWithTryingEach(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for i := range 200 {
		n := anySize(r, 8)
		if i < 3 {
			n = 4000 // Enough for every core.
		}
		seat, from := 1+r.Int64N(n), []int64{1, anySize(r, 12), top - 3*n}[i%3]
		within := solve.Range{From: from, To: from + r.Int64N(3*n+1)}
		var want int64
		for j := within.Len() - 1; j >= 0; j-- {
			if recurrence(n, from+j) == seat {
				want = from + j
			}
		}
		if got := must(solve.LeastK(t.Context(), n, seat, within)); got != want {
			t.Fatalf("LeastK(%d, %d, %v) = %d, want %d", n, seat, within, got, want)
		}
	}
}

func TestInvalidRangesAreRejected(t *testing.T) {
	ctx, circle := t.Context(), solve.Circle{N: 5, K: 2}
	for i, err := range []error{
		lastErr(solve.Turns(ctx, circle, solve.Range{From: 0, To: 2})),
		lastErr(solve.Turns(ctx, circle, solve.Range{From: 1, To: 6})),
		errOf(solve.LeastK(ctx, 5, 6, solve.Range{From: 1, To: 2})),
		errOf(solve.LeastK(ctx, 5, 1, solve.Range{})),
	} {
		if !errors.Is(err, solve.ErrInvalid) {
			t.Errorf("case %d: got %v", i, err)
		}
	}
}
