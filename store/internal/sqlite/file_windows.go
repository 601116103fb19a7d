package sqlite

import (
	"context"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

const vfsWithoutLocks = "win32-none"

// lockShared does nothing on Windows. New files inherit the permissions of their
// directory, so -wal and -shm files created by a reader do not lock out the owner.
func lockShared(context.Context, string, time.Duration) (*os.File, error) { return nil, nil }

// canWrite checks only the read-only attribute, which has no effect on directories. Any
// other restriction is detected when SQLite tries to write.
func canWrite(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || info.Mode()&0o200 != 0)
}

// hasHardLinks reports whether a file has more than one hard link. Opening the
// file is safe on Windows, where a lock belongs to one handle.
func hasHardLinks(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	var info windows.ByHandleFileInformation
	err = windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info)
	return err == nil && info.NumberOfLinks > 1
}
