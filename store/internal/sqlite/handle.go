// Package sqlite manages a SQLite file that is shared by many goroutines, processes and
// users. It handles opening the file, locking, error classification, migrations and
// prepared statements. It contains no game logic.
//
// A [Handle] opens the file on demand and provides a [DB], whose Read, Scan and Write
// methods call a function with a [Conn].
package sqlite

import (
	"context"
	"errors"
	"time"
)

// idleTimeout is how long an unused file stays open. If the database were replaced
// while a connection was open, the old -wal file would be applied to the new database
// and corrupt it. Closing the last connection removes the -wal and -shm files.
const idleTimeout = 1500 * time.Millisecond

// pathCheckInterval is the minimum time between checks that the open file is still at
// its path. A check takes a fifth of the time of a cache hit. Skipping it is safe,
// because a file may only be replaced while it is idle.
const pathCheckInterval = 100 * time.Microsecond

// maxReadAttempts limits the attempts to read, without locks, a file that keeps changing.
const maxReadAttempts = 4

// ErrClosed is returned when a [Handle] is used after Close.
var ErrClosed = errors.New("cache is closed")

// Options specifies the schema that the file must have, and how to open it.
type Options struct {
	Schema
	ReadOnly bool // Do not create, migrate or modify the file.
	LockWait time.Duration
}

// A Handle provides access to the file that is currently at a path. It opens the file
// on demand, and closes it when it is idle or has been replaced.
type Handle struct {
	path    string // Absolute.
	options Options

	// lock guards the fields below. It is a channel so that waiting for it can be canceled.
	lock    chan struct{}
	current *lease // Nil if no file is open.
	closed  bool
}

// A lease is a reference-counted open file. After it is detached from its Handle, its
// last user closes it.
type lease struct {
	*DB
	users                   int
	lastUsed, lastPathCheck time.Time
}

// isStale reports whether the file should be reopened.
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

// NewHandle returns a Handle for path. It does not access the file.
func NewHandle(path string, options Options) (*Handle, error) {
	path, err := absolutePath(path)
	return &Handle{path: path, options: options, lock: make(chan struct{}, 1)}, err
}

// Path returns the absolute path of the file.
func (h *Handle) Path() string { return h.path }

// Use opens the file if necessary and calls job with it. If the file was read without
// locks and changed during the job, Use reopens it and calls job again. If h is nil, or
// if it is read-only and the file does not exist, Use returns nil without calling job.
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
		_ = h.detach() // All writes are already committed, so the error can be ignored.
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

// detach removes the current file from the handle, and closes it unless it is in use.
// The caller must hold h.lock.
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

// Close closes the handle. If the file is in use, it is closed when its last user finishes.
func (h *Handle) Close() error {
	if h == nil {
		return nil
	}
	h.lock <- struct{}{}
	defer func() { <-h.lock }()
	h.closed = true
	return h.detach()
}
