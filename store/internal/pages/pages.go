// Package pages reads and writes the B-tree pages of a SQLite WITHOUT ROWID table that
// has four integer columns, the first two of which are its primary key. It can scan the
// table, look up keys and merge sorted rows into it. For any other WITHOUT ROWID table,
// it can check the layout of the pages. The package works only on byte slices, and does
// not use database connections.
//
// Section numbers refer to the file format documentation at
// https://sqlite.org/fileformat2.html. A WITHOUT ROWID table is stored as an index
// B-tree, so interior pages also contain rows. Each such row separates two children:
//
//	       +-----------+
//	       |   C   F   |
//	       +-/---|---\-+
//	+-------+ +-------+ +-------+
//	| A   B | | D   E | | G   H |
//	+-------+ +-------+ +-------+
//
// A page (section 1.6) stores its cells at the end, in any order, and their offsets at
// the start, in key order:
//
//	+--------+----------+----------+--------+--------+------------+--------+
//	| header | offset 1 | offset 2 | unused | cell 2 | free block | cell 1 |
//	+--------+----------+----------+--------+--------+------------+--------+
//
// On an interior page, a cell starts with the page number of its left child. This
// package calls the rest of the cell its body. The rightmost child has no cell; its
// page number is in the page header.
//
//	+------------+-----------------+-----------------+----------------+----------+
//	| left child | record's length | header's length | 4 serial types | 4 values |
//	+------------+-----------------+-----------------+----------------+----------+
//	             |<--------------------------- body --------------------------->|
//
// A record (section 2.1) of four integers takes at most 37 bytes, so every varint is
// one byte long and no cell needs an overflow page.
package pages

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// A Row holds the four columns of a row. The first two are the key. The last is [Null]
// if the column is NULL or is missing from the record.
type Row [4]int64

// Null represents a NULL or missing value.
const Null = math.MinInt64

// before reports whether r's key is less than other's.
func (r *Row) before(other *Row) bool {
	return r[0] < other[0] || r[0] == other[0] && r[1] < other[1]
}

const (
	recordHeader   = 5 // One byte for the header's length, and four serial types.
	maxRecordSize  = recordHeader + 4*8
	bodyBufferSize = 32 + 8 // Allows an 8-byte access to any value, whose offset is less than 32.
)

// widths maps a serial type (section 2.1) to the size of its value in bytes, or to -1
// if it is not an integer type. Types 8 and 9 are the constants 0 and 1.
var widths = [...]int{-1, 1, 2, 3, 4, 6, 8, -1, 0, 0}

// integer decodes the integer with the given serial type at the start of data, which
// must be at least 8 bytes long.
func integer(serial byte, data []byte) int64 {
	if serial >= 8 {
		return int64(serial - 8)
	}
	// The shift extends the sign.
	return int64(binary.BigEndian.Uint64(data)) >> ((64 - 8*widths[serial]) & 63)
}

// decode parses the cell body at the start of cell into row, and returns its size in
// bytes. It returns 0 if the body is not a valid Row.
func decode(cell []byte, row *Row) (size int) {
	// Widths are unpredictable, so each value is read as 8 bytes and shifted down,
	// which avoids a branch. That can read beyond the record, so a cell near the end of
	// its page is first copied to a padded buffer. The masks do not change any value;
	// they let the compiler omit bounds checks.
	var padded *[bodyBufferSize]byte
	if len(cell) >= len(padded) {
		padded = (*[len(padded)]byte)(cell)
	} else {
		padded = new([len(padded)]byte)
		copy(padded[:], cell)
	}
	header, values := int(padded[1]), len(row)
	if header == recordHeader-1 || padded[recordHeader] == 0 {
		values, row[len(row)-1] = values-1, Null
	}
	if header != recordHeader && header != recordHeader-1 {
		return 0
	}
	size = 1 + header
	for i := range values {
		serial := padded[2+i]
		if int(serial) >= len(widths) || widths[serial] < 0 {
			return 0
		}
		row[i] = integer(serial, padded[size&31:])
		size += widths[serial]
	}
	if int(padded[0]) != size-1 || size > len(cell) {
		return 0
	}
	return size
}

// shortestEncodings gives the smallest serial type and width for an integer other than
// 0 and 1. It is indexed by the number of bytes that the integer's magnitude fills
// completely.
var shortestEncodings = [8]struct{ serial, width byte }{{1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 6}, {5, 6}, {6, 8}, {6, 8}}

// encode appends the cell body for row to cells. Like SQLite, it uses the shortest
// encoding of each value.
func encode(cells []byte, row *Row) []byte {
	// Each value is written as 8 bytes to avoid a branch. The next value overwrites the
	// bytes that were not needed.
	start := len(cells)
	cells = slices.Grow(cells, bodyBufferSize)
	body := (*[bodyBufferSize]byte)(cells[start : start+bodyBufferSize])
	size := byte(1 + recordHeader)
	for i, value := range row {
		if uint64(value) <= 1 {
			body[2+i] = 8 + byte(value)
			continue
		}
		form := shortestEncodings[bits.Len64(uint64(value^value>>63))/8&7]
		body[2+i] = form.serial
		binary.BigEndian.PutUint64(body[size&31:], uint64(value)<<((64-8*form.width)&63))
		size += form.width
	}
	body[0] = size - 1
	body[1] = recordHeader
	return cells[:start+int(size)]
}
