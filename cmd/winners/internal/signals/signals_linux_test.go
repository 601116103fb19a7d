package signals

import (
	"context"
	"os"
	"os/exec"
	"syscall"
	"testing"
)

func TestProcess1ExitsWithItsSignalsStatus(t *testing.T) {
	if os.Getpid() == 1 && os.Getenv(inChild) != "" {
		Error(syscall.SIGTERM).Terminate()
	}
	ctx, cancel := context.WithTimeout(t.Context(), childTimeLimit)
	defer cancel()
	child := exec.CommandContext(ctx, os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), inChild+"=1")
	child.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWPID | syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
	}
	if err := child.Start(); err != nil {
		t.Skipf("this system starts no process in a namespace of its own: %v", err)
	}
	if err := child.Wait(); child.ProcessState.ExitCode() != 143 {
		t.Errorf("got %v, want status 143", err)
	}
}
