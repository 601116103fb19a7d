package generate

import (
	"slices"
	"testing"

	"github.com/winners/winners/solve"
)

func marginOf(t *testing.T, scores []int64) int64 {
	return must(solve.Predict(t.Context(), scores)).Margin()
}

func TestAPairIsFoundWhereverOneExists(t *testing.T) {
	for length := int64(1); length <= 7; length++ {
		for least := int64(-3); least <= 5; least++ {
			for most := least; most <= least+2; most++ {
				a := Arrays{solve.Range{From: length, To: length}, solve.Range{From: least, To: most}}
				verdicts := map[bool]bool{}
				for scores := range a.All {
					verdicts[marginOf(t, scores) >= 0] = true
				}
				pair := arrayGenerator{newRNG(least), a}.randomPair(t.Context())
				if (pair != nil) != (len(verdicts) == 2) {
					t.Fatalf("%+v gives %v, and has the verdicts %v", a, pair, verdicts)
				}
				if pair != nil && (marginOf(t, pair[0]) != -1 || marginOf(t, pair[1]) != 0 || distance(pair[0], pair[1]) != 1) {
					t.Fatalf("%+v gives %v", a, pair)
				}
			}
		}
	}
}

// TestShortestLosingLengthAgreesWithBruteForce searches all arrays for the shortest loss, in
// ranges of scores where its length is 1, 3, 5, 7 or 9.
func TestShortestLosingLengthAgreesWithBruteForce(t *testing.T) {
	const maxLength = 11
	canLose := func(length int64, scores solve.Range) bool {
		for array := range (Arrays{solve.Range{From: length, To: length}, scores}).All {
			if marginOf(t, array) < 0 {
				return true
			}
		}
		return false
	}
	for _, scores := range []solve.Range{
		{From: -1, To: 1}, {From: 0, To: 1}, {From: 1, To: 2}, {From: 2, To: 3}, {From: 3, To: 4},
		{From: 1, To: 3}, {From: 2, To: 4}, {From: 3, To: 5}, {From: 4, To: 6},
	} {
		want := int64(1)
		for want < maxLength && !canLose(want, scores) {
			want++
		}
		a := Arrays{solve.Range{From: 1, To: maxLength}, scores}
		if got := a.shortestLosingLength(1); got != want {
			t.Errorf("scores %v: got length %d, want %d", scores, got, want)
		}
		if got := a.shortestLosingLength(want + 2); got != want+2 {
			t.Errorf("scores %v, from length %d: got length %d", scores, want+2, got)
		}
	}
}

func distance(a, b []int64) (sum int64) {
	for i := range a {
		sum += max(a[i]-b[i], b[i]-a[i])
	}
	return sum
}

func TestAnyRangesGetManyLossesBy1(t *testing.T) {
	for _, a := range []Arrays{
		usualArrays,
		{solve.Range{From: 1, To: 1000}, solve.Range{From: 1, To: 1e9}},
		{solve.Range{From: 500, To: 1000}, solve.Range{From: -1e9, To: 1e9}},
		{solve.Range{From: 1, To: 1000}, solve.Range{From: 1000, To: 1004}},
		{solve.Range{From: 1, To: 1000}, solve.Range{From: -9}},
	} {
		arrays := must(a.Choose(t.Context(), 200, 1))
		if losses := slices.DeleteFunc(arrays, func(s []int64) bool { return marginOf(t, s) != -1 }); len(losses) < 35 {
			t.Errorf("%+v gives %d", a, len(losses))
		}
	}
}

// solvesWith returns how many parts of an array are solved by a memo in which
// some value stands for "not yet computed". It gives up past a limit.
func solvesWith(scores []int64, unknown int64, limit int) (solved int) {
	memo := map[[2]int]int64{}
	var best func(i, j int) int64
	best = func(i, j int) int64 {
		if known, ok := memo[[2]int{i, j}]; ok && known != unknown || i > j || solved > limit {
			return known
		}
		solved++
		if isFirsts := (len(scores)-(j-i+1))%2 == 0; isFirsts {
			memo[[2]int{i, j}] = max(best(i+1, j)+scores[i], best(i, j-1)+scores[j])
		} else {
			memo[[2]int{i, j}] = min(best(i+1, j)-scores[i], best(i, j-1)-scores[j])
		}
		return memo[[2]int{i, j}]
	}
	best(0, len(scores)-1)
	return solved
}

func TestASmallSetCatchesSolutionsThatFailOnlyOnLongArrays(t *testing.T) {
	const longest = 200
	margin := func(scores []int64) int64 { return marginOf(t, scores) }
	isSlow := func(s []int64, unknown int64) bool { return solvesWith(s, unknown, longest*longest) > longest*longest }
	for seed := range int64(3) {
		a := Arrays{solve.Range{From: 1, To: longest}, solve.Range{From: -1e9, To: 1e9}}
		long := slices.DeleteFunc(must(a.Choose(t.Context(), 30, seed)), func(s []int64) bool { return len(s) < longest-1 })
		for name, isWrong := range map[string]func(s []int64) bool{
			"takes a long odd array for a loss": func(s []int64) bool { return len(s)%2 == 1 && margin(s) == 0 && magnitude(s) > 1e9 },
			"forgives a loss by 1":              func(s []int64) bool { return margin(s) == -1 && magnitude(s) > 1e9 },
			"drops the last score":              func(s []int64) bool { return len(s) == longest && margin(s[:longest-1]) < 0 },
			"takes 0 for not yet computed":      func(s []int64) bool { return isSlow(s, 0) },
			"takes -1 for not yet computed":     func(s []int64) bool { return isSlow(s, -1) },
		} {
			if !slices.ContainsFunc(long, isWrong) {
				t.Errorf("seed %d passes a solution that %s", seed, name)
			}
		}
	}
}
