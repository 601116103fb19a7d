package pages

import "encoding/binary"

// Offsets of the fields in a page header (section 1.6).
const (
	typeOffset       = 0
	firstFreeOffset  = 1
	cellCountOffset  = 3
	contentOffset    = 5
	fragmentsOffset  = 7
	rightChildOffset = 8 // Only on an interior page.
)

// Page types, and the sizes in bytes of the parts of a page.
const (
	leafType, interiorType     = 0x0a, 0x02
	leafHeader, interiorHeader = 8, 12

	offsetBytes = 2
	childBytes  = 4
)

// A layout describes the structure of a page, independently of what its records contain.
type layout struct {
	page    []byte
	header  int // The size of the page header.
	prefix  int // The number of bytes that precede the body in each cell.
	cells   int
	content int // The offset at which the cells start.
}

func uint16At(page []byte, at int) int { return int(binary.BigEndian.Uint16(page[at:])) }

// readLayout parses the header of a page and reports whether it is valid.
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

// body returns the bytes from the start of a cell's body to the end of the page, or nil
// if the cell is outside the content area.
func (l *layout) body(cell int) []byte {
	at := uint16At(l.page, l.header+offsetBytes*cell)
	if at < l.content || at+l.prefix > len(l.page) {
		return nil
	}
	return l.page[at+l.prefix:]
}

// child returns the page number of a cell's left child, or of the rightmost child if
// cell is l.cells. The cell's offset must already have been validated by body.
func (l *layout) child(cell int) uint32 {
	at := rightChildOffset
	if cell < l.cells {
		at = uint16At(l.page, l.header+offsetBytes*cell)
	}
	return binary.BigEndian.Uint32(l.page[at:])
}

// isFilledBy reports whether the cells, free blocks and fragments fill the content area
// exactly, given the total size of the cell bodies. This detects an incorrect cell
// count, which could otherwise hide rows.
func (l *layout) isFilledBy(bodies int) bool {
	used := bodies + l.prefix*l.cells + int(l.page[fragmentsOffset])
	// A free block starts with the offset of the next free block, which must be higher,
	// followed by its own size.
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

// maxDepth is the maximum depth of a B-tree that SQLite accepts.
const maxDepth = 20

// A height is the number of levels in a tree, or 0 if no leaf has been read yet.
type height int

// allows reports whether a leaf or interior page is valid at the given depth. The first
// leaf sets the height, and all other leaves must be at the same depth. This detects a
// child pointer that skips a level, which could otherwise hide rows.
func (h *height) allows(depth int, isLeaf bool) bool {
	if *h == 0 && isLeaf {
		*h = height(depth + 1)
	}
	return *h == 0 || isLeaf == (depth+1 == int(*h))
}
