package solve

import (
	"math"
	"math/rand/v2"
	"testing"
)

// stepped is the reference implementation of walk.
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

// divided is the reference implementation of jumpByDigits. It jumps until the circle
// has at least target players.
func (c chain) divided(target uint64) chain {
	for c.size < target {
		steps := (c.size-1-c.seat)/(c.k-1) + 1
		c.size += steps
		c.seat = c.seat + steps*c.k - c.size
	}
	return c
}

func TestJumpByDigitsMatchesDivision(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	leaps := 0
	for range 30_000 {
		base := anyMagnitude(r, math.MaxInt64/2)
		digit := func() uint64 { // It is often about to carry or to borrow.
			near := r.Uint64N(min(base, 3))
			return []uint64{near, base - 1 - near, r.Uint64N(base)}[r.IntN(3)]
		}
		edge := base / minDigitJumps // From this top digit on, the plain jump takes over.
		top := []uint64{0, r.Uint64N(edge + 1), edge - min(edge, 1), edge}[r.IntN(4)]
		high := min(float64(top)*float64(base), math.MaxInt64)
		size := min(uint64(high)+digit(), math.MaxInt64/base-1)*base + digit()
		if size <= base {
			continue
		}
		c := chain{base + 1, size, []uint64{digit(), base, r.Uint64N(size)}[r.IntN(3)]}
		target := size + min(math.MaxInt64-size, min(size/base+1, 1<<54)*r.Uint64N(300))
		got := c
		for got.jumpByDigits(target) {
			leaps++
		}
		if want := c.divided(got.size); got != want || got.size > target {
			t.Fatalf("from %+v to %d: got %+v, want %+v", c, target, got, want)
		}
	}
	if leaps < 10_000 {
		t.Errorf("only %d leaps were made", leaps)
	}
}

func TestWholeCirclesAgreeWithPlainJumps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		n, k := anyMagnitude(r, math.MaxInt64), 1+anyMagnitude(r, 20_000)
		want := newChain(1, int64(k)).stepped(min(n, k))
		for want.size < n && want.size+(want.size-1-want.seat)/(k-1) < n {
			want = want.divided(want.size + 1)
		}
		want.growWithoutWrap(n)
		if got, err := Josephus(t.Context(), int64(n), int64(k)); err != nil || uint64(got) != want.seat+1 {
			t.Fatalf("n = %d, k = %d: got %d, %v; want %d", n, k, got, err, want.seat+1)
		}
	}
}
