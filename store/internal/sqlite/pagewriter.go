package sqlite

import (
	"context"
	"encoding/binary"
	"errors"

	sqlite3 "modernc.org/sqlite/lib"
)

// This file writes whole pages, behind the back of SQLite's B-tree but through its pager. So the writes
// are locked, journalled and undone like any others.

// testedVersion is the SQLite on which the tests of this have run. A program that uses the library may
// select another version of the driver.
const testedVersion = "3.54.1"

// ErrNeedsSQL reports a table or a file whose pages only SQLite may write.
var ErrNeedsSQL = errors.New("the pages cannot be written directly")

// A PageWriter writes the pages of one table, within one transaction.
type PageWriter struct {
	*Pages
	count     uint32 // Of the file's pages.
	writeStmt *Statement
}

// WritePages is [DB.Write] for the pages of a table that has a given definition.
//
// It has a connection of its own. A connection keeps what it has parsed of a page even after it writes that
// page whole, so one that also ran SQL on the table would damage it.
func (db *DB) WritePages(ctx context.Context, table, definition string, use func(*PageWriter) error) error {
	if sqlite3.SQLITE_VERSION != testedVersion {
		return ErrNeedsSQL
	}
	// The next checkpoint must wait until the log is on the disk. SQLite holds no lock on that file, so it may be opened.
	defer startFlush(db.target + walSuffix)
	return db.withWriter(ctx, db.pagePool, func(conn *Conn) error {
		return inTransaction(ctx, conn, func(conn *Conn) error { return conn.writePages(ctx, table, definition, use) })
	})
}

// writePages tests every condition while the write lock is held, since another client may change the file until then.
func (c *Conn) writePages(ctx context.Context, table, definition string, use func(*PageWriter) error) error {
	w := new(PageWriter)
	if err := c.GetContext(ctx, &w.count, "PRAGMA page_count"); err != nil { // The header's count may be out of date.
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

// supportsPageWrites reports whether a file, by its first page, needs nothing but the table's own pages to be written.
func supportsPageWrites(first []byte) bool {
	field := func(at int) uint32 { return binary.BigEndian.Uint32(first[at:]) }
	switch {
	case len(first) > 32768: // A page of 64 KiB encodes its offsets otherwise.
		return false
	case first[reservedBytesOffset] != 0: // They may hold a checksum of the page.
		return false
	case field(autoVacuumOffset) != 0: // Its pointer maps name the parent of each page.
		return false
	case field(freePagesOffset) != 0: // Only SQLite uses them again.
		return false
	default:
		return field(schemaFormatOffset) == 4 // An older one has no serial types for 0 and 1.
	}
}

// PageSize returns the size of each page.
func (w *PageWriter) PageSize() int { return len(w.header) }

// NewPage returns the number of a page that is added to the file. It must then be written.
func (w *PageWriter) NewPage() uint32 {
	const lockByte = 1 << 30 // The page that holds it is never used (1.4).
	w.count++
	if w.count == uint32(lockByte/w.PageSize()+1) {
		w.count++
	}
	return w.count
}

// WritePage replaces a page.
func (w *PageWriter) WritePage(ctx context.Context, number uint32, page []byte) error {
	w.writeStmt.Bind(int64(number))
	w.writeStmt.Bind(page)
	_, err := w.writeStmt.Exec(ctx)
	return err
}
