//go:build unix && !linux

package files

import "os"

// copyAttributes copies nothing: here, an ACL can be read only through the C library.
func copyAttributes(*os.File, string) bool { return true }
