package sqlite

import (
	"context"
	"encoding/binary"
	"errors"

	sqlite3 "modernc.org/sqlite/lib"
)

// This file writes whole pages. The writes bypass SQLite's B-tree layer but go through
// its pager, so they are locked, journaled and rolled back like any other write.

// testedVersion is the version of SQLite with which direct page writes have been
// tested. They are disabled for any other version, which a program that imports this
// module can get by selecting a different version of the driver.
const testedVersion = "3.54.1"

// ErrNeedsSQL means that the pages cannot be written directly, so the caller must use
// SQL instead.
var ErrNeedsSQL = errors.New("the pages cannot be written directly")

// A PageWriter writes the pages of one table during one transaction.
type PageWriter struct {
	*Pages
	count     uint32 // The number of pages in the file.
	writeStmt *Statement
}

// WritePages calls use with a PageWriter for a table, in a transaction that it commits
// if use returns nil. It returns [ErrNeedsSQL] if the table's CREATE statement differs
// from definition, or if writing pages directly is unsafe for another reason.
//
// It uses a dedicated connection. SQLite keeps its parsed form of a page even after the
// page is overwritten through sqlite_dbpage, so running SQL on the table with the same
// connection would corrupt it.
func (db *DB) WritePages(ctx context.Context, table, definition string, use func(*PageWriter) error) error {
	if sqlite3.SQLITE_VERSION != testedVersion {
		return ErrNeedsSQL
	}
	// The next checkpoint has to wait until the -wal file is on disk, so start flushing
	// it now. Opening and closing that file is safe because SQLite holds no locks on
	// it. Doing the same to the database would release this process's locks.
	defer startFlush(db.target + walSuffix)
	return db.withWriter(ctx, db.pagePool, func(conn *Conn) error {
		return inTransaction(ctx, conn, func(conn *Conn) error { return conn.writePages(ctx, table, definition, use) })
	})
}

// writePages checks its preconditions while the write lock is held, because another
// client could change the file at any time before that.
func (c *Conn) writePages(ctx context.Context, table, definition string, use func(*PageWriter) error) error {
	w := new(PageWriter)
	// The page count in the header may be out of date, so ask SQLite.
	if err := c.GetContext(ctx, &w.count, "PRAGMA page_count"); err != nil {
		return err
	}
	err := c.withPages(ctx, table, func(p *Pages) error {
		if p.Definition != definition || p.hasIndexOrTrigger || !supportsPageWrites(p.header) {
			return nil
		}
		w.Pages = p
		return p.readStmt.withSecondStatement("INSERT INTO sqlite_dbpage (pgno, data) VALUES (?, ?)", func(writeStmt *Statement) error {
			w.writeStmt = writeStmt
			if err := use(w); err != nil {
				return err
			}
			binary.BigEndian.PutUint32(p.header[pageCountOffset:], w.count)
			return w.WritePage(ctx, 1, p.header)
		})
	})
	if err == nil && w.Pages == nil {
		return ErrNeedsSQL
	}
	return err
}

// supportsPageWrites reports, given a file's first page, whether a table can be updated
// by writing only the table's own pages.
func supportsPageWrites(first []byte) bool {
	field := func(at int) uint32 { return binary.BigEndian.Uint32(first[at:]) }
	switch {
	case len(first) > 32768: // 64 KiB pages encode their offsets differently.
		return false
	case first[reservedBytesOffset] != 0: // Reserved bytes may contain a page checksum.
		return false
	case field(autoVacuumOffset) != 0: // Pointer maps record the parent of every page.
		return false
	case field(freePagesOffset) != 0: // Only SQLite can reuse free pages.
		return false
	default:
		return field(schemaFormatOffset) == 4 // Older formats lack the serial types for 0 and 1.
	}
}

// PageSize returns the size of each page.
func (w *PageWriter) PageSize() int { return len(w.header) }

// NewPage allocates a page at the end of the file and returns its number. The caller
// must then write that page.
func (w *PageWriter) NewPage() uint32 {
	const lockByte = 1 << 30 // The page containing this offset is never used (section 1.4).
	w.count++
	if w.count == uint32(lockByte/w.PageSize()+1) {
		w.count++
	}
	return w.count
}

// WritePage replaces a page, or writes one that NewPage allocated.
func (w *PageWriter) WritePage(ctx context.Context, number uint32, page []byte) error {
	w.writeStmt.Bind(int64(number))
	w.writeStmt.Bind(page)
	_, err := w.writeStmt.Exec(ctx)
	return err
}
