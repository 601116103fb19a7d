package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/winners/winners/store/internal/sqlite"
)

// This file lets a query continue when the cache fails.

const (
	// After a cache error, queries skip the cache for initialBackoff, so that they do
	// not all wait for the same lock or write to the same full disk. The delay doubles
	// after each further error, up to maxBackoff.
	initialBackoff = time.Second
	maxBackoff     = 30 * time.Second

	// retryLockWait is the lock timeout when retrying after an error. It is short
	// because the lock may already have been held for the full timeout, but it still
	// covers several commits by a bulk writer.
	retryLockWait = 250 * time.Millisecond
)

// A backoff tracks the recent failures of either reads or writes.
type backoff struct {
	warningPrefix string        // Describes the effect of a failure on the query.
	delay         time.Duration // Zero if the last attempt succeeded.
	until         time.Time
}

func (b *backoff) isWaiting() bool { return b.delay > 0 && time.Now().Before(b.until) }

// tryCache runs job for a query that can be answered without the cache, and reports
// whether it succeeded. An error is passed to [Options.Warn] and starts a backoff,
// during which jobs are skipped. While reads are backing off, writes are skipped too.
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

// recordResult updates b with the result of an attempt to use the cache. It returns the
// warning to report, or nil.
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
		return nil // Another goroutine has just reported the same failure.
	}
	b.delay = min(max(2*b.delay, initialBackoff), maxBackoff)
	b.until = time.Now().Add(b.delay)
	return fmt.Errorf("%s: %w", b.warningPrefix, err)
}

// warn passes err to [Options.Warn], unless err is nil.
func (s *Store) warn(err error) {
	if err != nil && s.options.Warn != nil {
		s.callbackMu.Lock()
		defer s.callbackMu.Unlock()
		s.options.Warn(err)
	}
}
