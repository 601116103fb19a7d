package pages

import (
	"slices"
	"sort"
)

// A Key is the first two columns of a [Row].
type Key [2]int64

func (k Key) before(r *Row) bool { return k[0] < r[0] || k[0] == r[0] && k[1] < r[1] }

// Find looks up keys, which must be in increasing order, and calls found with the
// index and the row of each one that is in the tree. The row is reused.
//
// It descends the tree once, and reads only the pages that may contain a key. It
// treats a key as missing only after checking the whole page as [Tree.Walk] does.
func (t Tree) Find(keys []Key, found func(i int, row *Row) error) error {
	f := finder{reader: reader{Tree: t}, keys: keys, found: found}
	return f.find(t.Root, 0, nil, nil)
}

type finder struct {
	reader
	keys  []Key
	next  int // The index of the first key that has not been looked up.
	found func(i int, row *Row) error
	row   Row // The last row that search decoded.
}

// hasKeyBefore reports whether the next key is less than a bound. A nil bound is infinite.
func (f *finder) hasKeyBefore(bound *Row) bool {
	return f.next < len(f.keys) && (bound == nil || f.keys[f.next].before(bound))
}

// find looks up the remaining keys that are less than high, in the subtree of one page.
func (f *finder) find(number uint32, depth int, low, high *Row) error {
	page, err := f.load(number)
	if err != nil {
		return err
	}
	if l, ok := readLayout(page); ok && l.isLeaf() && f.hasFewKeys(l.cells, high) {
		if err := f.search(&l, high); err != nil || !f.hasKeyBefore(high) {
			return err
		}
	}
	n, err := f.check(page, number, depth, low, high)
	if err != nil {
		return err
	}
	// Invariant: every key before f.next is at most low, and the others are greater.
	for i := 0; f.hasKeyBefore(high); i++ {
		bound := n.after(i, high)
		if !n.isLeaf() && f.hasKeyBefore(bound) {
			if err := f.find(n.child(i), depth+1, low, bound); err != nil {
				return err
			}
		}
		for f.hasKeyBefore(bound) { // These keys would be in this leaf, so they are missing.
			f.next++
		}
		if f.hasKeyBefore(high) && f.keys[f.next] == Key(bound[:]) {
			if err := f.found(f.next, bound); err != nil {
				return err
			}
			f.next++
		}
		low = bound
	}
	return nil
}

// cellsPerSearch is about how many cells can be decoded in order in the time that one binary search takes.
const cellsPerSearch = 16

// hasFewKeys reports whether searching a leaf for each of its keys is faster than decoding all of its cells.
func (f *finder) hasFewKeys(cells int, high *Row) bool {
	i := f.next + cells/cellsPerSearch
	return i >= len(f.keys) || high != nil && !f.keys[i].before(high)
}

// search looks up the keys that are less than high by binary search in a leaf. It
// stops at the first key that it cannot find, which may be due to corruption.
func (f *finder) search(l *layout, high *Row) error {
	for ; f.hasKeyBefore(high); f.next++ {
		key := f.keys[f.next]
		_, ok := sort.Find(l.cells, func(cell int) int {
			if decode(l.body(cell), &f.row) == 0 {
				return 1
			}
			return slices.Compare(key[:], f.row[:len(key)])
		})
		if !ok {
			return nil
		}
		if err := f.found(f.next, &f.row); err != nil {
			return err
		}
	}
	return nil
}
