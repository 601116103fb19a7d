//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

// takeIdentity gives a draft the owner of an older file that has no other name, if it can.
func takeIdentity(draft *os.File, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 1 && draft.Chown(int(stat.Uid), int(stat.Gid)) == nil
}
