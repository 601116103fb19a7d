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

// An access is a way to open the file, as URI parameters.
type access string

const (
	// The journal mode is set later: here it would defeat the page size.
	// Without a size limit, the -wal file stays as large as a slow reader once made
	// it. macOS needs checkpoint_fullfsync to survive a power loss. There may be no
	// temporary folder for a statement's journal.
	readWrite access = "mode=rwc&_txlock=immediate&_pragma=page_size(16384)&_pragma=synchronous(normal)" +
		"&_pragma=journal_size_limit(16777216)&_pragma=checkpoint_fullfsync(1)&_pragma=temp_store(memory)"
	// queryOnly could write, so if it closes last it folds the -wal file in, and removes the side files.
	queryOnly access = "mode=rw&_pragma=query_only(1)"
	// readOnly joins side files that exist, and never folds them into the file.
	readOnly access = "mode=ro"
	// immutable takes no locks and makes no side files, but also ignores them.
	immutable access = "mode=ro&immutable=1"
	// walWithoutShm takes no locks either, and reads a -wal file without making a -shm file.
	walWithoutShm access = "mode=ro&_pragma=locking_mode(exclusive)&vfs=" + vfsWithoutLocks
)

func (a access) takesLocks() bool { return a != immutable && a != walWithoutShm }

// largePageCache gives each connection room for the default table, of 4 MiB, twice over. With
// SQLite's own 2 MiB, a third of a hit's time goes on reading its page again.
const largePageCache = "cache_size(-8192)"

// reopenAfter is how long a file that could not be opened for writing is read before another try.
const reopenAfter = time.Second

// openDatabase opens the file at path, and gives a new one its schema. It returns
// nil if the options are read-only and nothing is there yet.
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

// openUnwritable opens a file that this user cannot write. SQLite would make any side file that is
// missing, and since it would be this user's, the owner could never write again. So the way in is
// chosen by the side files, under a lock that keeps the owner from removing them meanwhile.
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
	case o.walBytes == walHeaderBytes && !o.hasJournal: // It holds no row, and SQLite would wait for a writer to recover it.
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
		// On a full disk, say. Reading can do without them.
		if unlocked, _ := o.open(ctx, immutable); unlocked != nil {
			unlocked.Unwritable = err
			return unlocked, nil
		}
	}
	return db, err
}

// An opener holds what is known on the way to an open database.
type opener struct {
	File
	options Options
	scripts []string // The migrations, in order.

	unwritable error // The result of checkWritable.
}

// prepareFile creates a file that is missing. If the file has an unfinished write,
// which a connection that can write would finish, it first checks whose it is.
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
	return nil // The look was inconclusive; the real connection will tell.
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

// open connects, and refuses a file that is not a sound cache before any write.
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
		db.File, err = Inspect(o.path) // It has just been made.
	}
	if err == nil && db.Version() > 0 {
		return db, nil
	}
	_ = db.close()
	if err == nil && !o.options.ReadOnly {
		err = db.Unwritable // The file has no tables, and cannot be given any.
	}
	return nil, err
}

// connect sets up a pool, which opens the file when it is first used.
func (o opener) connect(mode access) *DB {
	query := string(mode)
	if mode != walWithoutShm { // The driver sorts pragmas, and this one would read the file before the locking mode is set.
		query += "&_pragma=" + largePageCache
	}
	db := &DB{
		// Open fails only on an unknown driver.
		pool:        sqlx.MustOpen(driverName, fileURL(o.path, filepath.Separator, query)),
		pagePool:    sqlx.MustOpen(driverName, fileURL(o.path, filepath.Separator, string(mode))), // It needs no wide cache.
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
