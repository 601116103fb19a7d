package store

import (
	"fmt"

	"github.com/winners/winners/store/internal/sqlite"
)

// This file detects rows that were edited or corrupted. A query treats such a row as an
// ordinary miss.

// checksum returns the value of the answer_checksum column for a row's three integers.
// The modulus is prime, so flipping any one bit changes the checksum. It is less than
// 2^23, so SQLite stores the checksum in three bytes.
func checksum(a, b, c int64) int64 {
	const modulus = 8388593
	if uint64(a|b|c) < 1<<32 { // The sum cannot overflow, so one division is enough.
		return (a*5184443 + b*3474679 + c*6140887 + 1980281) % modulus
	}
	return (a%modulus*5184443 + b%modulus*3474679 + c%modulus*6140887 + 1980281) % modulus
}

// readChecksum reads the last column of a record and reports whether it equals
// checksum(a, b, c). It returns true if the record has no checksum column; see
// [tableSchema.storedColumns].
func readChecksum(from *sqlite.Record, a, b, c int64) bool {
	if from.IsAtEnd() {
		return true
	}
	stored, ok := from.Value().(int64)
	return ok && stored == checksum(a, b, c)
}

// checksumError returns an error wrapping [ErrChecksum] for an invalid row in the file at path.
func checksumError[R any](path string, t checker[R], row *R) error {
	question, _ := t.describe(row)
	return sqlite.NewFileError(path, fmt.Errorf("%s: %w", question, ErrChecksum), "")
}
