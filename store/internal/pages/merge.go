package pages

import "errors"

// This file merges sorted rows into a tree, from the root down and back up.
//
// On the way down, each page splits the rows among its children. Neighbouring children that get rows
// are read as one run, with the rows that part them, and the new rows are merged in. On the way up, each
// run is spread evenly over its own pages and as many new ones as it needs. The rows that then part those
// pages go up a level. To merge c, f and g into pages that hold three rows:
//
//	before   [A B] D [E H] J [K L]
//	the run  A B c D E f g H
//	after    [A B] c [D E] f [g H] J [K L]
//
// No page is ever freed, so the file's free list is never touched; and the root keeps its number.

// maxRun is the most pages of a run. The longer a run, the fuller its pages, and the more memory it takes.
const maxRun = 64

// The errors of a merge that has met nothing wrong.
var (
	// ErrScattered means that the rows are too far apart to repay reading and writing whole pages.
	ErrScattered = errors.New("the rows are scattered")
	// ErrShortRow means that a stored row has three columns. Either it is older than the fourth, or a
	// damaged link has led into another table.
	ErrShortRow = errors.New("a row lacks its last column")
)

// A File is where a tree's pages are written. After an error, what was written must be undone.
type File struct {
	PageSize int // Up to 32768, with no reserved bytes.
	// Write replaces a page, or adds one. The slice is then reused.
	Write func(number uint32, page []byte) error
	// NewPage returns the number of a page that is past the end of the file.
	NewPage func() uint32
}

// Merge stores a batch, and returns how many of its rows were new or differed. Every other row keeps
// its bytes. It checks each page that it reads as [Tree.Walk] does.
func (t Tree) Merge(batch *Batch, file File) (changed int, _ error) {
	m := merger{reader: reader{Tree: t}, file: file, Batch: batch, page: make([]byte, file.PageSize)}
	top := &batch.runs[0]
	top.reset()
	if err := m.merge(top, t.Root, 0, nil, nil); err != nil {
		return 0, err
	}
	// top holds what belongs in the root. While that is too much, it moves to new pages, a level down.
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
	next int // The index of its first row that is in no run yet.

	changed   int
	pagesRead int
	page      []byte // The one that is being written.
}

// hasRowBefore reports whether a row is left whose key is below a bound, of which nil is none.
func (m *merger) hasRowBefore(bound *Row) bool {
	return m.next < len(m.rows) && (bound == nil || m.rows[m.next].before(bound))
}

// merge adds to a run what a page holds, and the new rows that belong under it.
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

// isScattered reports whether SQL would be quicker. To rewrite a page costs about as much as to insert a
// row for each 256 of its bytes. The first few pages are free, since the rows may yet come closer.
func (m *merger) isScattered() bool {
	const exemptPages = 32
	return (m.pagesRead-exemptPages)*m.file.PageSize/256 > m.next
}

func (m *merger) mergeLeaf(to *run, n *node, high *Row) {
	// The run has every row, stored or new, that comes before both n.rows[i] and m.rows[m.next].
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
	// Each child before i, and the row after it, is in to or else in below. If below has any, they are the
	// last ones, and child i gets rows too.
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

// storedOrNewBody returns the body of a stored row's cell, or that of the next new row if it has the same key.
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

// writeRun writes a run evenly over its pages and any new ones that it needs, and empties it. It adds those
// pages, and the rows that part them, to the run above.
func (m *merger) writeRun(r, above *run) error {
	if r.cells == 0 {
		return nil
	}
	for needed := r.pagesNeeded(m.file.PageSize); len(r.pages) < needed; {
		r.pages = append(r.pages, m.file.NewPage())
	}
	// rest has a cell for each page that is left, and one between each two. Its share for each is at most
	// what pagesNeeded allows, since no page so far has taken less than its share unless cells ran short.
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
