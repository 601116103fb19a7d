package store_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/winners/winners/store"
)

func TestDefaultPath(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	for variable, want := range map[string]string{
		"":          filepath.Join(must(os.UserCacheDir()), "winners", "winners.db"),
		"data/a.db": "data/a.db",
		"~/a.db":    must(os.UserHomeDir()) + "/a.db",
		"~a.db":     "~a.db",
	} {
		t.Setenv("WINNERS_DB", variable)
		if got, err := store.DefaultPath(); got != want || err != nil {
			t.Errorf("with WINNERS_DB=%q: got %q, %v; want %q", variable, got, err, want)
		}
	}
}
