package solve_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/winners/winners/solve"
)

// margins is the reference implementation of fusion: [i][j] is the margin of scores[i:j].
func margins(scores []int64) [][]int64 {
	best := make([][]int64, len(scores)+1)
	for i := len(scores); i >= 0; i-- {
		best[i] = make([]int64, len(scores)+1)
		for j := i + 1; j <= len(scores); j++ {
			best[i][j] = max(scores[i]-best[i+1][j], scores[j-1]-best[i][j-1])
		}
	}
	return best
}

// checkGame checks that each move is optimal, and that they reach the totals.
func checkGame(t *testing.T, scores []int64) {
	t.Helper()
	best, moves := margins(scores), must(solve.Moves(t.Context(), scores))
	if len(moves) != len(scores) {
		t.Fatalf("Moves(%v) = %q", scores, moves)
	}
	var totals [2]int64
	i, j := 0, len(scores)
	for turn, move := range moves {
		want, taken := best[i][j], scores[i]
		if move == 'L' {
			i++
		} else {
			j--
			taken = scores[j]
		}
		if taken-best[i][j] != want {
			t.Fatalf("move %d of %s on %v is not optimal", turn+1, moves, scores)
		}
		totals[turn%2] += taken
	}
	want := solve.Totals{First: totals[0], Second: totals[1]}
	if got := must(solve.Predict(t.Context(), scores)); got != want {
		t.Fatalf("Predict(%v) = %+v, want %+v", scores, got, want)
	}
}

func TestEverySmallArray(t *testing.T) {
	for length := 1; length <= 8; length++ {
		scores := make([]int64, length)
		for code := range int64(1) << (2 * length) {
			for i := range scores {
				scores[i] = code>>(2*i)&3 - 1
			}
			checkGame(t, scores)
		}
	}
}

func TestRandomArrays(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 5000 {
		scores, bound := make([]int64, 1+r.IntN(40)), anySize(r, 57)
		for i := range scores {
			scores[i] = r.Int64N(2*bound) - bound
		}
		before := slices.Clone(scores)
		checkGame(t, scores)
		if !slices.Equal(scores, before) {
			t.Fatalf("%v was changed to %v", before, scores)
		}
	}
}

func TestScoresAtTheLimit(t *testing.T) {
	for _, scores := range [][]int64{{top}, {-top}, {1, top - 2, 1}, {-1, 2 - top, -1}, {1 << 62, 1 - 1<<62}} {
		checkGame(t, scores)
	}
	for _, scores := range [][]int64{{top, 1}, {math.MinInt64}, {top, math.MinInt64}, {-top, top, top}} {
		if _, err := solve.Predict(t.Context(), scores); !errors.Is(err, solve.ErrTooLarge) {
			t.Errorf("Predict(%v): got %v, want ErrTooLarge", scores, err)
		}
	}
}

func TestATieIsAWin(t *testing.T) {
	if !must(solve.Predict(t.Context(), []int64{3, 3})).FirstWins() {
		t.Error("the first player lost a tie")
	}
}
