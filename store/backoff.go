package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/winners/winners/store/internal/sqlite"
)

// This file is how a question gets past a cache that fails.

const (
	// After a fault, questions leave the cache alone for initialBackoff, so that each does
	// not wait for the same lock or fill the same disk. The delay doubles for as long
	// as the fault goes on.
	initialBackoff = time.Second
	maxBackoff     = 30 * time.Second

	// retryLockWait is the wait for a lock that has already outlasted a full wait. It
	// is several of a bulk writer's commits.
	retryLockWait = 250 * time.Millisecond
)

// A backoff tracks one kind of use: looking up, or storing.
type backoff struct {
	warningPrefix string        // Of a fault, for the warning.
	delay         time.Duration // 0 while all is well.
	until         time.Time
}

func (b *backoff) isWaiting() bool { return b.delay > 0 && time.Now().Before(b.until) }

// tryCache runs one optional use of the cache on behalf of a question.
// A fault becomes a warning, and starts a backoff.
// A cache that cannot be read is not written either.
func (s *Store) tryCache(ctx context.Context, b *backoff, job func(*sqlite.DB) error) (succeeded bool) {
	s.mu.Lock()
	failing := b.delay > 0
	skip := b.isWaiting() || s.readBackoff.isWaiting() || s.corruptFile != nil && !s.corruptFile.HasChanged()
	s.mu.Unlock()
	if skip {
		return false
	}

	err := s.cache.Use(ctx, func(db *sqlite.DB) error {
		if failing {
			db = db.WithLockWait(retryLockWait)
		}
		return job(db)
	})
	if errors.Is(err, ErrLocked) || ctx.Err() == nil && (failing || err != nil) {
		s.warn(s.recordResult(b, err))
	}
	return err == nil
}

// recordResult notes how an attempt ended, and returns the warning that is due, if any.
func (s *Store) recordResult(b *backoff, err error) (warning error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		b.delay, s.corruptFile = 0, nil
		return nil
	}
	if errors.Is(err, ErrDamaged) {
		f, _ := sqlite.Inspect(s.cache.Path())
		s.corruptFile = &f
	}
	if b.isWaiting() {
		return nil // Another goroutine has just met the same fault.
	}
	b.delay = min(max(2*b.delay, initialBackoff), maxBackoff)
	b.until = time.Now().Add(b.delay)
	return fmt.Errorf("%s: %w", b.warningPrefix, err)
}

// warn passes an error, unless it is nil, to [Options.Warn].
func (s *Store) warn(err error) {
	if err != nil && s.options.Warn != nil {
		s.callbackMu.Lock()
		defer s.callbackMu.Unlock()
		s.options.Warn(err)
	}
}
