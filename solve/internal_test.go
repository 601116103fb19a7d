package solve

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func seats(seq iter.Seq2[int64, error]) (all []int64) {
	for seat, err := range seq {
		if err != nil {
			panic(err)
		}
		all = append(all, seat)
	}
	return all
}

func TestSimulateTurnsMatchesTraceTurns(t *testing.T) {
	circle := Circle{N: 300, K: 17}
	for _, turns := range []Range{{From: 1, To: 300}, {From: 1, To: 1}, {From: 40, To: 90}, {From: 300, To: 300}} {
		played := seats(simulateTurns(t.Context(), circle, turns))
		traced := seats(traceTurns(t.Context(), circle, turns))
		if int64(len(played)) != turns.Len() || !slices.Equal(played, traced) {
			t.Errorf("turns %v: played %v, traced %v", turns, played, traced)
		}
	}
}

func TestSumOver(t *testing.T) {
	for _, r := range []Range{{From: 5, To: 5}, {From: 1, To: 2500}, {From: 1, To: math.MaxInt64}} {
		got, want := sumOver(r, func(x int64) float64 { return float64(x) }), (float64(r.From)+float64(r.To))/2*float64(r.Len())
		if math.Abs(got-want) > want/100 {
			t.Errorf("the sum over %v is %g, want %g", r, got, want)
		}
	}
}

func TestABlockOfKAgreesWithOneAtATime(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		n, winners := 1+r.Int64N(3000>>r.IntN(10)), make([]int64, 1+r.IntN(blockWidth))
		k := []int64{1 + r.Int64N(9), 1 + r.Int64N(5000), math.MaxInt64 - int64(len(winners)) + 1}[r.IntN(3)]
		if err := winnersOfBlock(t.Context(), n, k, winners); err != nil {
			t.Fatal(err)
		}
		for i, got := range winners {
			if want, _ := Josephus(t.Context(), n, k+int64(i)); got != want {
				t.Fatalf("n = %d, k = %d+%d: got %d, want %d", n, k, i, got, want)
			}
		}
	}
}

func TestBatchedTurnsMatchSingleTurns(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		n, k := 1+r.Int64N(20_000>>r.IntN(12)), 1+r.Int64N(math.MaxInt64>>r.IntN(63))
		if !slices.Equal(seats(Order(t.Context(), n, k)), seats(Play(t.Context(), n, func(_, _ int64) int64 { return k }))) {
			t.Fatalf("n = %d, k = %d: the orders differ", n, k)
		}
	}
}

func TestInterleavedJumpsMatchJosephus(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		n, from := 1+r.Int64N(math.MaxInt64>>r.IntN(63)), 1+r.Int64N(2000>>r.IntN(11))
		winners, err := firstRow(t.Context(), Range{From: n, To: n}, Range{From: from, To: from + r.Int64N(10)})
		for i, got := range winners {
			if want, _ := Josephus(t.Context(), n, from+int64(i)); got != want {
				t.Fatalf("n = %d, k = %d+%d: got %d, want %d", n, from, i, got, want)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
