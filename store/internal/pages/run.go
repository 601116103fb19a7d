package pages

import (
	"encoding/binary"
	"slices"
)

// maxCellSize is the maximum space that a row occupies in a page, including its offset.
const maxCellSize = offsetBytes + childBytes + 1 + maxRecordSize

// A run holds the contents of adjacent pages at the same level, together with the rows
// that separate them, as if they formed one long page.
type run struct {
	// data holds the cells, concatenated in key order. At an interior level, each cell
	// starts with its left child, and data ends with the rightmost child.
	data       []byte
	cells      int
	isInterior bool
	pages      []uint32 // The pages that the run was read from.
}

func (r *run) reset() { *r = run{data: r.data[:0], pages: r.pages[:0]} }

func (r *run) addChild(number uint32) { r.data = binary.BigEndian.AppendUint32(r.data, number) }

func (r *run) addBody(body []byte) { r.addBodies(body, 1) }

func (r *run) addBodies(bodies []byte, count int) {
	// Double the capacity. With the slower growth of append, a megabyte would be copied
	// about five times.
	if len(bodies) > cap(r.data)-len(r.data) {
		r.data = slices.Grow(r.data, len(r.data)+len(bodies))
	}
	r.data = append(r.data, bodies...)
	r.cells += count
}

// bodySize returns the size of the cell body at the start of data, which must already
// have been validated.
func bodySize(data []byte) int { return 1 + int(data[0]) }

// takeBody removes and returns the cell body at the start of the run.
func (r *run) takeBody() []byte {
	body := r.data[:bodySize(r.data)]
	r.data = r.data[len(body):]
	r.cells--
	return body
}

// size returns the space that the run would occupy in pages, excluding their headers.
func (r *run) size() int { return len(r.data) + offsetBytes*r.cells }

// pagesNeeded returns a number of pages that is certain to hold the run. It reserves
// space for one extra cell per page, because a page's share of the bytes may end in the
// middle of a cell.
func (r *run) pagesNeeded(pageSize int) int {
	capacity := pageSize - interiorHeader - maxCellSize
	return (r.size() + capacity - 1) / capacity
}

// fillPage moves cells from the start of the run into page. It takes the given number
// of bytes, rounded up to a whole cell, but no more than maxCells cells. An interior
// page also takes the child that follows those cells.
func (r *run) fillPage(page []byte, bytes, maxCells int) {
	pageType, header, prefix := byte(leafType), leafHeader, 0
	if r.isInterior {
		pageType, header, prefix = interiorType, interiorHeader, childBytes
	}
	cells, length := 0, 0
	for cells < maxCells && length+offsetBytes*cells < bytes {
		length += prefix + bodySize(r.data[length+prefix:])
		cells++
	}

	content := len(page) - length
	clear(page[:content])
	copy(page[content:], r.data)
	page[typeOffset] = pageType
	binary.BigEndian.PutUint16(page[cellCountOffset:], uint16(cells))
	binary.BigEndian.PutUint16(page[contentOffset:], uint16(content))
	copy(page[rightChildOffset:header], r.data[length:])
	at := content
	for i := range cells {
		binary.BigEndian.PutUint16(page[header+offsetBytes*i:], uint16(at))
		at += prefix + bodySize(page[at+prefix:])
	}
	r.data = r.data[length+prefix:]
	r.cells -= cells
}
