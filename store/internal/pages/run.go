package pages

import (
	"encoding/binary"
	"slices"
)

// maxCellSize is the most that a row takes of a page, with its offset.
const maxCellSize = offsetBytes + childBytes + 1 + maxRecordSize

// A run is what some neighbouring pages of one level hold, with the rows that part them, as if they were one
// long page.
type run struct {
	// data has the cells, in key order and with nothing between. On an interior level each starts with its
	// left child, and the last child ends it.
	data       []byte
	cells      int
	isInterior bool
	pages      []uint32 // Those that it was read from.
}

func (r *run) reset() { *r = run{data: r.data[:0], pages: r.pages[:0]} }

func (r *run) addChild(number uint32) { r.data = binary.BigEndian.AppendUint32(r.data, number) }

func (r *run) addBody(body []byte) { r.addBodies(body, 1) }

func (r *run) addBodies(bodies []byte, count int) {
	if len(bodies) > cap(r.data)-len(r.data) { // Left to append, a megabyte would be copied five times over.
		r.data = slices.Grow(r.data, len(r.data)+len(bodies))
	}
	r.data = append(r.data, bodies...)
	r.cells += count
}

// bodySize returns the size of the checked body that starts data.
func bodySize(data []byte) int { return 1 + int(data[0]) }

// takeBody removes the body that starts the run, and returns it.
func (r *run) takeBody() []byte {
	body := r.data[:bodySize(r.data)]
	r.data = r.data[len(body):]
	r.cells--
	return body
}

// size returns the bytes that the run would take in pages, their headers aside.
func (r *run) size() int { return len(r.data) + offsetBytes*r.cells }

// pagesNeeded returns how many pages surely hold the run. Each keeps room for one more cell than its
// share, since a share may end inside a cell.
func (r *run) pagesNeeded(pageSize int) int {
	capacity := pageSize - interiorHeader - maxCellSize
	return (r.size() + capacity - 1) / capacity
}

// fillPage makes a page of the cells that start the run, and removes them. It takes some bytes, up to the
// end of a cell, but no more than some cells. An interior page also takes the child after them.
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
