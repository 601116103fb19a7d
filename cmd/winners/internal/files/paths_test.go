package files

import (
	"io/fs"
	"os"
	"slices"
	"testing"
)

func TestExpandGlobs(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.db", "b.db", "[1].csv", "1.csv", "É.CSV"} {
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got := expandGlobs([]string{"*.db", "-", "[1].*", "none*", "./é*.csv", "?.Csv"})
	if want := []string{"a.db", "b.db", "-", "[1].csv", "none*", "É.CSV", "1.csv", "É.CSV"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFileInSyncedDirectoryIsRegular(t *testing.T) {
	for mode, want := range map[fs.FileMode]bool{
		0o666: true, fs.ModeIrregular | 0o666: true,
		fs.ModeIrregular | fs.ModeDir: false, fs.ModeDevice | fs.ModeCharDevice: false, fs.ModeNamedPipe: false,
	} {
		if isRegular(mode) != want {
			t.Errorf("isRegular(%v) is not %t", mode, want)
		}
	}
}

func TestDirectoryPathDoesNotCreateFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, typed := range []string{"missing" + separator, "missing/", "missing" + separator + "."} {
		path, err := Resolve(typed)
		if err == nil {
			err = writeFile(t.Context(), typed, path, writes("new", nil))
		}
		if made, _ := os.ReadDir("."); err == nil || len(made) > 0 {
			t.Errorf("%s gives %v, and makes %v", typed, err, made)
		}
	}
}

func TestGlobExpandsTilde(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	want := home + separator + "a.csv"
	if err := os.WriteFile(want, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if got := expandGlobs([]string{"~" + separator + "*.csv"}); !slices.Equal(got, []string{want}) {
		t.Errorf("got %q", got)
	}
}
