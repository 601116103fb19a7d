//go:build unix && !linux

package files

import "os"

// copyAttributes does nothing on these systems, where ACLs can be read only
// through the C library.
func copyAttributes(*os.File, string) bool { return true }
