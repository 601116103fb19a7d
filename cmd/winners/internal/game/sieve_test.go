package game

import (
	"math"
	"testing"
)

func TestTheSieveAgreesWithTestingEachNumber(t *testing.T) {
	step := Primes().NewStep()
	for n := int64(2); n < 6*maxSegment; n++ {
		if !isPrime(n) {
			continue
		}
		if got := step(0, 0); got != n {
			t.Fatalf("got %d, want %d", got, n)
		}
	}
}

func isPrime(n int64) bool {
	for factor := int64(2); factor*factor <= n; factor++ {
		if n%factor == 0 {
			return false
		}
	}
	return true
}

func TestIncreasingStepsStopBeforeZeroAndOverflow(t *testing.T) {
	for first, last := range map[int64]int64{-3: -1, -math.MaxInt64: -1, 1: math.MaxInt64, math.MaxInt64: math.MaxInt64} {
		if rule := IncreasingSteps(first); rule.ByTurn(rule.MaxTurns) != last {
			t.Errorf("from %d it ends at %d, want %d", first, rule.ByTurn(rule.MaxTurns), last)
		}
	}
}

func TestPrimesBackwardAgreesWithTheSieve(t *testing.T) {
	for _, count := range []int64{0, 1, 2, 3, 200_000} {
		var s sieve
		primes := make([]int64, count)
		for i := range primes {
			primes[i] = s.next()
		}
		step := primesBackward(t.Context(), count)
		for turn := count; turn > 0; turn-- {
			if got := step(turn); got != primes[turn-1] {
				t.Fatalf("of %d primes, number %d is %d, want %d", count, turn, got, primes[turn-1])
			}
		}
	}
}
