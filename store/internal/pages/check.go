package pages

import (
	"bytes"
	"encoding/binary"
)

// This file checks the pages of a table that will be read with SQL. SQLite trusts the
// cell count of each page, so a single flipped bit in that count could hide rows while
// the remaining rows still appear to be in order.

// A Span selects the rows whose first column is between Min and Max, inclusive. Each
// bound is either a blob or a result of [Integer].
type Span struct{ Min, Max []byte }

// Integer encodes value as a bound of a [Span]. The encoding preserves order.
func Integer(value int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(value)^1<<63) }

// Check validates the layout of every page that may contain rows in span. The table can
// have any columns.
func (t Tree) Check(span Span) error {
	c := checker{Tree: t, span: span, seen: map[uint32]bool{}}
	return c.check(t.Root, 0)
}

type checker struct {
	Tree
	span   Span
	height height
	// seen holds the interior pages that have been visited. If a corrupt tree had
	// several pointers to one of them, the check could otherwise take unbounded time.
	seen map[uint32]bool
}

func (c *checker) check(number uint32, depth int) error {
	page, err := c.load(number)
	if err != nil {
		return err
	}
	l, ok := readLayout(page)
	isValid := ok && l.hasValidCells() && (l.cells > 0 || depth == 0)
	if !isValid || depth == maxDepth || c.seen[number] || !c.height.allows(depth, l.isLeaf()) {
		return corruptPageError(number)
	}
	if l.isLeaf() {
		return nil
	}
	c.seen[number] = true
	for i := range l.cells + 1 {
		var next []byte // The first column of the row that follows child i, if known.
		if i < l.cells {
			next = firstColumn(l.body(i))
		}
		if next != nil && bytes.Compare(next, c.span.Min) < 0 {
			continue
		}
		if err := c.check(l.child(i), depth+1); err != nil {
			return err
		}
		if next != nil && bytes.Compare(next, c.span.Max) > 0 {
			break
		}
	}
	return nil
}

// hasValidCells reports whether every cell is within the page, and whether the cells
// and the free space add up to the size of the content area.
func (l *layout) hasValidCells() bool {
	bodies := 0
	for i := range l.cells {
		body := l.body(i)
		length, lengthBytes := varint(body)
		size := lengthBytes + localSize(length, len(l.page))
		if lengthBytes == 0 || size > len(body) {
			return false
		}
		bodies += size
	}
	return l.isFilledBy(bodies)
}

// localSize returns the number of bytes that a record of the given length occupies in
// its cell. For a long record, the cell contains only a prefix, followed by the number
// of the first overflow page. The formulas are from section 1.6.
func localSize(length, pageSize int) int {
	maxLocal, minLocal := (pageSize-12)*64/255-23, (pageSize-12)*32/255-23
	if length <= maxLocal {
		return length
	}
	if start := minLocal + (length-minLocal)%(pageSize-childBytes); start <= maxLocal {
		return start + childBytes
	}
	return minLocal + childBytes
}

// varint decodes a length or a serial type, and returns its value and its size in
// bytes. The size is 0 if the varint is truncated or is longer than any that SQLite
// writes for these fields.
func varint(data []byte) (value, size int) {
	const maxBytes = 5
	for i, b := range data[:min(len(data), maxBytes)] {
		value = value<<7 | int(b&0x7f)
		if b < 0x80 {
			return value, i + 1
		}
	}
	return 0, 0
}

// firstColumn returns the first value in a cell body, encoded as a bound of a [Span].
// It returns nil if the value is not an integer or a blob.
func firstColumn(body []byte) []byte {
	const firstBlobType = 12
	_, lengthBytes := varint(body)
	record := body[lengthBytes:]
	header, headerBytes := varint(record)
	serial, _ := varint(record[headerBytes:])
	if header > len(record) {
		return nil
	}
	values := record[header:]
	switch blobBytes := (serial - firstBlobType) / 2; {
	case serial < len(widths) && widths[serial] >= 0:
		var padded [8]byte
		copy(padded[:], values)
		return Integer(integer(byte(serial), padded[:]))
	case serial >= firstBlobType && serial%2 == 0 && blobBytes <= len(values):
		return values[:blobBytes]
	}
	return nil
}
