package game

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/winners/winners/solve"
)

// play is the game under a convention, as its rules state it, with 0-based seats.
func play(n, k, anchor int64, s Seating) (order []int64) {
	var circle []int64
	for seat := range n {
		circle = append(circle, seat)
	}
	for at := anchor; len(circle) > 0; {
		if !s.FirstOut || len(order) > 0 {
			at += k - 1
		}
		at %= int64(len(circle))
		order = append(order, circle[at]+s.FirstSeat)
		circle = slices.Delete(circle, int(at), int(at)+1)
	}
	return order
}

func TestSeatingsAgreeWithPlay(t *testing.T) {
	for code := range int64(7 * 12 * 7 * 4) {
		n, k := code%7+1, code/7%12+1
		s := Seating{FirstSeat: code / 588 % 2, FirstOut: code/1176 == 1}
		circle := Circle{solve.Circle{N: n, K: k}, code / 84 % 7 % n}
		for turn, want := range play(n, k, circle.Offset, s) {
			seat, _ := solve.SeatAt(t.Context(), n, k, int64(turn+1))
			small, large := s.fromStandard(circle, seat), s.fromStandardHuge(circle, big.NewInt(n), big.NewInt(seat)).Int64()
			if small != want || large != want || s.toStandard(circle, want) != seat {
				t.Fatalf("%+v under %+v, turn %d: got seat %d and %d, want %d", circle, s, turn+1, small, large, want)
			}
		}
	}
}

func TestRotateAtTheLimits(t *testing.T) {
	const top = math.MaxInt64
	for _, c := range [][4]int64{{top - 1, top - 1, top, top - 2}, {0, 1 - top, top, 1}, {top - 1, 1, top, 0}, {0, top - 1, 1, 0}} {
		if got := rotate(c[0], c[1], c[2]); got != c[3] {
			t.Errorf("rotate%v = %d, want %d", c[:3], got, c[3])
		}
	}
}
