package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestTempFileThatWillBeCopiedIsPrivate(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	folder := t.TempDir()
	path := filepath.Join(folder, "out.csv")
	err := errors.Join(os.WriteFile(path, nil, 0o600), os.Link(path, filepath.Join(t.TempDir(), "link.csv")))
	err = errors.Join(err, writeFile(t.Context(), "out", path, func(io.Writer) error {
		temps, _ := filepath.Glob(filepath.Join(folder, ".winners-*"))
		info, err := os.Stat(temps[0])
		if err == nil && info.Mode().Perm() != 0o600 {
			t.Errorf("the draft has the mode %v", info.Mode())
		}
		return err
	}))
	if err != nil {
		t.Fatal(err)
	}
}

func TestACopyThatFailsLeavesTheOldFile(t *testing.T) {
	path, temp := filepath.Join(t.TempDir(), "out.csv"), filepath.Join(t.TempDir(), "draft")
	var usual syscall.Rlimit
	err := errors.Join(os.WriteFile(path, []byte("old"), 0o600), os.WriteFile(temp, make([]byte, 2<<20), 0o600),
		syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	if err := errors.Join(err, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max})); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual) }()
	if err := overwrite(t.Context(), path, temp); !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")
}
