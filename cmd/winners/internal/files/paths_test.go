package files

import (
	"os"
	"slices"
	"testing"
)

func TestExpand(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.db", "b.db", "[1].csv", "1.csv"} {
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got := expand([]string{"*.db", "-", "[1].*", "none*"})
	if want := []string{"a.db", "b.db", "-", "[1].csv", "none*"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
