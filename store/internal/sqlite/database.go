package sqlite

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"
)

const (
	// lockPoll is the mean time between tries for a lock. SQLite's own wait backs
	// off to 100 ms, and would miss the gaps between a bulk writer's commits.
	lockPoll = time.Millisecond

	// After holding the write lock for longHold, a writer leaves it free for writerGap,
	// which is enough for a waiting one to try. On a machine so busy that the hold was
	// far longer, the waiting one is slow too, and so gets more.
	longHold  = 10 * time.Millisecond
	writerGap = 3 * lockPoll

	// pageWriterGap follows each write of pages. It is the longest time between a waiting writer's tries.
	pageWriterGap = 2 * lockPoll

	// maxReads and maxScans bound the connections, of two descriptors each.
	// database/sql would open one for every goroutine that waits. Scans are counted
	// apart, because the body of a loop over rows may ask a question; and their
	// bound only delays one, because loops may nest to any depth.
	maxReads = 32
	maxScans = 16
)

// errChanged reports a read that may be torn, and should be made again.
var errChanged = errors.New("the file changed while it was being read without locks; try again")

// A DB is an open cache file. Its Read, Scan, Write, WritePages and writeWithoutTx methods are the
// only ways to a connection: they wait for locks, and word what goes wrong.
type DB struct {
	File     // As it was when opened.
	pool     *sqlx.DB
	pagePool *sqlx.DB // For WritePages alone.
	access   access
	version  *atomic.Int64 // Of the schema.
	opener   *opener
	lockWait time.Duration

	sharedLock *os.File // From lockShared, or nil.

	// Unwritable is why no write can succeed, or nil. If that was not by choice,
	// opening the file again after retryAt may mend it.
	Unwritable error
	retryAt    time.Time

	reads, scans chan struct{} // Semaphores.
	idle         chan *Conn
	versionConn  chan *Conn   // It is here while not in use, and nil until it is needed.
	writer       chan *writer // It is here while no goroutine is writing.

	// isWriterBlocked is whether the last try at a write found the file locked.
	isWriterBlocked *atomic.Bool
	structure       *structureCheck
}

// A writer is the right to write. Goroutines hand it on, so that a process competes
// for the file's lock only once.
type writer struct {
	conns     map[*sqlx.DB]*Conn // One from each pool, once it is needed.
	notBefore time.Time
}

// Version returns the schema version.
func (db *DB) Version() int { return int(db.version.Load()) }

// IsOlder reports whether the schema is not the latest.
func (db *DB) IsOlder() bool { return db.Version() < len(db.opener.scripts) }

// Migrate brings an older file to the latest schema version.
func (db *DB) Migrate(ctx context.Context, m Migration) error { return db.opener.migrate(ctx, db, m) }

// CheckNotMoved returns a fault if the file has lost its name, and so what was written to it.
func (db *DB) CheckNotMoved() error {
	if db.wasMoved() {
		return &fileError{db.path, errors.New("the file was removed or replaced while rows were being stored; try again"), ""}
	}
	return nil
}

func (db *DB) wasMoved() bool {
	now, err := os.Stat(db.path)
	return err != nil || !os.SameFile(now, db.info)
}

// isOutOfDate reports whether a file that is read without locks may have rows that it does not show,
// or an older one may have been migrated by another process.
func (db *DB) isOutOfDate() bool {
	return (!db.access.takesLocks() || db.IsOlder()) && db.HasChanged()
}

// TakesLocks reports whether a read sees one snapshot, whoever writes meanwhile.
func (db *DB) TakesLocks() bool { return db.access.takesLocks() }

// CheckUnchanged returns errChanged if what was read without locks may be torn. A write that
// went only to the -wal file leaves it whole.
func (db *DB) CheckUnchanged() error {
	if db.access.takesLocks() {
		return nil
	}
	if now, err := os.Stat(db.path); err == nil && isUnmodified(now, db.info) {
		return nil
	}
	return &fileError{db.path, errChanged, ""}
}

// close closes a database that is not in use.
func (db *DB) close() error {
	for len(db.idle) > 0 {
		(<-db.idle).close()
	}
	(<-db.versionConn).close()
	for _, conn := range (<-db.writer).conns {
		conn.close()
	}
	_ = db.pagePool.Close() // The other pool closes last, and reports any fault.
	if db.access == readWrite && db.info != nil && db.wasMoved() {
		// SQLite would leave its log behind, for the next file of that name to take up.
		_, _ = db.pool.Exec("PRAGMA wal_checkpoint(TRUNCATE)")
	}
	defer func() { _ = db.sharedLock.Close() }()
	return db.pool.Close()
}

