package solve_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/winners/winners/solve"
)

func played(t *testing.T, n int64, step func(turn, previous int64) int64) (seats []int64) {
	t.Helper()
	for seat, err := range solve.Play(t.Context(), n, step) {
		seats = append(seats, must(seat, err))
	}
	return seats
}

// countOut is the reference implementation of Play. It counts one seat at a time.
func countOut(n int64, step func(turn, previous int64) int64) (seats []int64) {
	gone, finger, previous := make([]bool, n), int64(0), int64(0)
	for turn := int64(1); turn <= n; turn++ {
		k, size, way := step(turn, previous), uint64(n-turn+1), int64(1)
		count := uint64(k)
		if k < 0 {
			count, way = -count, n-1
		}
		count = (count-1)%size + 1 // Whole laps change nothing.
		if turn == 1 {
			count--
		}
		for count > 0 {
			if finger = (finger + way) % n; !gone[finger] {
				count--
			}
		}
		gone[finger], previous = true, finger+1
		seats = append(seats, previous)
	}
	return seats
}

func repeating(steps ...int64) func(turn, previous int64) int64 {
	return func(turn, _ int64) int64 { return steps[(turn-1)%int64(len(steps))] }
}

func TestChangingStepsMatchSimulation(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	for range 1000 {
		n, steps := anySize(r, 8), make([]int64, 1+r.IntN(9))
		for i := range steps {
			steps[i] = []int64{1, -1, anySize(r, 9), -anySize(r, 9), anySize(r, 63), top, -top, math.MinInt64}[r.IntN(8)]
		}
		list := repeating(steps...)
		cards := func(_, previous int64) int64 { return steps[previous%int64(len(steps))] }
		for _, step := range []func(turn, previous int64) int64{list, cards} {
			if got, want := played(t, n, step), countOut(n, step); !slices.Equal(got, want) {
				t.Fatalf("n = %d, with %v: got %v, want %v", n, steps, got, want)
			}
		}
		if got, want := must(solve.Survivor(t.Context(), n, func(turn int64) int64 { return list(turn, 0) })), countOut(n, list)[n-1]; got != want {
			t.Fatalf("n = %d, with %v: the survivor is %d, want %d", n, steps, got, want)
		}
	}
}

// greedyTotals is the reference implementation of PredictGreedy. It returns the totals
// of the player to move and of the opponent.
func greedyTotals(scores []int64, mover, other bool) (int64, int64) {
	if len(scores) == 0 {
		return 0, 0
	}
	previous, right := scores[0], scores[len(scores)-1]
	theirsL, oursL := greedyTotals(scores[1:], other, mover)
	theirsR, oursR := greedyTotals(scores[:len(scores)-1], other, mover)
	if mover && previous >= right || !mover && previous+oursL >= right+oursR {
		return previous + oursL, theirsL
	}
	return right + oursR, theirsR
}

func TestGreedyPlayAgreesWithTheRules(t *testing.T) {
	r := rand.New(rand.NewPCG(10, 10))
	for i := range 1500 {
		scores, greedy := make([]int64, 1+r.IntN(12)), solve.Greedy(1+i%3)
		for j := range scores {
			if scores[j] = r.Int64N(11) - 4; i%5 == 0 {
				scores[j] = (top/int64(len(scores)) - r.Int64N(3)) * (1 - 2*r.Int64N(2))
			}
		}
		var want, replayed solve.Totals
		want.First, want.Second = greedyTotals(scores, greedy != solve.GreedySecond, greedy != solve.GreedyFirst)
		got, moves, err := solve.PredictGreedy(t.Context(), scores, greedy)
		rest := scores
		for turn, move := range moves {
			total := []*int64{&replayed.First, &replayed.Second}[turn%2]
			if move == 'L' {
				*total, rest = *total+rest[0], rest[1:]
			} else {
				*total, rest = *total+rest[len(rest)-1], rest[:len(rest)-1]
			}
		}
		if got != want || replayed != want || len(rest) > 0 || err != nil {
			t.Fatalf("%v, greedy %d: got %v by %s, %v; want %v", scores, greedy, got, moves, err, want)
		}
	}
}

func TestVariantsRejectInvalidInputAndStopOnCancellation(t *testing.T) {
	ctx := t.Context()
	ended, cancel := context.WithCancel(ctx)
	cancel()
	greedyErr := func(ctx context.Context, scores []int64, greedy solve.Greedy) error {
		_, _, err := solve.PredictGreedy(ctx, scores, greedy)
		return err
	}
	for i, c := range []struct{ got, want error }{
		{lastErr(solve.Play(ctx, 5, repeating(2, 0))), solve.ErrInvalid},
		{lastErr(solve.Play(ctx, 0, repeating(2))), solve.ErrInvalid},
		{lastErr(solve.Play(ctx, 1<<31, repeating(2))), solve.ErrTooLarge},
		{errOf(solve.Survivor(ctx, 5, func(int64) int64 { return 0 })), solve.ErrInvalid},
		{finishSoon(t, func() error { return errOf(solve.Survivor(ended, top, func(int64) int64 { return 2 })) }), context.Canceled},
		{greedyErr(ctx, []int64{1}, 0), solve.ErrInvalid},
		{greedyErr(ctx, []int64{top, 1}, solve.GreedyBoth), solve.ErrTooLarge},
		{finishSoon(t, func() error { return greedyErr(ended, make([]int64, 1e6), solve.GreedyFirst) }), context.Canceled},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}
