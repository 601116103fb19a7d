package sqlite

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// Closing any descriptor for a file releases all of the process's POSIX locks on it, so
// WritePages must never open the database itself.
func TestWritePagesKeepsTheDatabaseLocked(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	db := openTestDB(t, path)
	defer func() { _ = db.close() }()

	// For the same reason, this descriptor stays open until the end of the test.
	probe, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = probe.Close() }()
	isLocked := func() bool {
		// Unlike F_GETLK, F_OFD_GETLK also reports this process's own POSIX locks.
		lock := unix.Flock_t{Type: unix.F_WRLCK}
		if err := unix.FcntlFlock(probe.Fd(), unix.F_OFD_GETLK, &lock); err != nil {
			t.Fatal(err)
		}
		return lock.Type != unix.F_UNLCK
	}

	if !isLocked() {
		t.Fatal("an open database is not locked")
	}
	if err := db.WritePages(t.Context(), "t", testTable, func(*PageWriter) error { return nil }); err != nil {
		t.Fatal(err)
	}
	if !isLocked() {
		t.Error("WritePages released the lock on the database")
	}
}
