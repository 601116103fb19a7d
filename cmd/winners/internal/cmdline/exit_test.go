package cmdline

import (
	"io/fs"
	"runtime"
	"syscall"
	"testing"
)

func TestWhichErrorsAreAClosedPipe(t *testing.T) {
	isWindows := runtime.GOOS == "windows"
	for code, want := range map[syscall.Errno]bool{syscall.EPIPE: true, syscall.ENOSPC: false, 232: isWindows, 233: isWindows} {
		if got := IsClosedPipe(&fs.PathError{Op: "write", Err: code}); got != want {
			t.Errorf("error %d: got %t", code, got)
		}
	}
}
