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

// Exit statuses. An interrupted run is terminated by its signal instead.
const (
	statusOK          = 0
	StatusFailed      = 1
	statusUsage       = 2
	StatusInvalidRows = 3
	StatusNegative    = 4 // The command succeeded, and its answer is "no".
)

// An exitError ends the program with a specific exit status. If cause is nil,
// the problem has already been reported and nothing more is printed.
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

// Exit returns an error that ends the program with the given status, without
// printing a message.
func Exit(status int) error { return &exitError{status: status} }

// WrapUsageError marks err as a usage error, which exits with status 2. Usage
// errors include invalid input and exceeded limits. It returns nil if err is
// nil.
func WrapUsageError(err error) error {
	if err == nil {
		return nil
	}
	return &exitError{statusUsage, err}
}

// UsageErrorf formats an error that exits with status 2.
func UsageErrorf(format string, args ...any) error {
	return WrapUsageError(fmt.Errorf(format, args...))
}

// An interruptedError carries a hint to print if the run ends because of a signal.
type interruptedError struct {
	error
	hint string
}

func (e interruptedError) Unwrap() error { return e.error }

// WithInterruptHint attaches a hint to a non-nil error. The hint is printed
// only if the run was interrupted.
func WithInterruptHint(err error, hint string) error { return interruptedError{err, hint} }

// reportExit prints the error that ended the run, if any, and returns the exit
// status. If the run was interrupted, it terminates the process and does not
// return.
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
		err = con.Stdout.Err // urfave/cli discards errors from writing help.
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

// IsClosedPipe reports whether err was caused by writing to a pipe whose reader
// has closed it.
func IsClosedPipe(err error) bool {
	const brokenPipe, noData, notConnected = 109, 232, 233 // The Windows equivalents of EPIPE.
	code, _ := errors.AsType[syscall.Errno](err)
	if runtime.GOOS == "windows" && (code == brokenPipe || code == noData || code == notConnected) {
		return true
	}
	return code == syscall.EPIPE
}
