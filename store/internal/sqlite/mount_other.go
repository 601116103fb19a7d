//go:build !linux

package sqlite

// isMountPoint always returns false, because only Linux reports file mounts.
func isMountPoint(string) bool { return false }
