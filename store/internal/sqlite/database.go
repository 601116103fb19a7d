package sqlite

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"
)

const (
	// lockPoll is the mean interval between attempts to acquire a lock. SQLite's own
	// busy handler backs off to 100 ms, so it would miss the gaps between a bulk
	// writer's commits.
	lockPoll = time.Millisecond

	// After holding the write lock for at least longHold, a writer pauses for
	// writerGap, which gives a waiting writer time to acquire it. The pause grows if
	// the lock was held for much longer, because that suggests a busy machine on which
	// the waiting writer is also slow.
	longHold  = 10 * time.Millisecond
	writerGap = 3 * lockPoll

	// pageWriterGap is the pause after each transaction that writes pages directly. It
	// equals the longest interval between a waiting writer's attempts.
	pageWriterGap = 2 * lockPoll

	// maxReads and maxScans limit the number of connections, each of which uses two
	// file descriptors. Without a limit, database/sql would open a connection for every
	// waiting goroutine. Scans are counted separately because the body of a loop over
	// rows may make a query. Exceeding maxScans only delays a scan, because such loops
	// can be nested to any depth.
	maxReads = 32
	maxScans = 16
)

// errChanged means that a read may have seen inconsistent data and should be retried.
var errChanged = errors.New("the file changed while it was being read without locks; try again")

// A DB is an open cache file. Connections are available only through methods such as
// Read, Scan, Write and WritePages, which wait for locks and translate SQLite's errors
// into this package's errors.
type DB struct {
	File     // The state of the file when it was opened.
	pool     *sqlx.DB
	pagePool *sqlx.DB // Used only by WritePages.
	access   access
	version  *atomic.Int64 // The schema version.
	opener   *opener
	lockWait time.Duration

	sharedLock *os.File // The result of lockShared, or nil.

	// Unwritable is the reason why the file cannot be written, or nil if it can. Unless
	// read-only access was requested, the file is reopened after retryAt in case the
	// problem has been fixed.
	Unwritable error
	retryAt    time.Time

	reads, scans chan struct{} // Semaphores that enforce maxReads and maxScans.
	idle         chan *Conn
	// Holds DataVersion's connection (initially nil) while it is not in use.
	versionConn chan *Conn
	writer      chan *writer // Holds the writer while no goroutine is writing.

	// isWriterBlocked records whether the last attempt to write found the file locked.
	isWriterBlocked *atomic.Bool
	structure       *structureCheck
}

// A writer is a token that a goroutine must hold in order to write. There is one for
// each DB, so only one of its goroutines competes for the file's lock at a time.
type writer struct {
	conns     map[*sqlx.DB]*Conn // One connection from each pool, opened on first use.
	notBefore time.Time
}

// Version returns the schema version.
func (db *DB) Version() int { return int(db.version.Load()) }

// IsOlder reports whether the file's schema version is older than the latest one.
func (db *DB) IsOlder() bool { return db.Version() < len(db.opener.scripts) }

// Migrate upgrades the file to the latest schema version.
func (db *DB) Migrate(ctx context.Context, m Migration) error { return db.opener.migrate(ctx, db, m) }

// CheckNotMoved returns an error if the file has been removed or replaced since it was
// opened, in which case the rows written to it are no longer at its path.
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

// isOutOfDate reports whether the file must be reopened because it has changed. This
// applies to a file that is read without locks, whose new rows would be invisible, and
// to a file with an older schema, which another process may have migrated.
func (db *DB) isOutOfDate() bool {
	return (!db.access.takesLocks() || db.IsOlder()) && db.HasChanged()
}

// TakesLocks reports whether reads use SQLite's locks, and therefore see a consistent
// snapshot even if another process writes to the file.
func (db *DB) TakesLocks() bool { return db.access.takesLocks() }

// CheckUnchanged returns errChanged if the file is read without locks and has been
// modified since it was opened. Writes that went only to the -wal file do not count,
// because the data that was read is still consistent.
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
	_ = db.pagePool.Close() // The main pool is closed last, and its error is returned.
	if db.access == readWrite && db.info != nil && db.wasMoved() {
		// SQLite would leave the -wal file behind, and would apply it to the next
		// database that is created at this path.
		_, _ = db.pool.Exec("PRAGMA wal_checkpoint(TRUNCATE)")
	}
	defer func() { _ = db.sharedLock.Close() }()
	return db.pool.Close()
}

// Read calls use with a connection, for a short read. If the file is locked, it calls
// use again until the lock timeout expires.
func (db *DB) Read(ctx context.Context, use func(*Conn) error) error {
	select {
	case db.reads <- struct{}{}:
		defer func() { <-db.reads }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return db.withConn(ctx, use)
}

// Scan calls use with a connection, for a read that may run for a long time or call back into
// the DB. If the file is locked, it calls use again until the lock timeout expires.
func (db *DB) Scan(ctx context.Context, use func(*Conn) error) error {
	select {
	case db.scans <- struct{}{}:
		defer func() { <-db.scans }()
	// The running scans may enclose this one, so do not wait forever.
	case <-time.After(db.lockWait):
	case <-ctx.Done():
		return ctx.Err()
	}
	return db.withConn(ctx, use)
}

// withConn calls use with an idle connection, or with a new one if none is idle.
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

// A DataVersion identifies the contents of the file at one moment. Two values are equal
// only if nothing was written to the file in between.
type DataVersion struct {
	versionConn *Conn
	version     int64
}

// DataVersion returns the current version of the file's contents. SQLite's data_version
// pragma only reflects commits by other connections, so it is read on a dedicated
// connection that never writes.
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
	if err != nil {
		return now, err
	}
	return now, ctx.Err()
}

// Write calls use in a transaction that holds the write lock from the start. It commits
// the transaction if use returns nil, and rolls it back otherwise.
func (db *DB) Write(ctx context.Context, use func(*Conn) error) error {
	return db.writeWithoutTx(ctx, func(conn *Conn) error { return inTransaction(ctx, conn, use) })
}

func inTransaction(ctx context.Context, conn *Conn, use func(*Conn) error) error {
	// Canceling ctx must not roll back the transaction, or the remaining statements of
	// use could run outside it.
	tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return err
	}
	if err := use(conn); err != nil {
		_ = tx.Rollback() // If the disk is full, this error would only hide the cause.
		return err
	}
	return tx.Commit()
}

// writeWithoutTx calls use with the writer's connection, but does not start a
// transaction. It is for statements that cannot run inside one.
func (db *DB) writeWithoutTx(ctx context.Context, use func(*Conn) error) error {
	return db.withWriter(ctx, db.pool, use)
}

// withWriter acquires the writer token and calls use with its connection from pool.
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

// retry calls use until it no longer fails because of a lock, or until the deadline
// passes. It uses conn, or a new connection if conn is nil. It returns the connection
// if it can be reused, and nil otherwise.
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

// try calls use once. After an error or a panic, it returns the connection to the
// database/sql pool, which decides whether it is still usable.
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

// WithLockWait returns a view of db that waits at most the given time for a lock.
func (db *DB) WithLockWait(wait time.Duration) *DB {
	shorter := *db
	shorter.lockWait = min(db.lockWait, wait)
	return &shorter
}

// ExecScript returns a function that executes an SQL script on a connection.
func ExecScript(ctx context.Context, script string) func(*Conn) error {
	return func(conn *Conn) error {
		_, err := conn.ExecContext(ctx, script)
		return err
	}
}
