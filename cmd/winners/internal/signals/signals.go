// Package signals shuts the program down on SIGINT (Ctrl-C), SIGTERM or SIGHUP.
package signals

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// shutdownTimeout is how long an interrupted command has to finish before the
// process is terminated. Some operations, such as a write to a full pipe,
// cannot be canceled. The cache remains valid no matter when the process ends.
const shutdownTimeout = 850 * time.Millisecond

// An Error is the signal that canceled a context.
type Error syscall.Signal

func (Error) Error() string { return "interrupted" }

// Terminate ends the process by raising the signal. Exiting with a status would
// not be enough, because a shell stops a loop only if the command in it was
// killed by the signal.
func (s Error) Terminate() {
	exitMu.Lock()
	sig := syscall.Signal(s)
	if os.Getpid() != 1 { // The kernel ignores signals that PID 1 sends to itself.
		raise(sig)
	}
	os.Exit(128 + int(sig))
}

// raise sends sig to the process with its default handler restored. It returns
// if the system cannot do that, as on Windows.
func raise(sig syscall.Signal) {
	signal.Reset(sig)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(sig) == nil {
		time.Sleep(shutdownTimeout) // The signal may be delivered to another thread.
	}
}

// Context returns a context that is canceled on SIGINT, SIGTERM or SIGHUP, with
// an [Error] as its cause. The process is terminated shutdownTimeout after the
// signal, or later if [DelayExit] is in effect.
func Context() context.Context {
	// Make a write to a closed pipe return an error, so that the cache is closed properly.
	signal.Ignore(syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(sig) { // An ignored signal stays ignored, as nohup requires.
			signal.Notify(signals, sig)
		}
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		cause := Error((<-signals).(syscall.Signal))
		cancel(cause)
		time.Sleep(shutdownTimeout)
		cause.Terminate()
	}()
	return ctx
}

// exitMu is read-locked during work that a signal must not interrupt.
var exitMu sync.RWMutex

// DelayExit prevents a signal from terminating the process until release is called.
func DelayExit() (release func()) {
	exitMu.RLock()
	return exitMu.RUnlock
}
