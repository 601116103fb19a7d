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
	statusOK      = 0
	StatusFailed  = 1
	statusUsage   = 2
	StatusBadRows = 3
	StatusNo      = 4 // All went well, and the answer is no.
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

// Usage marks an error, if there is one, as wrong usage, bad input or a limit.
func Usage(err error) error {
	if err == nil {
		return nil
	}
	return &exitError{statusUsage, err}
}

// Usagef returns an error of wrong usage, bad input or a limit.
func Usagef(format string, args ...any) error {
	return Usage(fmt.Errorf(format, args...))
}

// An interruptedError carries advice to print if the run ends because of a signal.
type interruptedError struct {
	error
	advice string
}

func (e interruptedError) Unwrap() error { return e.error }

// IfInterrupted attaches advice to a non-nil error. The advice is printed only if the run was interrupted.
func IfInterrupted(err error, advice string) error { return interruptedError{err, advice} }

// conclude reports how a run ended, and returns its exit status.
func (p Program) conclude(ctx context.Context, terminal *console.Console, err error) int {
	if signal, interrupted := errors.AsType[signals.Error](context.Cause(ctx)); interrupted {
		if stopped, ok := errors.AsType[interruptedError](err); ok {
			terminal.Logf("%v; %s", signal, stopped.advice)
		} else if err != nil {
			terminal.Logf("%v", signal)
		}
		signal.Terminate()
	}
	if err == nil {
		err = terminal.Stdout.Err // The library drops errors from writing help.
	}
	exit, hasStatus := errors.AsType[*exitError](err)
	switch {
	case err == nil, IsClosedPipe(err):
		return statusOK
	case hasStatus:
	case p.IsUsage(err):
		exit = &exitError{statusUsage, err}
	default:
		exit = &exitError{StatusFailed, err}
	}
	if exit.cause != nil {
		terminal.Logf("%v", exit.cause)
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
