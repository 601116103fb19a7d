package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store/internal/sqlite"
)

// minHashDigits is long enough that a mistyped prefix is unlikely to select many rows.
const minHashDigits = 8

// A Selection specifies a subset of the stored rows. N and K apply to circles, and Hash and
// Length apply to arrays. A row is selected if it matches every nonzero field that applies to
// it. If both fields for a table are zero, no rows of that table are selected.
type Selection struct {
	// N and K select circles by their number of players (N) and by how many players are
	// counted for each elimination (K).
	N, K solve.Range

	// Hash selects the arrays whose hash starts with the given hexadecimal digits. If
	// it is not empty, it must have between 8 and 64 digits.
	Hash string

	// Length selects arrays by their number of scores.
	Length solve.Range
}

// Check returns an error wrapping [solve.ErrInvalid] if any field is invalid or if all
// fields are zero. The zero Selection is rejected so that it can never select every row
// by accident.
func (sel Selection) Check() (err error) {
	if sel == (Selection{}) {
		return fmt.Errorf("%w: the Selection is empty", solve.ErrInvalid)
	}
	err = checkOptional(sel.N, sel.K, sel.Length)
	isHex := strings.Trim(sel.Hash, "0123456789abcdefABCDEF") == ""
	hasLength := minHashDigits <= len(sel.Hash) && len(sel.Hash) <= 2*sha256.Size
	if sel.Hash != "" && (!isHex || !hasLength) {
		err = errors.Join(err, fmt.Errorf("%w: the hash %q must be %d to %d hexadecimal digits",
			solve.ErrInvalid, sel.Hash, minHashDigits, 2*sha256.Size))
	}
	return err
}

// checkRanges returns the error for n if it is invalid, and otherwise the error for k.
func checkRanges(n, k solve.Range) error {
	if err := n.Check(); err != nil {
		return err
	}
	return k.Check()
}

// checkOptional returns the error of the first range that is neither zero nor valid.
func checkOptional(ranges ...solve.Range) error {
	for _, r := range ranges {
		if err := r.Check(); err != nil && r != (solve.Range{}) {
			return err
		}
	}
	return nil
}

// selectAll is the zero Selection, which this package uses internally to select all
// rows of both tables. [Selection.Check] prevents callers from doing the same.
var selectAll Selection

// fullRange matches every int64. It includes values that are invalid for a row, so that
// a scan detects corrupt rows instead of skipping them.
var fullRange = solve.Range{From: math.MinInt64, To: math.MaxInt64}

// includesTable reports whether sel can select any rows of table.
func (sel Selection) includesTable(table Table) bool {
	hasCircles := sel.N != solve.Range{} || sel.K != solve.Range{}
	hasArrays := sel.Hash != "" || sel.Length != solve.Range{}
	if table == JosephusTable {
		return hasCircles || !hasArrays
	}
	return hasArrays || !hasCircles
}

// paddedHash returns sel.Hash padded on the right with digit to the full length of a
// hash, and decoded to bytes.
func (sel Selection) paddedHash(digit string) []byte {
	// Check has already validated the digits.
	hash, _ := hex.DecodeString(sel.Hash + strings.Repeat(digit, 2*sha256.Size-len(sel.Hash)))
	return hash
}

// Count returns the number of stored rows that sel selects.
func (s *Store) Count(ctx context.Context, sel Selection) (rows int64, err error) {
	if err := sel.Check(); err != nil {
		return 0, err
	}
	return s.count(ctx, sel)
}

func (s *Store) count(ctx context.Context, sel Selection) (rows int64, err error) {
	err = s.cache.Use(ctx, func(db *sqlite.DB) error {
		stats, err := countTables(ctx, db, sel)
		rows = stats.JosephusRows + stats.PredictRows
		return err
	})
	return rows, err
}

// countTables counts the selected rows of both tables. It sets only the row counts in
// the result.
func countTables(ctx context.Context, db *sqlite.DB, sel Selection) (stats Stats, err error) {
	if stats.JosephusRows, err = countTable(ctx, db, josephusTable{}, sel); err == nil {
		stats.PredictRows, err = countTable(ctx, db, predictTable{}, sel)
	}
	return stats, err
}

func countTable[R any](ctx context.Context, db *sqlite.DB, t storage[R], sel Selection) (rows int64, _ error) {
	ts, f := t.schema(), t.selected(sel)
	if !sel.includesTable(ts.name) {
		return 0, nil
	}
	query := "SELECT count(*) FROM " + string(ts.name)
	condition, args := f.where(ts)
	if !f.all { // Without a WHERE clause, SQLite counts a page at a time, which is faster.
		query += " WHERE " + condition
	}
	err := db.Read(ctx, func(conn *sqlite.Conn) error {
		defer conn.UseSmallPageCache(ctx)()
		return conn.GetContext(ctx, &rows, query, args...)
	})
	return rows, err
}
