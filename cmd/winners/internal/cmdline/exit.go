package cmdline

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"syscall"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/signals"
)

// The exit statuses. An interrupted run has none: it dies of its signal.
const (
	statusOK          = 0
	StatusFailed      = 1
	statusUsage       = 2
	StatusInvalidRows = 3
	StatusNegative    = 4 // All went well, and the answer is no.
)

// An exitError ends the run with a given status. It has no cause if all has been
// said already.
type exitError struct {
	status int
	cause  error
}

func (e *exitError) Error() string {
	if e.cause == nil {
		return fmt.Sprintf("exit status %d", e.status)
	}
	return e.cause.Error()
}

// Exit returns an error that ends the run with a status, when all has been said already.
func Exit(status int) error { return &exitError{status: status} }

// WrapUsageError marks an error, if there is one, as wrong usage, bad input or a limit.
func WrapUsageError(err error) error {
	if err == nil {
		return nil
	}
	return &exitError{statusUsage, err}
}

// UsageErrorf returns an error of wrong usage, bad input or a limit.
func UsageErrorf(format string, args ...any) error {
	return WrapUsageError(fmt.Errorf(format, args...))
}

// An interruptedError carries advice to print if the run ends because of a signal.
type interruptedError struct {
	error
	hint string
}

func (e interruptedError) Unwrap() error { return e.error }

// WithInterruptHint attaches advice to a non-nil error. The advice is printed only if the run was interrupted.
func WithInterruptHint(err error, hint string) error { return interruptedError{err, hint} }

// reportExit reports how a run ended, and returns its exit status.
func (p Program) reportExit(ctx context.Context, con *console.Console, err error) int {
	if signal, interrupted := errors.AsType[signals.Error](context.Cause(ctx)); interrupted {
		if stopped, ok := errors.AsType[interruptedError](err); ok {
			con.Logf("%v; %s", signal, stopped.hint)
		} else if err != nil {
			con.Logf("%v", signal)
		}
		signal.Terminate()
	}
	if err == nil {
		err = con.Stdout.Err // The library drops errors from writing help.
	}
	exit, hasStatus := errors.AsType[*exitError](err)
	switch {
	case err == nil, IsClosedPipe(err):
		return statusOK
	case hasStatus:
	case p.IsUsageError(err):
		exit = &exitError{statusUsage, err}
	default:
		exit = &exitError{StatusFailed, err}
	}
	if exit.cause != nil {
		con.Logf("%v", exit.cause)
	}
	return exit.status
}

// IsClosedPipe reports whether an error comes of the reader of a pipe closing it.
func IsClosedPipe(err error) bool {
	const brokenPipe, noData, notConnected = 109, 232, 233 // Windows has its own.
	code, _ := errors.AsType[syscall.Errno](err)
	if runtime.GOOS == "windows" && (code == brokenPipe || code == noData || code == notConnected) {
		return true
	}
	return code == syscall.EPIPE
}
