//go:build !unix

package sqlite

import (
	"context"
	"os"
	"time"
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
