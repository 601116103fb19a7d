package pages

// A Key is the first two columns of a [Row].
type Key [2]int64

func (k Key) before(r *Row) bool { return k[0] < r[0] || k[0] == r[0] && k[1] < r[1] }

// Find looks up keys, which must be in increasing order, and calls found with the
// index and the row of each one that is in the tree. The row is reused.
//
// It descends the tree once, reads only the pages that may contain a key, and
// checks each of them as [Tree.Walk] does.
func (t Tree) Find(keys []Key, found func(i int, row *Row) error) error {
	f := finder{reader: reader{Tree: t}, keys: keys, found: found}
	return f.find(t.Root, 0, nil, nil)
}

type finder struct {
	reader
	keys  []Key
	next  int // The index of the first key that has not been looked up.
	found func(i int, row *Row) error
}

// hasKeyBefore reports whether the next key is less than a bound. A nil bound is infinite.
func (f *finder) hasKeyBefore(bound *Row) bool {
	return f.next < len(f.keys) && (bound == nil || f.keys[f.next].before(bound))
}

// find looks up the remaining keys that are less than high, in the subtree of one page.
func (f *finder) find(number uint32, depth int, low, high *Row) error {
	n, err := f.read(number, depth, low, high)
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
