//go:build !linux

package files

import (
	"io/fs"
	"os"
)

// passesFor cannot copy a file's ACL here, so an older file is always overwritten.
func passesFor(*os.File, string, fs.FileInfo) bool { return false }
