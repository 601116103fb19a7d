package solve

import (
	"math/bits"
	"runtime"
)

// turnsPerBatch is how many turns of a fixed k are taken from a seatSet together.
const turnsPerBatch = 256

// A seatSet holds the 0-based seats still present, a bit each, under a binary tree of the words'
// bit counts. A tree over words is 64 times smaller than one over seats.
type seatSet struct {
	words []uint64
	// left[i] counts the seats under the left child of node i. The root is 1, and the children
	// of i are 2i and 2i+1, so the levels that every descent visits lie together. Word w is leaf
	// len(left)+w, and that length is a power of two.
	left []int32
}

// newSeatSet returns a set that holds the seats below n. It also holds some
// above, to fill the tree; they rank last, so no rank below n reaches them.
func newSeatSet(n int) seatSet {
	words := make([]uint64, (n-1)/64+1)
	for i := range words {
		words[i] = ^uint64(0)
	}
	left := make([]int32, 1<<bits.Len(uint(len(words)-1)))
	for i := 1; i < len(left); i++ {
		left[i] = int32(len(left) >> bits.Len(uint(i)) * 64)
	}
	return seatSet{words, left}
}

// A descent is the search for the seat that has rank seats present before it, under a node.
type descent struct{ node, rank int32 }

// remove removes a seat for each descent in turn, which starts at the root, and leaves the seat in
// its node.
//
// All go down one level before any goes down the next. That gives the same seats as one by one,
// since a descent sees only the changes that earlier ones made to its own level; but their cache
// misses overlap.
func (s seatSet) remove(descents []descent) {
	left := s.left
	for width := 1; width < len(left); width *= 2 {
		for i, d := range descents {
			// The choice is unpredictable, so a mask stands in for the branch.
			count := left[d.node]
			goLeft := (d.rank - count) >> 31 // All ones if rank < count, else 0.
			left[d.node] = count + goLeft
			descents[i] = descent{2*d.node + 1 + goLeft, d.rank - count&^goLeft}
		}
	}
	// Prefetch the words: the loop that searches them is too long for its cache misses to overlap.
	// KeepAlive stops the compiler from dropping the loads.
	var fetched uint64
	for _, d := range descents {
		fetched |= s.words[int(d.node)-len(left)]
	}
	runtime.KeepAlive(fetched)
	for i, d := range descents {
		word := int(d.node) - len(s.left)
		bit := selectBit(s.words[word], int(d.rank))
		s.words[word] &^= 1 << bit
		descents[i].node = int32(word*64 + bit)
	}
}

// selectBit returns the position of the set bit that has rank set bits below it.
func selectBit(word uint64, rank int) int {
	position := 0
	for half := 32; half > 0; half /= 2 {
		count := bits.OnesCount64(word >> (position & 63) & (1<<(half&63) - 1))
		inLowerHalf := (rank - count) >> (bits.UintSize - 1)
		rank -= count &^ inLowerHalf
		position += half &^ inLowerHalf
	}
	return position
}
