package sqlite

import (
	"os"

	"golang.org/x/sys/unix"
)

// startFlush asks the kernel to start writing a file to disk, without waiting for it to
// finish. This is only a hint, so errors are ignored.
func startFlush(path string) {
	if file, err := os.Open(path); err == nil {
		_ = unix.SyncFileRange(int(file.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE)
		_ = file.Close()
	}
}
