package pages

import (
	"sort"
)

// A Key is the first two columns of a [Row].
type Key [2]int64

func (k Key) before(r *Row) bool { return k[0] < r[0] || k[0] == r[0] && k[1] < r[1] }

// Find looks up count keys, which keyAt must return in increasing order. It calls
// found with the index and the row of each key that is in the tree. The row is reused.
//
// It descends the tree once, and reads only the pages that may contain a key. It
// treats a key as missing only after checking the whole page as [Tree.Walk] does.
func (t Tree) Find(count int, keyAt func(i int) Key, found func(i int, row *Row) error) error {
	f := finder{reader: reader{Tree: t}, count: count, keyAt: keyAt, found: found, next: -1}
	f.advance()
	return f.find(t.Root, 0, nil, nil)
}

type finder struct {
	reader
	count int
	keyAt func(i int) Key
	found func(i int, row *Row) error

	next int // The index of the first key that has not been looked up.
	key  Key // That key.
	row  Row // The last row that search decoded.
}

func (f *finder) advance() {
	f.next++
	if f.next < f.count {
		f.key = f.keyAt(f.next)
	}
}

// hasKeyBefore reports whether a key remains that is less than bound. A nil bound means
// no limit.
func (f *finder) hasKeyBefore(bound *Row) bool {
	return f.next < f.count && (bound == nil || f.key.before(bound))
}

// find looks up the remaining keys that are less than high in the subtree of the given page.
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
	n, err := f.parseNode(page, number, depth, low, high)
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
			f.advance()
		}
		if f.hasKeyBefore(high) && f.key == Key(bound[:]) {
			if err := f.found(f.next, bound); err != nil {
				return err
			}
			f.advance()
		}
		low = bound
	}
	return nil
}

// cellsPerSearch is roughly the number of cells that can be decoded sequentially in the
// time that one binary search takes.
const cellsPerSearch = 16

// hasFewKeys reports whether a binary search for each key that belongs in a leaf is
// faster than decoding all of the leaf's cells.
func (f *finder) hasFewKeys(cells int, high *Row) bool {
	i := f.next + cells/cellsPerSearch
	return i >= f.count || high != nil && !f.keyAt(i).before(high)
}

// search looks up the keys that are less than high by binary search in a leaf. It
// stops at the first key that it cannot find, which may be due to corruption.
func (f *finder) search(l *layout, high *Row) error {
	for ; f.hasKeyBefore(high); f.advance() {
		after := sort.Search(l.cells, func(cell int) bool { return decode(l.body(cell), &f.row) == 0 || f.key.before(&f.row) })
		if after == 0 || decode(l.body(after-1), &f.row) == 0 || f.key != Key(f.row[:]) {
			return nil
		}
		if err := f.found(f.next, &f.row); err != nil {
			return err
		}
	}
	return nil
}
