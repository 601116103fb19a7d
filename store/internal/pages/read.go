package pages

import (
	"errors"
	"fmt"
	"slices"
)

// ErrDamaged is wrapped by the error for a page that breaks the format.
var ErrDamaged = errors.New("is unsound")

func damaged(number uint32) error { return fmt.Errorf("page %d %w", number, ErrDamaged) }

// A Tree is a table in some file.
type Tree struct {
	Root uint32
	// Page returns a page without its reserved bytes (1.3.4), or nil if the table can have no such page.
	// The result is not changed or kept past the walk.
	Page func(number uint32) ([]byte, error)
}

// A Box is the rows whose first two columns each lie within bounds, which are included.
type Box struct{ Min, Max [2]int64 }

// Has reports whether a row is in the box.
func (b *Box) Has(r *Row) bool {
	return b.Min[0] <= r[0] && r[0] <= b.Max[0] && b.Min[1] <= r[1] && r[1] <= b.Max[1]
}

// meets reports whether a key of the box may lie between two rows, of which nil is no bound.
func (b *Box) meets(low, high *Row) bool {
	least := Row{b.Min[0], b.Min[1]} // Of the box's keys that are not before low.
	switch {
	case low == nil || low[0] < b.Min[0]:
	case low[0] > b.Max[0], low[0] == b.Max[0] && low[1] >= b.Max[1]:
		return false
	case low[1] >= b.Max[1]:
		least[0] = low[0] + 1
	default:
		least = Row{low[0], max(low[1], b.Min[1])}
	}
	return high == nil || least.before(high)
}

// Walk visits the rows of a box in key order, and reads only the pages that may hold them. The row
// is reused.
//
// It checks the whole of a page before it visits any of its rows, and that their keys rise and lie
// between those that led to it. So no page is read twice without an error, and any bytes end the walk.
func (t Tree) Walk(box Box, visit func(*Row) error) error {
	w := walker{Tree: t, box: box, visit: visit}
	return w.walk(t.Root, 0, nil, nil)
}

type walker struct {
	Tree
	box    Box
	visit  func(*Row) error
	height height
	levels [maxDepth]node // Each is reused for the pages of its depth.
}

// A node is a page, decoded. An interior one has a child before each row, and one after the last.
type node struct {
	rows     []Row
	children []uint32
}

func (w *walker) walk(number uint32, depth int, low, high *Row) error {
	page, err := w.Page(number)
	if err != nil {
		return err
	}
	if depth == maxDepth {
		return damaged(number)
	}
	n := &w.levels[depth]
	if !n.parse(page) || !n.liesBetween(low, high, depth == 0) || !w.height.admits(depth, len(n.children) == 0) {
		return damaged(number)
	}
	for i := range len(n.rows) + 1 {
		next := high
		if i < len(n.rows) {
			next = &n.rows[i]
		}
		if len(n.children) > 0 && w.box.meets(low, next) {
			err = w.walk(n.children[i], depth+1, low, next)
		}
		if err == nil && i < len(n.rows) && w.box.Has(next) {
			err = w.visit(next)
		}
		if err != nil {
			return err
		}
		low = next
	}
	return nil
}

func (n *node) liesBetween(low, high *Row, isRoot bool) bool {
	if len(n.rows) == 0 { // Only an empty table has an empty page.
		return isRoot && len(n.children) == 0
	}
	for i := range n.rows {
		if low != nil && !low.before(&n.rows[i]) {
			return false
		}
		low = &n.rows[i]
	}
	return high == nil || low.before(high)
}

// parse decodes a page, and reports whether it keeps the format.
func (n *node) parse(page []byte) bool {
	l, ok := readLayout(page)
	if !ok {
		return false
	}
	n.rows, n.children = slices.Grow(n.rows[:0], l.cells)[:l.cells], n.children[:0]
	bodies := 0
	for i := range n.rows {
		size := decode(l.body(i), &n.rows[i])
		if size == 0 {
			return false
		}
		bodies += size
	}
	for i := 0; i <= l.cells && !l.isLeaf(); i++ {
		n.children = append(n.children, l.child(i))
	}
	return l.isFilledBy(bodies)
}
