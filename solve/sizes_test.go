package solve_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/winners/winners/solve"
)

// lastSeat stands for the last seat in sizesWon.
const lastSeat = 0

func sizesWon(ctx context.Context, k, seat int64, most *big.Int) iter.Seq2[*big.Int, error] {
	if seat == lastSeat {
		return solve.SizesWonByLast(ctx, k, most)
	}
	return solve.SizesWonBy(ctx, k, big.NewInt(seat), most)
}

func allSizes(sizes iter.Seq2[*big.Int, error]) (all []*big.Int) {
	for n, err := range sizes {
		all = append(all, must(n, err))
	}
	return all
}

func TestSizesAgreeWithTryingEach(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	for range 5000 {
		k := []int64{1, 2, 3, 1 + r.Int64N(20), 1 + r.Int64N(400), math.MaxInt64}[r.IntN(6)]
		seat, most := []int64{lastSeat, 1 + r.Int64N(3), 1 + r.Int64N(300)}[r.IntN(3)], anySize(r, 11)
		var want []int64
		for n, winner := int64(1), uint64(0); n <= most; n++ {
			winner = (winner + uint64(k)) % uint64(n)
			if won := int64(winner) + 1; won == seat || seat == lastSeat && won == n {
				want = append(want, n)
			}
		}
		if got := allSizes(sizesWon(t.Context(), k, seat, big.NewInt(most))); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("k = %d, seat %d, up to %d: got %v, want %v", k, seat, most, got, want)
		}
	}
}

func TestAHugeCircleIsAmongTheSizesOfItsWinner(t *testing.T) {
	ctx, r := t.Context(), rand.New(rand.NewPCG(10, 10))
	for range 300 {
		k, n := 1+r.Int64N(30), new(big.Int).Lsh(big.NewInt(1+r.Int64N(3)), []uint{61, 62, 63, 64, 200}[r.IntN(5)])
		n.Add(n, big.NewInt(r.Int64N(5)-2))
		seat := must(solve.JosephusBig(ctx, n, k))
		for _, most := range []*big.Int{n, new(big.Int).Lsh(n, 20)} {
			sizes := allSizes(solve.SizesWonBy(ctx, k, seat, most))
			isWrong := func(size *big.Int) bool {
				return size.Cmp(most) > 0 || must(solve.JosephusBig(ctx, size, k)).Cmp(seat) != 0
			}
			if _, found := slices.BinarySearchFunc(sizes, n, (*big.Int).Cmp); !found || slices.ContainsFunc(sizes, isWrong) {
				t.Fatalf("k = %d, n = %v, seat %v: got %v", k, n, seat, sizes)
			}
		}
	}
}

func TestWithStep2TheLastSeatWinsJustBelowEachPowerOf2(t *testing.T) {
	sizes := allSizes(solve.SizesWonByLast(t.Context(), 2, new(big.Int).Lsh(big.NewInt(1), 200)))
	for i, n := range sizes {
		if n.Add(n, big.NewInt(1)).Cmp(new(big.Int).Lsh(big.NewInt(2), uint(i))) != 0 {
			t.Fatalf("size %d is one less than %v", i, n)
		}
	}
	if len(sizes) != 200 {
		t.Errorf("there are %d", len(sizes))
	}
}

func TestSizesWonByRejectsInvalidInputAndStopsOnCancellation(t *testing.T) {
	for _, c := range [][3]int64{{0, 1, 9}, {3, -1, 9}, {3, lastSeat, 0}} {
		if err := lastErr(sizesWon(t.Context(), c[0], c[1], big.NewInt(c[2]))); !errors.Is(err, solve.ErrInvalid) {
			t.Errorf("%v gave %v", c, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, k := range []int64{1, 3, 1e18} {
		err := finishSoon(t, func() error { return lastErr(sizesWon(ctx, k, lastSeat, big.NewInt(1e18))) })
		if !errors.Is(err, context.Canceled) {
			t.Errorf("k = %d gave %v", k, err)
		}
	}
}
