package store

import (
	"path/filepath"
	"testing"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store/internal/sqlite"
)

// A transfer that is declined loses no row, so only this can tell that it is made.
func TestOnlyAnEmptyTableTakesATransfer(t *testing.T) {
	ctx, side := t.Context(), solve.Range{From: 1, To: 100}
	s, err := Open(ctx, filepath.Join(t.TempDir(), "cache.db"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	for _, want := range []int64{100 * 100, 0} {
		var added int64
		err := s.fill(ctx, func(db *sqlite.DB) (err error) {
			added, err = transferFirst(ctx, db, side, side)
			return err
		})
		if added != want || err != nil {
			t.Errorf("got %d and %v, want %d", added, err, want)
		}
	}
}
