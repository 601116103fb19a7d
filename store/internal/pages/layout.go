package pages

import "encoding/binary"

// The offsets of the fields in a page's header (1.6).
const (
	typeOffset       = 0
	firstFreeOffset  = 1
	cellCountOffset  = 3
	contentOffset    = 5
	fragmentsOffset  = 7
	rightChildOffset = 8 // Only on an interior page.
)

// The types of page, and the sizes of their parts.
const (
	leafType, interiorType     = 0x0a, 0x02
	leafHeader, interiorHeader = 8, 12

	offsetBytes = 2
	childBytes  = 4
)

// A layout is where the parts of a page stand, whatever its records hold.
type layout struct {
	page    []byte
	header  int // Its size.
	prefix  int // The bytes before the record's length, in each cell.
	cells   int
	content int // The offset at which the cells start.
}

func uint16At(page []byte, at int) int { return int(binary.BigEndian.Uint16(page[at:])) }

// readLayout reads the header of a page, and reports whether it keeps the format.
func readLayout(page []byte) (l layout, ok bool) {
	switch {
	case len(page) < interiorHeader:
		return l, false
	case page[typeOffset] == leafType:
		l = layout{page: page, header: leafHeader}
	case page[typeOffset] == interiorType:
		l = layout{page: page, header: interiorHeader, prefix: childBytes}
	default:
		return l, false
	}
	l.cells, l.content = uint16At(page, cellCountOffset), uint16At(page, contentOffset)
	if l.content == 0 {
		l.content = 1 << 16
	}
	return l, l.header+offsetBytes*l.cells <= l.content && l.content <= len(page)
}

func (l *layout) isLeaf() bool { return l.prefix == 0 }

// body returns the page from the record's length in a cell, or nil if the cell lies outside the content.
func (l *layout) body(cell int) []byte {
	at := uint16At(l.page, l.header+offsetBytes*cell)
	if at < l.content || at+l.prefix > len(l.page) {
		return nil
	}
	return l.page[at+l.prefix:]
}

// child returns the page before a cell that has a body, or the one after the last cell.
func (l *layout) child(cell int) uint32 {
	at := rightChildOffset
	if cell < l.cells {
		at = uint16At(l.page, l.header+offsetBytes*cell)
	}
	return binary.BigEndian.Uint32(l.page[at:])
}

// isFilledBy reports whether cells whose bodies have some bytes in all, with the free blocks and
// the fragments, fill the content exactly. So a wrong count of cells cannot hide a row.
func (l *layout) isFilledBy(bodies int) bool {
	used := bodies + l.prefix*l.cells + int(l.page[fragmentsOffset])
	// A free block starts with the offset of the next, which is higher, and its own size.
	const blockHeader = 4
	minOffset := l.content
	for at := uint16At(l.page, firstFreeOffset); at != 0; at = uint16At(l.page, at) {
		if at < minOffset || at+blockHeader > len(l.page) {
			return false
		}
		used += uint16At(l.page, at+2)
		minOffset = at + blockHeader
	}
	return l.content+used == len(l.page)
}

// maxDepth is the most levels that SQLite itself will follow.
const maxDepth = 20

// A height is the number of levels in a tree, or 0 until a leaf has been met.
type height int

// allows reports whether a page may stand at a depth. All leaves have the same one, so a link that
// skips a level cannot hide rows.
func (h *height) allows(depth int, isLeaf bool) bool {
	if *h == 0 && isLeaf {
		*h = height(depth + 1)
	}
	return *h == 0 || isLeaf == (depth+1 == int(*h))
}
