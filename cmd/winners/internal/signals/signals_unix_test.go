//go:build unix

package signals

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

// inChild is set in the environment of a test that runs itself again.
const inChild = "SIGNALS_TEST_CHILD"

// childTimeLimit is how long the child process may run before it is killed.
const childTimeLimit = 2 * time.Minute

func TestDelayExitPostponesSignal(t *testing.T) {
	if os.Getenv(inChild) != "" {
		ctx, release := Context(), DelayExit()
		_ = syscall.Kill(os.Getpid(), syscall.SIGTERM)
		<-ctx.Done()
		time.Sleep(shutdownTimeout + 200*time.Millisecond)
		fmt.Print("finished")
		release()
		time.Sleep(time.Minute)
	}
	ctx, cancel := context.WithTimeout(t.Context(), childTimeLimit)
	defer cancel()
	child := exec.CommandContext(ctx, os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), inChild+"=1")
	out, err := child.Output()
	if string(out) != "finished" || child.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGTERM {
		t.Errorf("got %q, %v; want it to finish, and then die of the signal", out, err)
	}
}
