package pages

import (
	"errors"
	"fmt"
	"slices"
)

// ErrCorrupt is wrapped by the errors that report an invalid page.
var ErrCorrupt = errors.New("invalid page")

func corruptPageError(number uint32) error { return fmt.Errorf("%w %d", ErrCorrupt, number) }

// A Tree is the B-tree of one table.
type Tree struct {
	Root uint32
	// Page returns a page without its reserved bytes (section 1.3.4), or nil if that
	// page cannot belong to the table. The result only needs to remain valid until the
	// next call.
	Page func(number uint32) ([]byte, error)
}

// load returns a page. It copies an interior page, which is still in use while its children are read.
func (t Tree) load(number uint32) ([]byte, error) {
	page, err := t.Page(number)
	if len(page) > 0 && page[typeOffset] == interiorType {
		page = slices.Clone(page)
	}
	return page, err
}

// A Box selects the rows whose first two columns are each between the corresponding
// elements of Min and Max, inclusive.
type Box struct{ Min, Max [2]int64 }

// Contains reports whether a row is in the box.
func (b *Box) Contains(r *Row) bool {
	return b.Min[0] <= r[0] && r[0] <= b.Max[0] && b.Min[1] <= r[1] && r[1] <= b.Max[1]
}

// overlaps reports whether the box may contain a key between the rows low and high. A
// nil row means no limit.
func (b *Box) overlaps(low, high *Row) bool {
	minKey := Row{b.Min[0], b.Min[1]} // The smallest key in the box that is not before low.
	switch {
	case low == nil || low[0] < b.Min[0]:
	case low[0] > b.Max[0], low[0] == b.Max[0] && low[1] >= b.Max[1]:
		return false
	case low[1] >= b.Max[1]:
		minKey[0] = low[0] + 1
	default:
		minKey = Row{low[0], max(low[1], b.Min[1])}
	}
	return high == nil || minKey.before(high)
}

// Walk calls visit for each row in box, in key order, and reads only the pages that may
// contain such rows. The Row passed to visit is reused between calls.
//
// Walk validates a whole page before visiting any of its rows, and checks that its keys
// are increasing and within the bounds set by its ancestors. Reaching a page twice is
// therefore an error, so Walk terminates on any input.
func (t Tree) Walk(box Box, visit func(*Row) error) error {
	w := walker{reader: reader{Tree: t}, box: box, visit: visit}
	return w.walk(t.Root, 0, nil, nil)
}

type walker struct {
	reader
	box   Box
	visit func(*Row) error
}

func (w *walker) walk(number uint32, depth int, low, high *Row) error {
	n, err := w.readNode(number, depth, low, high)
	if err != nil {
		return err
	}
	if n.isLeaf() {
		return w.visitAll(n.rows)
	}
	for i := range len(n.rows) + 1 {
		next := n.after(i, high)
		if w.box.overlaps(low, next) {
			err = w.walk(n.child(i), depth+1, low, next)
		}
		if err == nil && i < len(n.rows) && w.box.Contains(next) {
			err = w.visit(next)
		}
		if err != nil {
			return err
		}
		low = next
	}
	return nil
}

// visitAll visits each of the given rows that is in the box.
func (w *walker) visitAll(rows []Row) error {
	for i := range rows {
		if !w.box.Contains(&rows[i]) {
			continue
		}
		if err := w.visit(&rows[i]); err != nil {
			return err
		}
	}
	return nil
}

// A reader reads and validates the pages of a tree, starting from the root.
type reader struct {
	Tree
	height height
	levels [maxDepth]node // One node for each depth, reused for all pages at that depth.
}

// readNode loads, decodes and validates a page at the given depth. Its keys must be
// between low and high, where nil means no limit. The node is valid until the next page
// at the same depth is read.
func (r *reader) readNode(number uint32, depth int, low, high *Row) (*node, error) {
	page, err := r.load(number)
	if err != nil {
		return nil, err
	}
	return r.parseNode(page, number, depth, low, high)
}

// parseNode decodes and validates a page that has already been loaded. Its keys must be
// between low and high, where nil means no limit.
func (r *reader) parseNode(page []byte, number uint32, depth int, low, high *Row) (*node, error) {
	if depth == maxDepth {
		return nil, corruptPageError(number)
	}
	n := &r.levels[depth]
	if !n.parse(page) || !n.isWithin(low, high, depth == 0) || !r.height.allows(depth, n.isLeaf()) {
		return nil, corruptPageError(number)
	}
	return n, nil
}

// A node is a decoded page. An interior node has one child before each row, and one
// after the last row.
type node struct {
	layout
	rows []Row
}

// after returns the row that follows the given child. For the rightmost child that is
// high, the row that follows this node's entire subtree.
func (n *node) after(child int, high *Row) *Row {
	if child < len(n.rows) {
		return &n.rows[child]
	}
	return high
}

func (n *node) isWithin(low, high *Row, isRoot bool) bool {
	if len(n.rows) == 0 { // Only an empty table has an empty page.
		return isRoot && n.isLeaf()
	}
	for i := range n.rows {
		if low != nil && !low.before(&n.rows[i]) {
			return false
		}
		low = &n.rows[i]
	}
	return high == nil || low.before(high)
}

// parse decodes a page and reports whether it is valid.
func (n *node) parse(page []byte) bool {
	var ok bool
	if n.layout, ok = readLayout(page); !ok {
		return false
	}
	n.rows = slices.Grow(n.rows[:0], n.cells)[:n.cells]
	bodies := 0
	for i := range n.rows {
		size := decode(n.body(i), &n.rows[i])
		if size == 0 {
			return false
		}
		bodies += size
	}
	return n.isFilledBy(bodies)
}
