package store

import (
	"fmt"

	"github.com/winners/winners/store/internal/sqlite"
)

// This file tells a sound row from one that was edited or damaged. A stored row that is not sound
// is a miss like any other.

// checksumsSince is the first schema version that has them. For an older file, see older.go.
const checksumsSince = 2

// checksum returns the answer_checksum of a row's three integers. The modulus is a prime, so a
// change of one bit always changes it; and under 2^23, so it takes three bytes.
func checksum(a, b, c int64) int64 {
	const modulus = 8388593
	if uint64(a|b|c) < 1<<32 { // Nothing can overflow, so one division gives the same.
		return (a*5184443 + b*3474679 + c*6140887 + 1980281) % modulus
	}
	return (a%modulus*5184443 + b%modulus*3474679 + c%modulus*6140887 + 1980281) % modulus
}

// readChecksum reads a record's last column, and reports whether it holds for three integers.
func readChecksum(from *sqlite.Record, a, b, c int64) bool {
	if from.IsAtEnd() { // The file is older, and has no checksums.
		return true
	}
	stored, ok := from.Value().(int64)
	return ok && stored == checksum(a, b, c)
}

// stored returns the columns that a connection's file has, each by its table's name.
func (l *tableSchema) stored(conn *sqlite.Conn) string {
	columns := l.columns
	if conn.Version() < checksumsSince {
		columns = columns[:len(columns)-1]
	}
	return prefixed(string(l.name)+".", columns)
}

// errUnsound returns the fault of a row that is not sound.
func errUnsound[R any](path string, t checker[R], row *R) error {
	question, _ := t.describe(row)
	return sqlite.Fault(path, fmt.Errorf("%s: %w", question, ErrChecksum), "")
}
