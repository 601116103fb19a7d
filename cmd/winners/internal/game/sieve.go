package game

import "context"

// maxSegment limits the size of a segment, so that it fits in the CPU cache.
const maxSegment = 1 << 17

// A sieve generates the primes in order, using a segmented sieve of
// Eratosthenes over the odd numbers. It stores only the current segment and the
// primes up to the square root of the segment's end.
type sieve struct {
	low       int64  // The segment contains low, low+2, low+4 and so on.
	composite []bool // One entry for each number in the segment.
	at        int    // The index of the next entry to examine.

	factors []int64 // The odd primes that are used for sieving.
	source  *sieve  // Generates more factors.
}

func (s *sieve) next() int64 {
	if s.low == 0 {
		// The first segment is 3, 5 and 7. It needs no sieving, which ends the recursion.
		s.low, s.composite = 3, make([]bool, 3)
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
		first := max(p, (s.low+p-1)/p|1) * p // The smallest odd multiple of p to cross out.
		for i := (first - s.low) / 2; i < size; i += p {
			s.composite[i] = true
		}
	}
}

// primesBackward returns a function that returns the prime for each turn. It
// must be called for each turn from count down to 1. If ctx is done before
// primesBackward returns, the function's results are wrong.
func primesBackward(ctx context.Context, count int64) func(turn int64) int64 {
	// Store half of each gap between primes. Treating the first prime as 1 makes
	// every gap even. No gap among the first 2^31 primes exceeds 510, so half fits in
	// a byte.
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
