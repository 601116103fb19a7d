package pages

import (
	"bytes"
	"encoding/binary"
)

// This file checks the pages of a table whose rows SQLite itself will read. Its scan believes each
// page's count of cells, so one flipped bit there would hide rows, and leave the rest in order.

// A Span is the rows whose first column lies within bounds, which are included. Each is a blob, or from [Integer].
type Span struct{ Min, Max []byte }

// Integer returns the bound of a [Span] for a value. Such bounds sort as their values do.
func Integer(value int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(value)^1<<63) }

// Check checks the layout of every page that may hold rows of a span, whatever columns they have.
func (t Tree) Check(span Span) error {
	c := checker{Tree: t, span: span, seen: map[uint32]bool{}}
	return c.check(t.Root, 0)
}

type checker struct {
	Tree
	span   Span
	height height
	seen   map[uint32]bool // The interior pages. A second link to one could make the work grow without bound.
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
		var next []byte // The first column of the row after the child, if that is known.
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

// hasValidCells reports whether every cell lies within the page, and together they fill it.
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

// localSize returns the bytes that a record of some length takes in its cell. A long one keeps only its
// start there, and then the number of the page on which it goes on. The formulas are those of 1.6.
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

// varint reads a length or a serial type, and returns its size; or 0 if it is cut short, or above any that SQLite writes.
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

// firstColumn returns the first value in the body of a cell as the bound of a [Span], or nil if it is no integer or blob.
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
