package solve_test

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/winners/winners/solve"
)

// The answers in this file are the work of the contributors to the OEIS
// (oeis.org), cp-algorithms and Rosetta Code, and of the judges named.

func TestPublishedWinners(t *testing.T) {
	for _, c := range []struct {
		n, k, winner int64
		source       string
	}{
		{1, 1, 1, "OEIS A032434"},
		{7, 5, 6, "OEIS A032434"},
		{9, 9, 8, "OEIS A032434"},
		{63, 2, 63, "OEIS A006257"},
		{64, 2, 1, "OEIS A006257"},
		{78, 2, 29, "OEIS A006257"},
		{3, 10, 2, "cp-algorithms"},
		{10, 7, 9, "cp-algorithms"},
		{5, 2, 3, "LeetCode 1823"},
		{6, 5, 1, "LeetCode 1823"},
		{11, 99, 5, "UVa 11351"},
		{23, 13, 12, "UVa 11351"},
		{41, 3, 31, "Rosetta Code (seat + 1)"},
	} {
		if got := must(solve.Josephus(t.Context(), c.n, c.k)); got != c.winner {
			t.Errorf("Josephus(%d, %d) = %d; %s has %d", c.n, c.k, got, c.source, c.winner)
		}
	}
}

func TestPublishedHugeCircle(t *testing.T) {
	const want = "3554846299321782414" // Rosetta Code (seat + 1)
	n := new(big.Int).SetUint64(9876543210987654321)
	if got := must(solve.JosephusBig(t.Context(), n, 12031)); got.String() != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestPublishedOrders(t *testing.T) {
	for _, c := range []struct {
		k      int64
		order  []int64
		source string
	}{
		{2, []int64{2, 4, 6, 8, 10, 12, 1, 5, 9, 13, 7, 3, 11}, "OEIS A321298"},
		{3, []int64{3, 6, 2, 7, 5, 1, 4}, "Baekjoon 1158"},
		{5, []int64{5, 4, 6, 2, 3, 1}, "UVa 305"},
	} {
		if got := order(t, int64(len(c.order)), c.k); !slices.Equal(got, c.order) {
			t.Errorf("got %v; %s has %v", got, c.source, c.order)
		}
	}
}

func TestPublishedMargins(t *testing.T) {
	for _, c := range []struct {
		scores []int64
		margin int64
		source string
	}{
		{[]int64{2, 1, 1, 2}, 0, "OEIS A276165-A276167"},
		{[]int64{1, 1, 3}, 3, "OEIS A276165-A276167"},
		{[]int64{10, 80, 90, 30}, 10, "AtCoder dp_l"},
		{[]int64{10, 100, 10}, -80, "AtCoder dp_l"},
		{slices.Repeat([]int64{1e9, 1}, 5), 4999999995, "AtCoder dp_l"},
		{[]int64{1, 5, 2}, 3 - 5, "LeetCode 486"},
		{[]int64{1, 5, 233, 7}, 234 - 12, "LeetCode 486"},
		{[]int64{4, 7, 2, 9, 5, 2}, 18 - 11, "IOI 1996"},
	} {
		if got := must(solve.Predict(t.Context(), c.scores)).Margin(); got != c.margin {
			t.Errorf("the margin of %v is %d; %s has %d", c.scores, got, c.source, c.margin)
		}
	}
}

func TestPublishedSizes(t *testing.T) {
	for _, c := range []struct {
		seat         int64
		want, source string
	}{
		{1, "[1 4 6 9 31 70 105 355 799 1798 2697 9103 20482 30723 69127 155536 233304 349956 524934 787401]", "OEIS A081614"},
		{lastSeat, "[1 2 13 20 46 157 236 532 1198 4045 6068 13654 46084 103690 1181101 1771652]", "OEIS A182459"},
	} {
		if got := fmt.Sprint(allSizes(sizesWon(t.Context(), 3, c.seat, big.NewInt(2e6)))); got != c.want {
			t.Errorf("got %s; %s has %s", got, c.source, c.want)
		}
	}
}
