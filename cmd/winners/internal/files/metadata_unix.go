//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

// copyMetadata copies the owner, mode and extended attributes of the file at
// path to temp. It reports whether temp can be renamed over that file, which
// requires that the metadata was copied and that the file has no other hard
// links.
func copyMetadata(temp *os.File, path string, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if !ok || stat.Nlink > 1 || temp.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		return false
	}
	_ = temp.Chmod(old.Mode().Perm()) // Some file systems do not support permissions.
	return copyAttributes(temp, path)
}
