package sqlite

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"
)

// An access is a way to open the file, expressed as URI parameters.
type access string

const (
	// readWrite is the normal mode for a writable file.
	//
	// The journal mode is set later, because setting it here would stop page_size from
	// taking effect. Without journal_size_limit, the -wal file would never shrink after
	// a slow reader made it grow. macOS needs checkpoint_fullfsync to survive a power
	// loss. temp_store is memory because there may be no temporary directory for
	// statement journals.
	readWrite access = "mode=rwc&_txlock=immediate&_pragma=page_size(16384)&_pragma=synchronous(normal)" +
		"&_pragma=journal_size_limit(16777216)&_pragma=checkpoint_fullfsync(1)&_pragma=temp_store(memory)"
	// queryOnly rejects changes but opens the file for writing. If it is the last
	// connection to close, it can therefore checkpoint the WAL and remove the -wal and
	// -shm files.
	queryOnly access = "mode=rw&_pragma=query_only(1)"
	// readOnly uses existing -wal and -shm files, and never checkpoints the WAL.
	readOnly access = "mode=ro"
	// immutable does not take locks or create auxiliary files, and ignores any that exist.
	immutable access = "mode=ro&immutable=1"
	// walWithoutShm reads the -wal file without taking locks or creating a -shm file.
	walWithoutShm access = "mode=ro&_pragma=locking_mode(exclusive)&vfs=" + vfsWithoutLocks
)

func (a access) takesLocks() bool { return a != immutable && a != walWithoutShm }

// largePageCache gives each connection 8 MiB, which is twice the size of the table that
// is precomputed by default. With SQLite's default of 2 MiB, a third of the time of a
// cache hit is spent rereading its page.
const largePageCache = "cache_size(-8192)"

// reopenAfter is how long to use a file read-only after failing to open it for writing,
// before trying again.
const reopenAfter = time.Second

// openDatabase opens the file at path, and creates the schema if the file is new. If
// options.ReadOnly is set and there is no database yet, it returns nil and no error.
func openDatabase(ctx context.Context, path string, options Options) (db *DB, err error) {
	o := opener{options: options}
	if o.scripts, err = fs.Glob(options.Migrations, "*.sql"); err != nil {
		return nil, err
	}
	for range maxReadAttempts {
		if o.File, err = Inspect(path); err != nil || o.info == nil && options.ReadOnly {
			return nil, err
		}
		if err := checkLength(cmp.Or(o.target, path)); err != nil {
			return nil, err
		}
		o.unwritable = o.checkWritable()
		if o.unwritable == nil {
			db, err = o.openBest(ctx)
			break
		}
		if db, err = o.openUnwritable(ctx); err == nil || !o.HasChanged() {
			break
		}
	}
	if db != nil && db.Unwritable != nil && !options.ReadOnly {
		db.retryAt = time.Now().Add(reopenAfter)
	}
	return db, err
}

// checkWritable returns the reason why the file must not be written, or nil.
func (o opener) checkWritable() error {
	if !o.writable {
		return &fileError{o.path, ErrReadOnly, makeWritableHint}
	}
	return o.checkSingleName()
}

// openUnwritable opens a file that this user cannot write. SQLite would normally create
// any missing -wal or -shm file, which would belong to this user and prevent the owner
// from writing. To avoid that, the access mode is chosen according to which of those
// files exist, while holding a lock that stops the owner from removing them.
func (o *opener) openUnwritable(ctx context.Context) (db *DB, err error) {
	lock, err := lockShared(ctx, o.path, o.options.LockWait)
	if err != nil {
		return nil, err
	}
	if o.File, err = Inspect(o.path); err == nil && o.info != nil {
		db, err = o.open(ctx, o.unwritableAccess())
	}
	if db == nil {
		_ = lock.Close()
		return nil, err
	}
	db.sharedLock = lock
	return db, nil
}

func (o opener) unwritableAccess() access {
	const walHeaderBytes = 32
	switch {
	// The WAL has only a header, and SQLite would wait for a writer to recover it.
	case o.walBytes == walHeaderBytes && !o.hasJournal:
		return immutable
	case o.hasJournal, o.hasWAL && o.hasSHM:
		return readOnly
	case o.walBytes > 0:
		return walWithoutShm
	}
	return immutable
}

