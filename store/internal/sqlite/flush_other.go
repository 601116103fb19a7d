//go:build !linux

package sqlite

// startFlush does nothing here, where a flush cannot be started without waiting for it.
func startFlush(string) {}
