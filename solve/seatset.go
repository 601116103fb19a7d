package solve

import "math/bits"

// A seatSet holds the 0-based seats still present, a bit each, under a Fenwick
// tree of the words' bit counts. A tree over words is 64 times smaller than
// one over seats, so it stays in the processor's cache.
type seatSet struct {
	words []uint64
	// tree[i] counts the seats in the i&-i words before word i. Its length is
	// a power of two.
	tree []int32
}

// newSeatSet returns a set that holds the seats below n. It also holds some
// above, to fill the tree; they rank last, so no rank below n reaches them.
func newSeatSet(n int) seatSet {
	words := make([]uint64, (n-1)/64+1)
	for i := range words {
		words[i] = ^uint64(0)
	}
	tree := make([]int32, 1<<bits.Len(uint(len(words)-1)))
	for i := range tree {
		tree[i] = int32(i&-i) * 64
	}
	return seatSet{words, tree}
}

// take removes and returns the seat that has rank seats present before it.
func (s seatSet) take(rank int32) int {
	// The descent passes a node or enters it, and the nodes that it enters are
	// just those that count the seat. The choice is unpredictable, so a mask
	// stands in for the branch.
	word := 0
	for half := len(s.tree) / 2; half > 0; half /= 2 {
		count := s.tree[word+half]
		enter := (rank - count) >> 31 // All ones if rank < count, else 0.
		s.tree[word+half] = count + enter
		rank -= count &^ enter
		word += half &^ int(enter)
	}
	bit := selectBit(s.words[word], int(rank))
	s.words[word] &^= 1 << bit
	return word*64 + bit
}

// selectBit returns the position of the set bit that has rank set bits below it.
func selectBit(word uint64, rank int) int {
	position := 0
	for half := 32; half > 0; half /= 2 {
		count := bits.OnesCount64(word >> (position & 63) & (1<<(half&63) - 1))
		enter := (rank - count) >> (bits.UintSize - 1)
		rank -= count &^ enter
		position += half &^ enter
	}
	return position
}
