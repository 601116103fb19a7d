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

// minHashDigits is too many for a slip of the finger to select much.
const minHashDigits = 8

// A Selection chooses stored rows: those that meet every field that is set for their table. A
// table for which none is set is left out.
type Selection struct {
	// N and K select circles, as they do in [Store.JosephusRows].
	N, K solve.Range

	// Hash selects the arrays whose hash starts with these hexadecimal digits, of
	// which there must be at least 8. Length selects them by their number of scores.
	Hash   string
	Length solve.Range
}

// Check returns [solve.ErrInvalid] if a field is not valid, or if none is set: a Selection
// never means every row by default.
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

// checkOptional returns the error of the first range that is neither zero nor valid.
func checkOptional(ranges ...solve.Range) error {
	for _, r := range ranges {
		if err := r.Check(); err != nil && r != (solve.Range{}) {
			return err
		}
	}
	return nil
}

// everything is how this package selects both tables whole. Check keeps it from callers.
var everything Selection

// everyValue includes those that only damage could have made, so that it is noticed.
var everyValue = solve.Range{From: math.MinInt64, To: math.MaxInt64}

// covers reports whether a table is not left out.
func (sel Selection) covers(table Table) bool {
	hasCircles := sel.N != solve.Range{} || sel.K != solve.Range{}
	hasArrays := sel.Hash != "" || sel.Length != solve.Range{}
	if table == JosephusTable {
		return hasCircles || !hasArrays
	}
	return hasArrays || !hasCircles
}

// paddedHash returns the hash that has the selection's digits, and after them one other.
func (sel Selection) paddedHash(digit string) []byte {
	hash, _ := hex.DecodeString(sel.Hash + strings.Repeat(digit, 2*sha256.Size-len(sel.Hash))) // Check has passed.
	return hash
}

// Count returns the number of the selected rows.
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

// countTables returns Stats with only the numbers of the selected rows.
func countTables(ctx context.Context, db *sqlite.DB, sel Selection) (stats Stats, err error) {
	if stats.JosephusRows, err = countTable(ctx, db, josephusTable{}, sel); err == nil {
		stats.PredictRows, err = countTable(ctx, db, predictTable{}, sel)
	}
	return stats, err
}

func countTable[R any](ctx context.Context, db *sqlite.DB, t storage[R], sel Selection) (rows int64, _ error) {
	l, f := t.schema(), t.selected(sel)
	if !sel.covers(l.name) {
		return 0, nil
	}
	query := "SELECT count(*) FROM " + string(l.name)
	condition, args := f.where(l)
	if !f.all { // Without a condition, SQLite counts pages and not rows.
		query += " WHERE " + condition
	}
	err := db.Read(ctx, func(conn *sqlite.Conn) error {
		defer conn.NarrowPageCache(ctx)()
		return conn.GetContext(ctx, &rows, query, args...)
	})
	return rows, err
}
