package game

import "context"

// maxSegment keeps a segment in the processor's cache.
const maxSegment = 1 << 17

// A sieve yields the primes in order, by the sieve of Eratosthenes over one segment of the
// odd numbers at a time. It holds only that, and the primes up to the square root of its end.
type sieve struct {
	low       int64  // The segment is low, low+2 and so on.
	composite []bool // For each of those.
	at        int    // The next to look at.

	factors []int64 // The first odd primes.
	source  *sieve  // Of more of them.
}

func (s *sieve) next() int64 {
	if s.low == 0 {
		s.low, s.composite = 3, make([]bool, 3) // 3, 5 and 7 need no sieving, which ends the recursion.
		return 2
	}
	for {
		for s.at < len(s.composite) {
			s.at++
			if !s.composite[s.at-1] {
				return s.low + 2*int64(s.at-1)
			}
		}
		s.advance()
	}
}

// advance sieves the next segment.
func (s *sieve) advance() {
	size := int64(min(2*len(s.composite), maxSegment))
	s.low, s.at = s.low+2*int64(len(s.composite)), 0
	s.composite = append(s.composite[:0], make([]bool, size)...)
	if s.source == nil {
		s.source = new(sieve)
		s.source.next()
		s.factors = []int64{s.source.next()}
	}
	for last := s.factors[len(s.factors)-1]; last*last < s.low+2*size; s.factors = append(s.factors, last) {
		last = s.source.next()
	}
	for _, p := range s.factors {
		first := max(p, (s.low+p-1)/p|1) * p // The least odd multiple to cross out.
		for i := (first - s.low) / 2; i < size; i += p {
			s.composite[i] = true
		}
	}
}

// primesBackward returns a function that must be called with the turns from count
// down to 1, and returns the prime for each. If ctx ends first, the primes are wrong.
func primesBackward(ctx context.Context, count int64) func(turn int64) int64 {
	// With 1 in place of 2, every gap is even. Among the first 2^31 primes, none exceeds 510.
	halfGaps := make([]uint8, count)
	var s sieve
	s.next()
	prime := int64(1)
	for i := int64(1); i < count && (i%maxSegment != 0 || ctx.Err() == nil); i++ {
		next := s.next()
		halfGaps[i] = uint8((next - prime) / 2)
		prime = next
	}
	return func(turn int64) int64 {
		step := max(prime, 2)
		prime -= 2 * int64(halfGaps[turn-1])
		return step
	}
}