// Read runs a brief use of a connection, and again if it finds the file locked.
func (db *DB) Read(ctx context.Context, use func(*Conn) error) error {
	select {
	case db.reads <- struct{}{}:
		defer func() { <-db.reads }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return db.withConn(ctx, use)
}

// Scan is [DB.Read] for a use that runs its caller's code.
func (db *DB) Scan(ctx context.Context, use func(*Conn) error) error {
	select {
	case db.scans <- struct{}{}:
		defer func() { <-db.scans }()
	case <-time.After(db.lockWait): // The scans under way may be the loops around this one.
	case <-ctx.Done():
		return ctx.Err()
	}
	return db.withConn(ctx, use)
}

// withConn runs use on an idle connection, or a new one.
func (db *DB) withConn(ctx context.Context, use func(*Conn) error) error {
	var conn *Conn
	select {
	case conn = <-db.idle:
	default:
	}
	conn, err := db.retry(ctx, db.pool, conn, time.Now().Add(db.lockWait), use)
	if conn != nil {
		select {
		case db.idle <- conn:
		default:
			conn.close()
		}
	}
	return err
}

// A DataVersion is equal to an earlier one only if nobody has written to the file between them.
type DataVersion struct {
	versionConn *Conn
	version     int64
}

// DataVersion returns the present one. SQLite's data_version counts the commits of other connections,
// so it is read on one that is kept for that and never writes.
func (db *DB) DataVersion(ctx context.Context) (now DataVersion, err error) {
	select {
	case now.versionConn = <-db.versionConn:
		defer func() { db.versionConn <- now.versionConn }()
	case <-ctx.Done():
		return now, ctx.Err()
	}
	now.versionConn, err = db.retry(ctx, db.pool, now.versionConn, time.Now().Add(db.lockWait), func(conn *Conn) error {
		return conn.GetContext(ctx, &now.version, "PRAGMA data_version")
	})
	return now, cmp.Or(err, ctx.Err())
}

// Write runs use inside a transaction, which holds the write lock from its
// start, and commits if use returns nil.
func (db *DB) Write(ctx context.Context, use func(*Conn) error) error {
	return db.writeWithoutTx(ctx, func(conn *Conn) error { return inTransaction(ctx, conn, use) })
}

func inTransaction(ctx context.Context, conn *Conn, use func(*Conn) error) error {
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

// writeWithoutTx is [DB.Write] without the transaction, for statements that cannot run in one.
func (db *DB) writeWithoutTx(ctx context.Context, use func(*Conn) error) error {
	return db.withWriter(ctx, db.pool, use)
}

// withWriter runs use with the right to write, on a connection from one of the pools.
func (db *DB) withWriter(ctx context.Context, pool *sqlx.DB, use func(*Conn) error) (err error) {
	if db.Unwritable != nil {
		return db.Unwritable
	}
	deadline := time.Now().Add(db.lockWait)
	var w *writer
	select {
	case w = <-db.writer:
		time.Sleep(time.Until(w.notBefore))
	case <-ctx.Done():
		if db.isWriterBlocked.Load() {
			return lockWaitError(ctx, db.path)
		}
		return ctx.Err()
	}
	start := time.Now()
	defer func() {
		if held := time.Since(start); held >= longHold {
			w.notBefore = time.Now().Add(max(writerGap, held/32))
		} else if pool == db.pagePool {
			w.notBefore = time.Now().Add(pageWriterGap)
		}
		db.writer <- w
	}()
	w.conns[pool], err = db.retry(ctx, pool, w.conns[pool], deadline, func(conn *Conn) error {
		err := use(conn)
		db.isWriterBlocked.Store(isBusy(err))
		return err
	})
	return err
}

// retry runs use on conn, or on a new connection if that is nil, until it meets no lock or
// the deadline passes. It returns the connection if that may be used again.
func (db *DB) retry(ctx context.Context, pool *sqlx.DB, conn *Conn, deadline time.Time, use func(*Conn) error) (*Conn, error) {
	for waited := false; ; time.Sleep(rand.N(2 * lockPoll)) {
		var err error
		conn, err = db.try(ctx, pool, conn, use)
		waited = waited || isBusy(err)
		if waited && err != nil && ctx.Err() != nil {
			return conn, lockWaitError(ctx, db.path)
		}
		if err := db.CheckUnchanged(); err != nil {
			return conn, err
		}
		if !isBusy(err) || time.Now().After(deadline) {
			return conn, wrapError(ctx, db.path, err)
		}
	}
}

// try is one round of retry. After an error or a panic the connection goes back to the pool,
// which knows whether it is still sound.
func (db *DB) try(ctx context.Context, pool *sqlx.DB, conn *Conn, use func(*Conn) error) (reusable *Conn, err error) {
	if conn == nil {
		if conn, err = connect(ctx, pool, db.version); err != nil {
			return nil, err
		}
	}
	defer func() {
		if reusable == nil {
			conn.close()
		}
	}()
	if err := use(conn); err != nil || ctx.Err() != nil {
		return nil, err
	}
	return conn, nil
}

// WithLockWait returns the same database, with a shorter timeout for locks.
func (db *DB) WithLockWait(wait time.Duration) *DB {
	shorter := *db
	shorter.lockWait = min(db.lockWait, wait)
	return &shorter
}

// ExecScript returns a use of a connection that runs a SQL script.
func ExecScript(ctx context.Context, script string) func(*Conn) error {
	return func(conn *Conn) error {
		_, err := conn.ExecContext(ctx, script)
		return err
	}
}
