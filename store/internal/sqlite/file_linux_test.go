package sqlite

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestWritingIsForTheEffectiveUser(t *testing.T) {
	path := filepath.Join(t.TempDir(), "roots")
	if err := os.WriteFile(path, nil, 0o644); err != nil || !canWrite(path) {
		t.Fatalf("its owner cannot write it: %v", err)
	}
	if err := syscall.Seteuid(65534); err != nil {
		t.Skip("needs root")
	}
	defer func() { _ = syscall.Seteuid(0) }()
	if canWrite(path) {
		t.Error("the real user's rights were asked for")
	}
}
