package store

import (
	"fmt"

	"github.com/winners/winners/store/internal/sqlite"
)

// This file tells a sound row from one that was edited or damaged. A stored row that is not sound
// is a miss like any other.

// checksum returns the answer_checksum of a row's three integers. The modulus is a prime, so a
// change of one bit always changes it; and under 2^23, so it takes three bytes.
func checksum(a, b, c int64) int64 {
	const modulus = 8388593
	if uint64(a|b|c) < 1<<32 { // Nothing can overflow, so one division gives the same.
		return (a*5184443 + b*3474679 + c*6140887 + 1980281) % modulus
	}
	return (a%modulus*5184443 + b%modulus*3474679 + c%modulus*6140887 + 1980281) % modulus
}

// readChecksum reads a record's last column, and reports whether it is the checksum
// of three integers. A record without that column passes; see storedColumns.
func readChecksum(from *sqlite.Record, a, b, c int64) bool {
	if from.IsAtEnd() {
		return true
	}
	stored, ok := from.Value().(int64)
	return ok && stored == checksum(a, b, c)
}

// checksumError returns the fault of a row that is not sound.
func checksumError[R any](path string, t checker[R], row *R) error {
	question, _ := t.describe(row)
	return sqlite.NewFileError(path, fmt.Errorf("%s: %w", question, ErrChecksum), "")
}
