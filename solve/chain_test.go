package solve

import (
	"math"
	"math/rand/v2"
	"testing"
)

// stepped is the plain twin of walk.
func (c chain) stepped(target uint64) chain {
	for c.size < target {
		c.size++
		c.seat = (c.seat + c.k) % c.size
	}
	return c
}

// anyMagnitude returns a number from 1 to most, with any number of bits.
func anyMagnitude(r *rand.Rand, most uint64) uint64 {
	for {
		if top := most >> r.IntN(63); top > 0 {
			return 1 + r.Uint64N(top)
		}
	}
}

func TestWalkingAgreesWithSteps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		k := []uint64{anyMagnitude(r, math.MaxInt64), math.MaxInt64}[r.IntN(2)]
		lastOfRun := k / anyMagnitude(r, k) // The quotient changes after it.
		size := lastOfRun - r.Uint64N(min(lastOfRun, 50))
		c := chain{k, size, []uint64{0, size - 1, r.Uint64N(size)}[r.IntN(3)]}
		target := min(k, size+r.Uint64N(100))
		want := c.stepped(target)
		got := c
		got.walk(target)
		if got != want {
			t.Fatalf("from %+v: got %+v, want %+v", c, got, want)
		}
	}
}
