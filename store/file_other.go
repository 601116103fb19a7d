//go:build !unix

package store

import "os"

// canWrite goes by the read-only attribute, which means nothing on a folder.
// Whatever else forbids a write shows when SQLite tries one.
func canWrite(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || info.Mode()&0o200 != 0)
}
