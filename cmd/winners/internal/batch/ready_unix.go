//go:build unix

package batch

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// becomesReadable reports whether file has data to read, or is closed by its
// writer, within the given time.
func becomesReadable(file *os.File, within time.Duration) (readable bool) {
	raw, err := file.SyscallConn()
	if err != nil {
		return false
	}
	// If polling fails, the input is treated as idle, which is always safe.
	_ = raw.Control(func(fd uintptr) {
		polled := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}
		_, _ = unix.Poll(polled, int(within.Milliseconds()))
		readable = polled[0].Revents&(unix.POLLIN|unix.POLLHUP) != 0
	})
	return readable
}