func (o opener) openBest(ctx context.Context) (*DB, error) {
	if err := o.prepareFile(ctx); err != nil {
		return nil, err
	}
	db, err := o.open(ctx, o.bestAccess())
	if o.isSelfContained() && mayLackWALFiles(err) {
		// This happens on a full disk, for example. Reading does not need those files.
		if unlocked, _ := o.open(ctx, immutable); unlocked != nil {
			unlocked.Unwritable = err
			return unlocked, nil
		}
	}
	return db, err
}

// An opener holds the state that is needed to open a database.
type opener struct {
	File
	options Options
	scripts []string // The migrations, in order.

	unwritable error // The result of checkWritable.
}

// prepareFile creates the file if it is missing. If the file has an unfinished write,
// prepareFile checks that it is a cache, because opening it for writing would recover
// that write and so modify another program's database.
func (o opener) prepareFile(ctx context.Context) error {
	if o.info == nil {
		return create(o.path)
	}
	if o.isSelfContained() {
		return nil
	}
	mode := readOnly
	if o.hasJournal {
		mode = immutable
	}
	db := o.connect(mode)
	defer func() { _ = db.close() }()
	id, err := o.identify(ctx, db)
	switch {
	case err == nil:
		return o.checkIdentity(id)
	case mode == readOnly && (errors.Is(err, ErrDamaged) || errors.Is(err, ErrForeign) || errors.Is(err, ErrLocked)):
		return err
	}
	return nil // The check was inconclusive, so leave it to the real connection.
}

func (o opener) bestAccess() access {
	switch {
	case !o.options.ReadOnly:
		return readWrite
	case o.walBytes > 0 && unwritableWALFiles(o.path) != nil:
		return readOnly
	}
	return queryOnly
}

// open connects to the file. Before writing anything, it checks that the file is a
// valid cache.
func (o opener) open(ctx context.Context, mode access) (*DB, error) {
	db := o.connect(mode)
	id, err := o.identify(ctx, db)
	if err == nil {
		err = o.checkIdentity(id)
	}
	db.version.Store(int64(id.version))
	if err == nil && mode == readWrite {
		err = o.setUp(ctx, db, id)
	}
	if err == nil && db.info == nil {
		db.File, err = Inspect(o.path) // The file was just created.
	}
	if err == nil && db.Version() > 0 {
		return db, nil
	}
	_ = db.close()
	if err == nil && !o.options.ReadOnly {
		err = db.Unwritable // The file has no tables, and they cannot be created.
	}
	return nil, err
}

// connect returns a DB whose connection pools open the file on first use.
func (o opener) connect(mode access) *DB {
	query := string(mode)
	// The driver sorts pragmas, so cache_size would read the file before locking_mode is set.
	if mode != walWithoutShm {
		query += "&_pragma=" + largePageCache
	}
	db := &DB{
		// MustOpen panics only if the driver is not registered.
		pool: sqlx.MustOpen(driverName, fileURL(o.path, filepath.Separator, query)),
		// The page writer does not need a large page cache.
		pagePool:    sqlx.MustOpen(driverName, fileURL(o.path, filepath.Separator, string(mode))),
		File:        o.File,
		access:      mode,
		lockWait:    o.options.LockWait,
		reads:       make(chan struct{}, maxReads),
		scans:       make(chan struct{}, maxScans),
		writer:      make(chan *writer, 1),
		versionConn: make(chan *Conn, 1),
		idle:        make(chan *Conn, maxReads),

		version:         new(atomic.Int64),
		opener:          &o,
		isWriterBlocked: new(atomic.Bool),
		structure:       new(structureCheck),
	}
	db.writer <- &writer{conns: map[*sqlx.DB]*Conn{}}
	db.versionConn <- nil
	if mode != readWrite {
		db.Unwritable = cmp.Or(o.unwritable, NewFileError(o.path, ErrReadOnly, ""))
	}
	return db
}
