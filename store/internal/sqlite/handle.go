// Package sqlite is one SQLite file that many goroutines, processes and users share: opening it,
// its locks, its faults, its migrations and its statements. It knows no game.
//
// A [Handle] leads to a [DB], whose Read, Scan and Write lend a [Conn].
package sqlite

import (
	"context"
	"errors"
	"time"
)

// idleTimeout is how long an unused file stays open. An open connection pairs its
// -wal file with whatever file next takes the cache's name, and damages that one;
// closing the last connection removes the side files.
const idleTimeout = 1500 * time.Millisecond

// pathCheckInterval is how long a file is trusted to be where it was, since asking the system
// takes a fifth of the time of a hit. One that is used so often is not idle.
const pathCheckInterval = 100 * time.Microsecond

// maxReadAttempts bounds the tries at a file that keeps changing under a reader that has no locks.
const maxReadAttempts = 4

// ErrClosed reports a use of a [Handle] after Close.
var ErrClosed = errors.New("cache is closed")

// Options say whose the file is, and how to open it.
type Options struct {
	Schema
	ReadOnly bool // Neither create, migrate nor change it.
	LockWait time.Duration
}

// A Handle leads to whichever file has the cache's path now. It opens the file on
// demand, and lets go of one that is idle or no longer what was opened.
type Handle struct {
	path    string // Absolute.
	options Options

	lock    chan struct{} // A mutex, for all below, whose wait a context can end.
	current *lease        // Nil if no file is open.
	closed  bool
}

// A lease counts the uses of an open file. Once it is not the handle's current
// one, the last of them closes the file.
type lease struct {
	*DB
	users                   int
	lastUsed, lastPathCheck time.Time
}

// isStale reports whether the file should be opened afresh.
func (l *lease) isStale() bool {
	now := time.Now()
	if l.isOutOfDate() || !l.retryAt.IsZero() && now.After(l.retryAt) {
		return true
	}
	if now.Sub(l.lastPathCheck) < pathCheckInterval {
		return false
	}
	l.lastPathCheck = now
	return l.wasMoved()
}

// NewHandle returns a handle on a path, which it does not yet touch.
func NewHandle(path string, options Options) (*Handle, error) {
	path, err := absolutePath(path)
	return &Handle{path: path, options: options, lock: make(chan struct{}, 1)}, err
}

// Path returns the absolute path of the file.
func (h *Handle) Path() string { return h.path }

// Use runs job on the open file, and again on the file opened afresh if its reads were torn.
// It does nothing if there is no cache: the handle is nil, or it is read-only and the file is missing.
func (h *Handle) Use(ctx context.Context, job func(*DB) error) (err error) {
	if h == nil {
		return nil
	}
	for range maxReadAttempts {
		err = h.useOnce(ctx, job)
		if !errors.Is(err, errChanged) || !IsFileError(h.path, err) {
			break
		}
	}
	return err
}

func (h *Handle) useOnce(ctx context.Context, job func(*DB) error) error {
	l, err := h.acquire(ctx)
	if l == nil {
		return err
	}
	defer h.release(l)
	return job(l.DB)
}

func (h *Handle) acquire(ctx context.Context) (*lease, error) {
	select {
	case h.lock <- struct{}{}:
		defer func() { <-h.lock }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if h.closed {
		return nil, ErrClosed
	}
	if h.current != nil && h.current.isStale() {
		_ = h.detach() // What was stored is committed.
	}
	if h.current == nil {
		db, err := openDatabase(ctx, h.path, h.options)
		if db == nil {
			return nil, err
		}
		h.current = &lease{DB: db}
		h.detachWhenIdle(h.current, idleTimeout)
	}
	h.current.users++
	return h.current, nil
}

func (h *Handle) release(l *lease) {
	h.lock <- struct{}{}
	defer func() { <-h.lock }()
	l.users--
	l.lastUsed = time.Now()
	if l != h.current && l.users == 0 {
		_ = l.close()
	}
}

// detach lets go of the current file. The caller holds the gate.
func (h *Handle) detach() error {
	l := h.current
	h.current = nil
	if l == nil || l.users > 0 {
		return nil
	}
	return l.close()
}

func (h *Handle) detachWhenIdle(l *lease, wait time.Duration) {
	time.AfterFunc(wait, func() {
		h.lock <- struct{}{}
		defer func() { <-h.lock }()
		switch idle := time.Since(l.lastUsed); {
		case l != h.current:
		case l.users > 0:
			h.detachWhenIdle(l, idleTimeout)
		case idle < idleTimeout:
			h.detachWhenIdle(l, idleTimeout-idle)
		default:
			_ = h.detach()
		}
	})
}

// Close closes the file once its uses have ended.
func (h *Handle) Close() error {
	if h == nil {
		return nil
	}
	h.lock <- struct{}{}
	defer func() { <-h.lock }()
	h.closed = true
	return h.detach()
}
