// Package pages reads the B-tree of a WITHOUT ROWID table of four integers, whose first two are its
// key, and merges sorted rows into it. Of any other such table, it can check the layout. Bytes go in
// and come out; it knows nothing of connections.
//
// Section numbers are those of the file format, at sqlite.org/fileformat2.html. Such a table is an
// index B-tree, so interior pages hold rows too. Each parts the rows of two children:
//
//	       +-----------+
//	       |   C   F   |
//	       +-/---|---\-+
//	+-------+ +-------+ +-------+
//	| A   B | | D   E | | G   H |
//	+-------+ +-------+ +-------+
//
// A page (1.6) has its cells at its end, in any order, and their offsets at its start, in key order:
//
//	+--------+----------+----------+--------+--------+------------+--------+
//	| header | offset 1 | offset 2 | unused | cell 2 | free block | cell 1 |
//	+--------+----------+----------+--------+--------+------------+--------+
//
// A cell is its left child's page number, if the page is an interior one, and then a body. The last
// child has no cell, and stands in the header.
//
//	+------------+-----------------+-----------------+----------------+----------+
//	| left child | record's length | header's length | 4 serial types | 4 values |
//	+------------+-----------------+-----------------+----------------+----------+
//	             |<--------------------------- body --------------------------->|
//
// A record (2.1) has at most 37 bytes here, so each varint is one byte, and no cell overflows its page.
package pages

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// A Row is two columns of key, and two more. The last is Null if it is NULL, or the record lacks it.
type Row [4]int64

// Null stands for no value.
const Null = math.MinInt64

// before reports whether r's key is less than other's.
func (r *Row) before(other *Row) bool {
	return r[0] < other[0] || r[0] == other[0] && r[1] < other[1]
}

const (
	recordHeader   = 5 // Its own length, and four serial types.
	maxRecordSize  = recordHeader + 4*8
	bodyBufferSize = 32 + 8 // For 8 bytes at the start of any value, which is below 32.
)

// widths has the bytes of each serial type (2.1) that is an integer, and otherwise -1. Types 8 and
// 9 are the constants 0 and 1.
var widths = [...]int{-1, 1, 2, 3, 4, 6, 8, -1, 0, 0}

// integer returns the value of an integer's serial type, given at least 8 bytes from its start.
func integer(serial byte, data []byte) int64 {
	if serial >= 8 {
		return int64(serial - 8)
	}
	return int64(binary.BigEndian.Uint64(data)) >> ((64 - 8*widths[serial]) & 63) // Two's complement.
}

// decode reads the length and record that start cell, and returns their size; or 0 if they are not
// those of a Row.
func decode(cell []byte, row *Row) (size int) {
	// Widths are unpredictable, so each value is read as 8 bytes and shifted down, with no branch.
	// That may read past the record, and so a cell near the end of its page is padded first.
	// The masks change no value. They show the compiler that it need check no bounds.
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

// shortestEncodings has the serial type of an integer other than 0 and 1, and its width, by the whole bytes that its
// magnitude fills.
var shortestEncodings = [8]struct{ serial, width byte }{{1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 6}, {5, 6}, {6, 8}, {6, 8}}

// encode appends the body of a row's cell, with each value in its fewest bytes as SQLite has it.
func encode(cells []byte, row *Row) []byte {
	// As in decode, each value is written as 8 bytes, and the next one overwrites those that it does not need.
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
