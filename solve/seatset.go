package solve

import (
	"math/bits"
	"runtime"
)

// turnsPerBatch is the number of seats that are removed from a seatSet in one call when
// k is fixed.
const turnsPerBatch = 256

// A seatSet is the set of remaining 0-based seats. It is a bitset with a binary tree
// that counts the set bits in its words. Using words as the leaves makes the tree 64
// times smaller than using seats.
type seatSet struct {
	words []uint64
	// left[i] is the number of seats under the left child of node i. The root is node 1
	// and the children of node i are 2i and 2i+1, so the top levels, which every
	// descent visits, are adjacent in memory. Word w is leaf len(left)+w, and len(left)
	// is a power of two.
	left []int32
}

// newSeatSet returns a set that contains the seats 0 to n-1. To fill the tree, it also
// contains some higher seats. They come after all the real seats, so a valid rank never
// selects them.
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

// A descent is the state of a search down the tree. It is looking for the seat under
// node that has rank remaining seats before it.
type descent struct{ node, rank int32 }

// remove finds and removes one seat for each descent, in order. Each descent must start
// at the root. On return, its node field holds the seat.
//
// All descents move down one level before any moves to the next, so that their cache
// misses overlap. The result is the same as running them one at a time, because at each
// level a descent depends only on the changes that earlier descents made to that level.
func (s seatSet) remove(descents []descent) {
	left := s.left
	for width := 1; width < len(left); width *= 2 {
		for i, d := range descents {
			// The direction is unpredictable, so use a mask instead of a branch.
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
