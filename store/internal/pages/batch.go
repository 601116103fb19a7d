package pages

import "slices"

// A Batch holds rows in key order, together with their encoded cell bodies. The caller
// builds it before locking the file, so that encoding does not block other writers. The
// zero value is an empty batch.
type Batch struct {
	rows   []Row
	bodies []byte  // The bodies of all the rows, concatenated.
	ends   []int32 // The offset in bodies at which each row's body ends.

	// runs has one buffer for each depth of the tree. They are kept here so that
	// reusing a batch also reuses their memory.
	runs [maxDepth + 1]run
}

// Reset empties the batch and reserves space for capacity rows.
func (b *Batch) Reset(capacity int) {
	const typicalBodySize = 16
	b.rows = slices.Grow(b.rows[:0], capacity)
	b.bodies = slices.Grow(b.bodies[:0], capacity*typicalBodySize)
	b.ends = slices.Grow(b.ends[:0], capacity)
}

// Add appends a row and returns true. If the row's key is not greater than the previous
// key, Add does nothing and returns false.
func (b *Batch) Add(row *Row) bool {
	if last := len(b.rows) - 1; last >= 0 && !b.rows[last].before(row) {
		return false
	}
	b.rows = append(b.rows, *row)
	b.bodies = encode(b.bodies, row)
	b.ends = append(b.ends, int32(len(b.bodies)))
	return true
}

// bodiesOf returns the concatenated bodies of rows[from:to], which must not be empty.
func (b *Batch) bodiesOf(from, to int) []byte {
	if from == 0 {
		return b.bodies[:b.ends[to-1]]
	}
	return b.bodies[b.ends[from-1]:b.ends[to-1]]
}
