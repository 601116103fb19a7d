package generate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/winners/winners/solve"
)

var (
	usualCircles = Circles{N: solve.Range{From: 1, To: 500}, K: solve.Range{From: 1}, UpToN: true}
	usualArrays  = Arrays{Length: solve.Range{From: 1, To: 20}, Scores: solve.Range{To: 1e7}}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// play returns the first player's margin if each takes the left end when takesLeft says so.
func play(scores []int64, takesLeft func(scores []int64) bool) int64 {
	switch {
	case len(scores) == 0:
		return 0
	case takesLeft(scores):
		return scores[0] - play(scores[1:], takesLeft)
	default:
		return scores[len(scores)-1] - play(scores[:len(scores)-1], takesLeft)
	}
}

func TestTheArraysCatchWrongSolutions(t *testing.T) {
	margin := func(scores []int64) int64 { return must(solve.Predict(t.Context(), scores)).Margin() }
	for seed := range int64(10) {
		arrays := must(usualArrays.Choose(t.Context(), 200, seed))
		for name, wins := range map[string]func(s []int64) bool{
			"needs a lead":          func(s []int64) bool { return margin(s) > 0 || len(s)%2 == 0 },
			"forgives a loss by 1":  func(s []int64) bool { return margin(s) >= -1 },
			"an even tie is a loss": func(s []int64) bool { return margin(s) > 0 || margin(s) == 0 && len(s)%2 == 1 },
			"drops the 19th score":  func(s []int64) bool { return margin(s[:min(len(s), 18)]) >= 0 },
			"opens on the right":    func(s []int64) bool { return len(s)%2 == 0 || len(s) == 1 || s[len(s)-1] >= margin(s[:len(s)-1]) },
			"skips zeros": func(s []int64) bool {
				s = slices.DeleteFunc(slices.Clone(s), func(score int64) bool { return score == 0 })
				return len(s) == 0 || margin(s) >= 0
			},
			"uncovers the least": func(s []int64) bool {
				return len(s)%2 == 0 || play(s, func(s []int64) bool { return len(s) < 2 || s[0]-s[1] >= s[len(s)-1]-s[len(s)-2] }) >= 0
			},
		} {
			if !slices.ContainsFunc(arrays, func(s []int64) bool { return wins(s) != (margin(s) >= 0) }) {
				t.Errorf("seed %d passes a solution that %s", seed, name)
			}
		}
		signs := map[int64]int{}
		for _, scores := range arrays {
			signs[min(max(margin(scores), -1), 1)]++
		}
		if min(signs[-1], signs[0], signs[1]) < 15 {
			t.Errorf("seed %d gives the losses, ties and wins %v", seed, signs)
		}
	}
}

func TestTheCirclesCatchWrongSolutions(t *testing.T) {
	winner := func(n, k int64) int64 { return must(solve.Josephus(t.Context(), n, k)) }
	for seed := range int64(10) {
		circles := must(usualCircles.Choose(t.Context(), 200, seed))
		for name, isWrong := range map[string]func(n, k int64) bool{
			"never gives the first seat of a large circle": func(n, k int64) bool { return n > 9 && k > 2 && winner(n, k) == 1 },
			"never gives its last":                         func(n, k int64) bool { return n > 9 && k > 2 && winner(n, k) == n },
			"stumbles on k = n-1":                          func(n, k int64) bool { return n > 9 && k == n-1 },
			"keeps n in a byte at k = 2":                   func(n, k int64) bool { return n == 256 && k == 2 },
			"needs two players":                            func(n, _ int64) bool { return n == 1 },
		} {
			if !slices.ContainsFunc(circles, func(c solve.Circle) bool { return isWrong(c.N, c.K) }) {
				t.Errorf("seed %d passes a solution that %s", seed, name)
			}
		}
	}
}

func TestChosenTestsAreDistinctAndInRange(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	span := func(starts ...int64) solve.Range {
		from := starts[r.IntN(len(starts))]
		return solve.Range{From: from, To: from + r.Int64N(4)}
	}
	for range 300 {
		c := Circles{N: span(1, 9, math.MaxInt64-3), K: span(1, 2, math.MaxInt64-3)}
		c.UpToN = c.N.To >= c.K.From && c.N.To-c.K.From < 99 && r.IntN(2) == 0
		all := slices.Collect(c.All)
		if got := must(c.Choose(t.Context(), len(all), 1)); !slices.Equal(got, all) || c.Size() != float64(len(all)) {
			t.Fatalf("%+v: chose %v of %v, whose size is %v", c, got, all, c.Size())
		}
		a := Arrays{Length: span(1), Scores: span(-9, -1, 0, math.MaxInt64/4-3)}
		every := slices.Collect(a.All)
		got := must(a.Choose(t.Context(), len(every), 1))
		slices.SortStableFunc(every, slices.Compare)
		slices.SortStableFunc(got, slices.Compare)
		if !slices.EqualFunc(got, every, slices.Equal) || a.Size() != float64(len(every)) || a.CanOverflow() {
			t.Fatalf("%+v: chose %d of %d, whose size is %v", a, len(got), len(every), a.Size())
		}
	}
	widest := Arrays{Length: solve.Range{From: 1, To: 1}, Scores: solve.Range{From: -math.MaxInt64, To: math.MaxInt64}}
	if got := must(widest.Choose(t.Context(), 50, 1)); len(got) != 50 || got[49][0] != math.MaxInt64 || widest.CanOverflow() {
		t.Errorf("the widest scores give %v", got)
	}
}

// A setter's files depend on this never changing.
func TestASeedFixesTheTests(t *testing.T) {
	small := Arrays{Length: solve.Range{From: 1, To: 5}, Scores: solve.Range{To: 99}}
	const want = "[{1 1} {7 2} {54 4} {255 2} {256 2} {388 86} {395 86} {475 10} {500 1} {500 2} {500 499} {500 500}] " +
		"[[0] [0 1 2] [17 37 19] [17 37 20] [42 82 97 75] [0 0 0 0 0] [3 3 1 3 1] [3 99 8 3 7] " +
		"[52 57 27 64 42] [52 58 27 64 42] [12 74 61 51 51] [12 74 62 51 51]]"
	if got := fmt.Sprint(must(usualCircles.Choose(t.Context(), 12, 1)), must(small.Choose(t.Context(), 12, 1))); got != want {
		t.Errorf("got %s", got)
	}
}

func TestScoresOfEitherSignCanOverflow(t *testing.T) {
	const most = math.MaxInt64 / 3
	for scores, want := range map[solve.Range]bool{{From: -most, To: most}: false, {From: -most - 1}: true, {To: most + 1}: true} {
		if got := (Arrays{Length: solve.Range{From: 1, To: 3}, Scores: scores}).CanOverflow(); got != want {
			t.Errorf("three scores in %v: got %t", scores, got)
		}
	}
}

func TestExhaustedStrategyIsDropped(t *testing.T) {
	turns := 0
	stale := func() []solve.Circle {
		turns++
		return []solve.Circle{{N: 1, K: 1}}
	}
	for _, count := range []int{1000, int(usualCircles.Size()) - 1} {
		turns = 0
		if got := must(usualCircles.space(newRNG(1)).choose(t.Context(), count, stale)); len(got) != count || turns != maxMisses+2 {
			t.Errorf("chose %d of %d, in %d turns of the kind", len(got), count, turns)
		}
	}
}

func TestASeedFixesTheRandomQuestions(t *testing.T) {
	small := Arrays{Length: solve.Range{From: 1, To: 5}, Scores: solve.Range{To: 99}}
	const want = "[{300 45} {358 12} {351 278} {406 296}] [[8 71 2] [55 81 59 30] [49] [96]]"
	if got := fmt.Sprint(must(usualCircles.Random(t.Context(), 4, 1)), must(small.Random(t.Context(), 4, 1))); got != want {
		t.Errorf("got %s", got)
	}
}

func TestRandomCirclesAreUniform(t *testing.T) {
	six := Circles{N: solve.Range{From: 1, To: 3}, K: solve.Range{From: 1}, UpToN: true}
	for _, count := range []int{1, 6} { // The one is drawn, and the six are shuffled.
		firsts := map[solve.Circle]int{}
		for seed := range int64(1200) {
			firsts[must(six.Random(t.Context(), count, seed))[0]]++
		}
		for circle := range six.All {
			if firsts[circle] < 150 || firsts[circle] > 250 {
				t.Errorf("of %d, the first are %v", count, firsts)
			}
		}
	}
}
