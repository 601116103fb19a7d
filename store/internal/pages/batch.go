package pages

import "slices"

// A Batch is some rows in key order, with the bodies of their cells. It is filled before the file is
// locked, so that other writers can use that time. The zero Batch is empty.
type Batch struct {
	rows   []Row
	bodies []byte  // One after another.
	ends   []int32 // Of each row's body.

	runs [maxDepth + 1]run // One for each depth. A batch that is used again keeps their memory too.
}

// Reset empties the batch, and makes room for some rows.
func (b *Batch) Reset(capacity int) {
	const typicalBodySize = 16
	b.rows = slices.Grow(b.rows[:0], capacity)
	b.bodies = slices.Grow(b.bodies[:0], capacity*typicalBodySize)
	b.ends = slices.Grow(b.ends[:0], capacity)
}

// Add adds a row, and reports whether it could: its key must be above the last one's.
func (b *Batch) Add(row *Row) bool {
	if last := len(b.rows) - 1; last >= 0 && !b.rows[last].before(row) {
		return false
	}
	b.rows = append(b.rows, *row)
	b.bodies = encode(b.bodies, row)
	b.ends = append(b.ends, int32(len(b.bodies)))
	return true
}

// bodiesOf returns the bodies of the rows from one index, up to but not including a higher one.
func (b *Batch) bodiesOf(from, to int) []byte {
	if from == 0 {
		return b.bodies[:b.ends[to-1]]
	}
	return b.bodies[b.ends[from-1]:b.ends[to-1]]
}
