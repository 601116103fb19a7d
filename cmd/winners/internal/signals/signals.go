// Package signals ends the program on Ctrl-C, SIGTERM or a closed terminal.
package signals

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// shutdownTimeout is how long an interrupted command has to finish. Some waits,
// such as a write to a full pipe, cannot be cancelled; and the cache is sound
// whenever the process ends.
const shutdownTimeout = 850 * time.Millisecond

// An Error is the signal that ended a context.
type Error syscall.Signal

func (Error) Error() string { return "interrupted" }

// Terminate ends the process by the signal. An exit status would not do: a shell ends
// a loop only if the command in it died of Ctrl-C.
func (s Error) Terminate() {
	exitMu.Lock()
	sig := syscall.Signal(s)
	if os.Getpid() != 1 { // The kernel drops what the first process of a container raises.
		raise(sig)
	}
	os.Exit(128 + int(sig))
}

// raise ends the process by a signal, unless the system cannot raise one, as Windows cannot.
func raise(sig syscall.Signal) {
	signal.Reset(sig)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(sig) == nil {
		time.Sleep(shutdownTimeout) // Another thread may be the one to receive it.
	}
}

// Context returns a context that ends on Ctrl-C, SIGTERM or a closed
// terminal, with an Error for its cause. The process ends shutdownTimeout
// later, or when the last [Hold] is released.
func Context() context.Context {
	signal.Ignore(syscall.SIGPIPE) // A closed pipe is then an error, and the cache is closed properly.
	signals := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(sig) { // As under nohup.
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

// exitMu is locked for reading by work that a signal must not cut short.
var exitMu sync.RWMutex

// DelayExit keeps a signal from ending the process until release is called.
func DelayExit() (release func()) {
	exitMu.RLock()
	return exitMu.RUnlock
}
