package sqlite

import (
	"context"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

const vfsWithoutLocks = "win32-none"

// lockShared takes no lock: here a new file takes its permissions from its folder, so a
// reader's side files do not keep the owner out.
func lockShared(context.Context, string, time.Duration) (*os.File, error) { return nil, nil }

// canWrite goes by the read-only attribute, which means nothing on a folder.
// Whatever else forbids a write shows when SQLite tries one.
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
