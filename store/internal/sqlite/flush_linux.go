package sqlite

import (
	"os"

	"golang.org/x/sys/unix"
)

// startFlush asks the system to start writing a file to the disk, and does not wait for that. It is only
// a hint, so no failure matters.
func startFlush(path string) {
	if file, err := os.Open(path); err == nil {
		_ = unix.SyncFileRange(int(file.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE)
		_ = file.Close()
	}
}
