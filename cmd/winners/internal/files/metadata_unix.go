//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

// copyMetadata gives a draft the owner, mode and attributes of the older file at path. It
// reports whether a rename can serve: the copy is whole, and the file has no other name.
func copyMetadata(temp *os.File, path string, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if !ok || stat.Nlink > 1 || temp.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		return false
	}
	_ = temp.Chmod(old.Mode().Perm()) // Not every file system has permissions.
	return copyAttributes(temp, path)
}
