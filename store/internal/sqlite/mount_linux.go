package sqlite

import "golang.org/x/sys/unix"

// isMountPoint reports whether a file is bind-mounted on its own. Kernels older
// than 5.8 do not provide this attribute.
func isMountPoint(path string) bool {
	var stat unix.Statx_t
	err := unix.Statx(unix.AT_FDCWD, path, 0, 0, &stat)
	return err == nil && stat.Attributes&unix.STATX_ATTR_MOUNT_ROOT != 0
}
