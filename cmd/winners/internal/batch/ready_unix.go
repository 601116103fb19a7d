//go:build unix

package batch

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func becomesReadable(file *os.File, within time.Duration) (readable bool) {
	raw, err := file.SyscallConn()
	if err != nil {
		return false
	}
	_ = raw.Control(func(fd uintptr) { // Any failure counts as a pause, which is always safe.
		polled := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}
		_, _ = unix.Poll(polled, int(within.Milliseconds()))
		readable = polled[0].Revents&(unix.POLLIN|unix.POLLHUP) != 0
	})
	return readable
}
