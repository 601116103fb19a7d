package app

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/solve"
)

func TestReorder(t *testing.T) {
	for typed, want := range map[string]string{
		"predict -5 -1 --format json":       "predict --format=json -- -5 -1",
		"--db a josephus 5 -q 2":            "josephus --db=a --quiet -- 5 2",
		"batch --format=text josephus -":    "batch --format=text -- josephus -",
		"batch josephus -o -x -- --strange": "batch --output=-x -- josephus --strange",
		"predict h":                         "predict -- h",
		"predict 1 -h 2":                    "predict --help",
		"help order":                        "order --help",
		"":                                  "--help",
		"stats --version":                   "--version",
	} {
		if got, err := reorder(newApp(console.New()), strings.Fields(typed)); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q becomes %q, %v; want %q", typed, got, err, want)
		}
	}
}

// sortWords relies on this, since it reads flags before it knows the command.
func TestAFlagTakesAValueOnEveryCommandOrNone(t *testing.T) {
	byName := map[string]bool{}
	for _, command := range newApp(console.New()).Commands {
		for _, flag := range command.Flags {
			takes := takesValue(flag)
			for _, name := range flag.Names() {
				if before, seen := byName[name]; seen && before != takes {
					t.Errorf("%s differs on %s", name, command.Name)
				}
				byName[name] = takes
			}
		}
	}
}

// play is the game under a convention, as its rules state it, with 0-based seats.
func play(n, k int64, s seating) (order []int64) {
	var circle []int64
	for seat := range n {
		circle = append(circle, seat)
	}
	for at := s.anchor; len(circle) > 0; {
		if !s.firstOut || len(order) > 0 {
			at += k - 1
		}
		at %= int64(len(circle))
		order = append(order, circle[at]+s.lowest)
		circle = slices.Delete(circle, int(at), int(at)+1)
	}
	return order
}

func TestSeatingsAgreeWithPlay(t *testing.T) {
	for code := range int64(7 * 12 * 7 * 4) {
		n, k := code%7+1, code/7%12+1
		s := seating{anchor: code / 84 % 7 % n, lowest: code / 588 % 2, firstOut: code/1176 == 1}
		circle := solve.Circle{N: n, K: k}
		for turn, want := range play(n, k, s) {
			seat, _ := solve.SeatAt(t.Context(), n, k, int64(turn+1))
			small, large := s.show(circle, seat), s.showBig(big.NewInt(n), k, big.NewInt(seat)).Int64()
			if small != want || large != want || s.standard(circle, want-s.lowest) != seat {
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

func collect[T any](seq iter.Seq2[T, error]) (values []T, _ error) {
	for value, err := range seq {
		if err != nil {
			return values, err
		}
		values = append(values, value)
	}
	return values, nil
}

func TestAheadYieldsWhatItsSequenceDoes(t *testing.T) {
	for length := range 20 {
		for _, failure := range []error{nil, errors.New("failed")} {
			finished := false
			seq := func(yield func(int, error) bool) {
				defer func() { finished = true }()
				for i := range length {
					if !yield(i, nil) {
						return
					}
				}
				if failure != nil {
					yield(0, failure)
				}
			}
			if got, want := fmt.Sprint(collect(ahead(seq, 3))), fmt.Sprint(collect(seq)); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			finished = false
			ahead(seq, 3)(func(int, error) bool { return false })
			if !finished {
				t.Errorf("a sequence of %d still runs after the loop has ended", length)
			}
		}
	}
}
