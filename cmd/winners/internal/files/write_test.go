package files

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

func writes(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, writeErr := io.WriteString(w, text)
		return errors.Join(writeErr, err)
	}
}

func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(got) != content || len(entries) != 1 {
		t.Errorf("the file holds %q among %v; want only it, holding %q", got, entries, content)
	}
}

func TestWriteFileIsAllOrNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	if err := writeFile(t.Context(), "out", path, writes("old", nil)); err != nil {
		t.Fatal(err)
	}
	failure := errors.New("half way")
	if err := writeFile(t.Context(), "out", path, writes("new", failure)); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")

	ctx, cancel := context.WithCancel(t.Context())
	if err := writeFile(ctx, "out", path, func(io.Writer) error { cancel(); return nil }); err == nil {
		t.Error("an interrupted write succeeded")
	}
	wantOnly(t, path, "old")
}

func TestReplacingAFileKeepsItsModeAndItsLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs POSIX modes and links")
	}
	path, link := filepath.Join(t.TempDir(), "out.csv"), filepath.Join(t.TempDir(), "link.csv")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Symlink(path, link), writeFile(t.Context(), "out", link, writes("new", nil))); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, "new")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestFileIsReplacedByRenameUnlessHardLinked(t *testing.T) {
	for _, isLinked := range []bool{false, true} {
		path := filepath.Join(t.TempDir(), "out.csv")
		err := os.WriteFile(path, []byte("older"), 0o600)
		if isLinked {
			err = errors.Join(err, os.Link(path, filepath.Join(t.TempDir(), "link.csv")))
		}
		before, _ := os.Stat(path)
		os.SameFile(before, before) // On Windows, this fixes which file it stands for.
		if err := errors.Join(err, writeFile(t.Context(), "out", path, writes("new", nil))); err != nil {
			t.Fatal(err)
		}
		wantOnly(t, path, "new")
		if after, _ := os.Stat(path); os.SameFile(before, after) != isLinked {
			t.Errorf("with a link %t, but the same file %t", isLinked, !isLinked)
		}
	}
}

func TestACopyWaitsForAnotherWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	other, err := lockedfile.Create(path)
	if err := errors.Join(err, os.Link(path, filepath.Join(t.TempDir(), "link.csv"))); err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- writeFile(t.Context(), "out", path, writes("new", nil)) }()
	select {
	case err := <-done:
		t.Fatalf("it did not wait: %v", err)
	case <-time.After(100 * time.Millisecond):
	}
	_, err = other.WriteString("the other's results")
	if err := errors.Join(err, other.Close()); err != nil {
		t.Fatal(err)
	}
	select {
	case err := <-done:
		if err != nil {
			t.Fatal(err)
		}
	case <-time.After(time.Minute):
		t.Fatal("the copy did not finish after the other writer released its lock")
	}
	wantOnly(t, path, "new")
}
