package pages

import "encoding/binary"

// A Builder lays rows out as the pages of a table, from the leaves up. It holds one page for each level.
type Builder struct {
	PageSize int    // From 512 to 32768.
	Root     uint32 // The other pages follow it.
	// Write receives each finished page, which is then reused. The root comes last.
	Write func(number uint32, page []byte) error

	levels []*draft // The leaf first.
	pages  uint32   // Written, other than the root.
	cell   []byte
}

// A draft is a page that is being filled, from its end.
type draft struct {
	page                   []byte
	header, count, content int
}

// Add adds a row, whose key must be above the last one's.
func (b *Builder) Add(row *Row) error { return b.add(0, 0, row) }

// add adds a cell to a level. If the page there is full, its last row moves up a level, to part it
// from the next; so that the next is never left empty.
func (b *Builder) add(level int, child uint32, row *Row) error {
	if level == len(b.levels) {
		d := &draft{page: make([]byte, b.PageSize), header: leafHeader, content: b.PageSize}
		if level > 0 {
			d.header = interiorHeader
		}
		b.levels = append(b.levels, d)
	}
	d := b.levels[level]
	const largestCell = childBytes + 1 + longestRecord
	if d.header+2*(d.count+1)+largestCell > d.content {
		var last Row
		var lastChild uint32
		if level > 0 {
			lastChild, d.content = binary.BigEndian.Uint32(d.page[d.content:]), d.content+childBytes
		}
		d.content, d.count = d.content+decode(d.page[d.content:], &last), d.count-1
		b.pages++
		if err := b.write(d, b.Root+b.pages, lastChild); err != nil {
			return err
		}
		if err := b.add(level+1, b.Root+b.pages, &last); err != nil {
			return err
		}
	}

	b.cell = b.cell[:0]
	if level > 0 {
		b.cell = binary.BigEndian.AppendUint32(b.cell, child)
	}
	b.cell = encode(b.cell, row)
	d.content -= len(b.cell)
	copy(d.page[d.content:], b.cell)
	binary.BigEndian.PutUint16(d.page[d.header+2*d.count:], uint16(d.content))
	d.count++
	return nil
}

// write gives a draft its header, passes it on, and empties it.
func (b *Builder) write(d *draft, number, rightChild uint32) error {
	d.page[typeAt] = leafType
	if d.header == interiorHeader {
		d.page[typeAt] = interiorType
		binary.BigEndian.PutUint32(d.page[rightChildAt:], rightChild)
	}
	binary.BigEndian.PutUint16(d.page[cellCountAt:], uint16(d.count))
	binary.BigEndian.PutUint16(d.page[contentAt:], uint16(d.content))
	d.count, d.content = 0, len(d.page)
	return b.Write(number, d.page)
}

// Finish writes the pages that are left, each as the right child of the one above. With no rows it
// writes nothing.
func (b *Builder) Finish() error {
	var below uint32
	for level, d := range b.levels {
		number := b.Root
		if level < len(b.levels)-1 {
			b.pages++
			number += b.pages
		}
		if err := b.write(d, number, below); err != nil {
			return err
		}
		below = number
	}
	return nil
}
