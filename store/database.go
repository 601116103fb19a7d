package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"time"

	"github.com/jmoiron/sqlx"
)

const (
	// lockPoll is the mean time between tries for a lock. SQLite's own wait backs
	// off to 100 ms, and would miss the gaps between a bulk writer's commits.
	lockPoll = time.Millisecond

	// After holding the write lock for longHold, a writer leaves it free for
	// courtesy, which is enough for a waiting one to try.
	longHold = 10 * time.Millisecond
	courtesy = 3 * lockPoll

	// maxReads and maxScans bound the connections, of two descriptors each.
	// database/sql would open one for every goroutine that waits. Scans are counted
	// apart, because the body of a loop over rows may ask a question.
	maxReads = 32
	maxScans = 16
)

// errChanged reports a read that may be torn, and should be made again.
var errChanged = errors.New("it changed while it was being read without locks")

// A database is an open cache file. Its read, scan, write and alter methods are the
// only ways to a connection: they wait for locks, and word what goes wrong.
type database struct {
	file     // As it was when opened.
	pool     *sqlx.DB
	access   access
	version  int // Of the schema.
	lockWait time.Duration

	// unwritable is why no write can succeed, or nil. If that was not by choice,
	// opening the file again after retryAt may mend it.
	unwritable error
	retryAt    time.Time

	reads, scans chan struct{} // Semaphores.
	writer       chan *writer  // It is here while no goroutine is writing.
}

// A writer is the right to write. Goroutines hand it on, so that a process competes
// for the file's lock only once.
type writer struct {
	notBefore time.Time
}

// isStale reports whether the file should be opened afresh.
func (db *database) isStale() bool {
	return db.wasMoved() || db.hasThawed() || !db.retryAt.IsZero() && time.Now().After(db.retryAt)
}

func (db *database) wasMoved() bool {
	now, err := os.Stat(db.path)
	return err != nil || !os.SameFile(now, db.info)
}

// hasThawed reports whether a file that is read without locks has been written to.
func (db *database) hasThawed() bool {
	return db.access == readFrozen && db.hasChanged()
}

func (db *database) close() error {
	if db.access == readWrite && db.info != nil && db.wasMoved() {
		// SQLite would leave its log behind, for the next file of that name to take up.
		_, _ = db.pool.Exec("PRAGMA wal_checkpoint(TRUNCATE)")
	}
	return db.pool.Close()
}

// read runs a brief use of a connection, and again if it finds the file locked.
func (db *database) read(ctx context.Context, use func(*sqlx.Conn) error) error {
	select {
	case db.reads <- struct{}{}:
		defer func() { <-db.reads }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return db.retry(ctx, time.Now().Add(db.lockWait), use)
}

// scan is read for a use that runs its caller's code.
func (db *database) scan(ctx context.Context, use func(*sqlx.Conn) error) error {
	select {
	case db.scans <- struct{}{}:
		defer func() { <-db.scans }()
	case <-time.After(db.lockWait): // The scans under way may be the loops around this one.
	case <-ctx.Done():
		return ctx.Err()
	}
	return db.retry(ctx, time.Now().Add(db.lockWait), use)
}

// write runs use inside a transaction, which holds the write lock from its
// start, and commits if use returns nil.
func (db *database) write(ctx context.Context, use func(*sqlx.Conn) error) error {
	return db.alter(ctx, func(conn *sqlx.Conn) error { return inTransaction(ctx, conn, use) })
}

func inTransaction(ctx context.Context, conn *sqlx.Conn, use func(*sqlx.Conn) error) error {
	// The transaction is ended here and not by ctx, so that use can never find
	// itself outside one.
	tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return err
	}
	if err := use(conn); err != nil {
		_ = tx.Rollback() // After a full disk, its error only hides the cause.
		return err
	}
	return tx.Commit()
}

// alter is write without the transaction, for statements that cannot run in one.
func (db *database) alter(ctx context.Context, use func(*sqlx.Conn) error) error {
	if db.unwritable != nil {
		return db.unwritable
	}
	deadline := time.Now().Add(db.lockWait)
	var w *writer
	select {
	case w = <-db.writer:
		time.Sleep(time.Until(w.notBefore))
	case <-ctx.Done():
		return ctx.Err()
	}
	start := time.Now()
	defer func() {
		if time.Since(start) >= longHold {
			w.notBefore = time.Now().Add(courtesy)
		}
		db.writer <- w
	}()
	return db.retry(ctx, deadline, use)
}

func (db *database) retry(ctx context.Context, deadline time.Time, use func(*sqlx.Conn) error) error {
	for {
		err := db.withConn(ctx, use)
		if db.hasThawed() {
			return &fault{db.path, errChanged, ""}
		}
		if !isBusy(err) || time.Now().After(deadline) {
			return asFault(ctx, db.path, err)
		}
		time.Sleep(rand.N(2 * lockPoll))
	}
}

func (db *database) withConn(ctx context.Context, use func(*sqlx.Conn) error) error {
	conn, err := db.pool.Connx(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }() // It only returns to the pool.
	return use(conn)
}

// waitingAtMost returns the same database, with less patience for locks.
func (db *database) waitingAtMost(wait time.Duration) *database {
	hurried := *db
	hurried.lockWait = min(db.lockWait, wait)
	return &hurried
}

// execute returns a use of a connection that runs a SQL script.
func execute(ctx context.Context, script string) func(*sqlx.Conn) error {
	return func(conn *sqlx.Conn) error {
		_, err := conn.ExecContext(ctx, script)
		return err
	}
}
