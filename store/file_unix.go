//go:build unix

package store

import "golang.org/x/sys/unix"

func canWrite(path string) bool {
	return unix.Access(path, unix.W_OK) == nil
}
