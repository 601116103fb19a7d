package pages

import "errors"

// This file merges sorted rows into a tree, in one pass from the root to the leaves and
// back up.
//
// On the way down, each page divides the new rows among its children. Adjacent children
// that receive rows are read into a single run, together with the rows that separate
// them, and the new rows are merged into it. On the way up, each run is distributed
// evenly over its original pages and as many new pages as it needs. The rows that now
// separate those pages move up one level. For example, to merge c, f and g into pages
// that hold three rows each:
//
//	before   [A B] D [E H] J [K L]
//	the run  A B c D E f g H
//	after    [A B] c [D E] f [g H] J [K L]
//
// A merge never frees a page, so it does not need to update the file's free list. The
// root keeps its page number.

// maxRun is the maximum number of pages that are read into one run. Longer runs produce
// fuller pages but use more memory.
const maxRun = 64

// These errors mean that Merge cannot be used, but not necessarily that the tree is corrupt.
var (
	// ErrScattered means that the rows are so far apart that rewriting whole pages
	// would be slower than inserting the rows with SQL.
	ErrScattered = errors.New("the rows are scattered")
	// ErrShortRow means that a stored row has only three columns. Either it was written before
	// the fourth column was added, or a corrupt child pointer leads into another table.
	ErrShortRow = errors.New("a row lacks its last column")
)

// A File is the destination for the pages that [Tree.Merge] writes. If Merge returns an
// error, the caller must roll back all of the writes.
type File struct {
	PageSize int // At most 32768. Pages must not have reserved bytes.
	// Write replaces or adds a page. It must not retain the slice.
	Write func(number uint32, page []byte) error
	// NewPage allocates a page at the end of the file and returns its number.
	NewPage func() uint32
}

// Merge inserts or updates the rows of batch, and returns the number of rows that were
// added or changed. All other rows keep their exact encoding. Like [Tree.Walk], it
// validates every page that it reads.
func (t Tree) Merge(batch *Batch, file File) (changed int, _ error) {
	m := merger{reader: reader{Tree: t}, file: file, Batch: batch, page: make([]byte, file.PageSize)}
	top := &batch.runs[0]
	top.reset()
	if err := m.merge(top, t.Root, 0, nil, nil); err != nil {
		return 0, err
	}
	// top holds the contents of the root. While they do not fit in one page, move them
	// to new pages and add a level to the tree.
	for top.pagesNeeded(file.PageSize) > 1 {
		above := &run{isInterior: true}
		if err := m.writeRun(top, above); err != nil {
			return 0, err
		}
		top = above
	}
	top.pages = append(top.pages, t.Root)
	return m.changed, m.writeRun(top, new(run))
}

type merger struct {
	reader
	file File
	*Batch
	next int // The index of the first row of the batch that has not been added to a run.

	changed   int
	pagesRead int
	page      []byte // The buffer for the page that is being written.
}

// hasRowBefore reports whether the batch has a remaining row whose key is less than
// bound. A nil bound means no limit.
func (m *merger) hasRowBefore(bound *Row) bool {
	return m.next < len(m.rows) && (bound == nil || m.rows[m.next].before(bound))
}

// merge appends the contents of a page to a run, after merging in the new rows that
// belong in that page's subtree.
func (m *merger) merge(to *run, number uint32, depth int, low, high *Row) error {
	if m.isScattered() {
		return ErrScattered
	}
	m.pagesRead++
	n, err := m.readNode(number, depth, low, high)
	if err != nil {
		return err
	}
	for i := range n.rows {
		if n.rows[i][3] == Null && n.body(i)[1] != recordHeader {
			return ErrShortRow
		}
	}
	to.isInterior = !n.isLeaf()
	if to.isInterior {
		return m.mergeInterior(to, n, depth, low, high)
	}
	m.mergeLeaf(to, n, high)
	return nil
}

// isScattered reports whether inserting the rows with SQL would be faster. Rewriting a
// page costs about as much as inserting one row for every 256 bytes of the page. The
// first few pages are not counted, because later rows may be closer together.
func (m *merger) isScattered() bool {
	const exemptPages = 32
	return (m.pagesRead-exemptPages)*m.file.PageSize/256 > m.next
}

func (m *merger) mergeLeaf(to *run, n *node, high *Row) {
	// Invariant: the run contains every stored or new row that precedes both n.rows[i]
	// and m.rows[m.next].
	for i := range len(n.rows) + 1 {
		first, bound := m.next, n.after(i, high)
		for m.hasRowBefore(bound) {
			m.next++
		}
		if added := m.next - first; added > 0 {
			to.addBodies(m.bodiesOf(first, m.next), added)
			m.changed += added
		}
		if i < len(n.rows) {
			to.addBody(m.storedOrNewBody(n, i))
		}
	}
}

func (m *merger) mergeInterior(to *run, n *node, depth int, low, high *Row) error {
	below := &m.runs[depth+1]
	below.reset()
	// Invariant: every child before i has been added to one of the runs to and below,
	// along with the row that follows it. If below is not empty, it holds the most
	// recent children, and child i also receives new rows.
	for i := range len(n.rows) + 1 {
		child, bound := n.child(i), n.after(i, high)
		if m.hasRowBefore(bound) {
			below.pages = append(below.pages, child)
			if err := m.merge(below, child, depth+1, low, bound); err != nil {
				return err
			}
		} else {
			to.addChild(child)
		}
		if i == len(n.rows) {
			break
		}
		body := m.storedOrNewBody(n, i)
		low = bound
		if 0 < len(below.pages) && len(below.pages) < maxRun && m.hasRowBefore(n.after(i+1, high)) {
			below.addBody(body)
			continue
		}
		if err := m.writeRun(below, to); err != nil {
			return err
		}
		to.addBody(body)
	}
	return m.writeRun(below, to)
}

// storedOrNewBody returns the cell body of stored row i. If the next new row has the
// same key, it consumes that row, and returns its body instead if the two differ.
func (m *merger) storedOrNewBody(n *node, i int) []byte {
	stored := &n.rows[i]
	if m.next < len(m.rows) && !stored.before(&m.rows[m.next]) {
		same := m.next
		m.next++
		if m.rows[same] != *stored {
			m.changed++
			return m.bodiesOf(same, m.next)
		}
	}
	body := n.body(i)
	return body[:bodySize(body)]
}

// writeRun distributes a run evenly over its original pages and any new pages that it
// needs, and then empties it. It appends those pages, and the rows that separate them,
// to the run above.
func (m *merger) writeRun(r, above *run) error {
	if r.cells == 0 {
		return nil
	}
	for needed := r.pagesNeeded(m.file.PageSize); len(r.pages) < needed; {
		r.pages = append(r.pages, m.file.NewPage())
	}
	// Invariant: rest has at least one cell for each remaining page, and one to
	// separate each pair of them. Its share per page is within the limit that
	// pagesNeeded assumes, because every earlier page took at least its share unless
	// there were too few cells.
	rest := *r
	for i, number := range r.pages {
		pagesLeft := len(r.pages) - i
		rest.fillPage(m.page, (rest.size()+pagesLeft-1)/pagesLeft, rest.cells-2*(pagesLeft-1))
		if err := m.file.Write(number, m.page); err != nil {
			return err
		}
		above.addChild(number)
		if pagesLeft > 1 {
			above.addBody(rest.takeBody())
		}
	}
	r.reset()
	return nil
}
