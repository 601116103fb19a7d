package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/winners/winners/solve"
)

// The exit statuses. An interrupted run has 128 plus the signal's number.
const (
	statusOK      = 0
	statusFailed  = 1
	statusUsage   = 2
	statusBadRows = 3
)

// shutdownLimit is how long an interrupted command has to finish. Some waits,
// such as a write to a full pipe, cannot be cancelled; and the cache is sound
// whenever the process ends.
const shutdownLimit = 850 * time.Millisecond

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

// usage marks an error, if there is one, as wrong usage, bad input or a limit.
func usage(err error) error {
	if err == nil {
		return nil
	}
	return &exitError{statusUsage, err}
}

func usagef(format string, args ...any) error {
	return usage(fmt.Errorf(format, args...))
}

// conclude reports how a run ended, and returns its exit status.
func conclude(ctx context.Context, console *console, err error) int {
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err == nil {
		err = console.stdout.err // The library drops errors from writing help.
	}
	exit, hasStatus := errors.AsType[*exitError](err)
	switch {
	case err == nil, isClosedPipe(err):
		return statusOK
	case hasStatus:
	case errors.Is(err, solve.ErrInvalid), errors.Is(err, solve.ErrTooLarge):
		exit = &exitError{statusUsage, err}
	default:
		exit = &exitError{statusFailed, withRemedy(err, "")}
	}
	if exit.cause != nil {
		console.sayf("%v", exit.cause)
	}
	return exit.status
}

func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // Windows has its own.
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

// untilInterrupted returns a context that ends on Ctrl-C or SIGTERM, with an
// exitError for its cause. The process ends shutdownLimit later at the latest.
func untilInterrupted() context.Context {
	signal.Ignore(syscall.SIGPIPE) // A closed pipe is then an error, and the cache is closed properly.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		status := 128 + int(syscall.SIGINT)
		if <-signals == syscall.SIGTERM {
			status = 128 + int(syscall.SIGTERM)
		}
		cancel(&exitError{status, errors.New("interrupted")})
		time.Sleep(shutdownLimit)
		os.Exit(status)
	}()
	return ctx
}
