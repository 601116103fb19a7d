package sqlite

import (
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func TestCanWriteUsesEffectiveUser(t *testing.T) {
	path := filepath.Join(t.TempDir(), "roots")
	if err := os.WriteFile(path, nil, 0o644); err != nil || !canWrite(path) {
		t.Fatalf("its owner cannot write it: %v", err)
	}
	if err := syscall.Seteuid(65534); err != nil {
		t.Skip("needs root")
	}
	defer func() { _ = syscall.Seteuid(0) }()
	if canWrite(path) {
		t.Error("the real user's rights were asked for")
	}
}

func TestCanWriteDetectsReadOnlyMountOnOldKernel(t *testing.T) {
	path := t.TempDir()
	filterErr := make(chan error)
	go func() {
		runtime.LockOSThread() // The thread, and so its filter, ends with the goroutine.
		err := mimicOlderKernel()
		if err == nil && canWrite(path) {
			t.Error("a read-only mount was taken to be writable")
		}
		filterErr <- err
	}()
	if err := <-filterErr; err != nil {
		t.Skipf("needs seccomp: %v", err)
	}
}

// mimicOlderKernel gives this thread a kernel that lacks faccessat2, and whose mounts are all read-only.
func mimicOlderKernel() error {
	filter := []unix.SockFilter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}} // The number of the call.
	for call, failure := range map[uint32]unix.Errno{unix.SYS_FACCESSAT2: unix.ENOSYS, unix.SYS_FACCESSAT: unix.EROFS} {
		filter = append(filter,
			unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ, K: call, Jf: 1},
			unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(failure)})
	}
	filter = append(filter, unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW})
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, failure := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(program))); failure != 0 {
		return failure
	}
	return nil
}
