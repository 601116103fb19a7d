//go:build !linux

package sqlite

// startFlush does nothing, because this system has no way to start a flush without
// waiting for it.
func startFlush(string) {}
