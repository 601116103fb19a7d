//go:build !unix

package files

import (
	"io/fs"
	"os"
)

// takeIdentity cannot tell a file's owner or links here, so an older file is always overwritten.
func takeIdentity(*os.File, fs.FileInfo) bool { return false }
