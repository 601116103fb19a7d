package sqlite

import (
	"context"
	"slices"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"
)

// This file reads whole pages through SQLite's sqlite_dbpage virtual table.

// Offsets in the database header. See section 1.3 of
// https://sqlite.org/fileformat2.html.
const (
	reservedBytesOffset = 20
	pageCountOffset     = 28
	freePagesOffset     = 36
	schemaFormatOffset  = 44
	autoVacuumOffset    = 52
)

// Pages provides access to the pages of one WITHOUT ROWID table during one transaction.
type Pages struct {
	Definition string // The table's CREATE statement.
	Root       uint32

	hasIndexOrTrigger bool
	otherRoots        []uint32
	header            []byte // The file's first page.
	readStmt          *Statement
	buffer            *blobBuffer
}

// ReadPage returns a page without its reserved bytes. It returns nil if the page cannot
// belong to the table, because it does not exist or is the root of another B-tree. The
// result is valid until the next call.
func (p *Pages) ReadPage(ctx context.Context, number uint32) ([]byte, error) {
	if slices.Contains(p.otherRoots, number) {
		return nil, nil
	}
	page, err := p.readWhole(ctx, number)
	return page[:max(len(page)-int(p.header[reservedBytesOffset]), 0)], err
}

func (p *Pages) readWhole(ctx context.Context, number uint32) (page []byte, _ error) {
	p.readStmt.Bind(p.buffer.id)
	p.readStmt.Bind(int64(number))
	err := p.readStmt.Query(ctx, func(*Record) error {
		page = p.buffer.data
		return nil
	})
	return page, err
}

// ReadPages calls use with the pages of a table, in a read transaction. If the pages
// cannot be accessed directly, it returns nil without calling use.
func (c *Conn) ReadPages(ctx context.Context, table string, use func(*Pages) error) error {
	defer c.UseSmallPageCache(ctx)()
	// With a canceled context, the driver may return an error for a statement that was
	// executed.
	uncanceledCtx := context.WithoutCancel(ctx)
	if _, err := c.ExecContext(uncanceledCtx, "BEGIN"); err != nil {
		return err
	}
	defer func() { _, _ = c.ExecContext(uncanceledCtx, "ROLLBACK") }()
	return c.withPages(ctx, table, use)
}

// withPages calls use with the pages of a table, in the caller's transaction. If the
// pages cannot be accessed directly, it returns nil without calling use.
func (c *Conn) withPages(ctx context.Context, table string, use func(*Pages) error) error {
	p, err := c.findPages(ctx, table)
	if p == nil {
		return err
	}
	p.buffer = newBlobBuffer()
	defer p.buffer.close()
	err = c.WithStatement("SELECT "+copyBlobFunction+"(data, ?) FROM sqlite_dbpage WHERE pgno = ?", func(readStmt *Statement) error {
		p.readStmt = readStmt
		header, err := p.readWhole(ctx, 1)
		if header == nil {
			return err
		}
		p.header = slices.Clone(header)
		return use(p)
	})
	// SQLite was built without sqlite_dbpage.
	if p.header == nil && sqliteCode(err) == sqlite3.SQLITE_ERROR {
		return nil
	}
	return err
}

// findPages looks up a table in the schema. It returns nil unless the table exists and
// is a WITHOUT ROWID table.
func (c *Conn) findPages(ctx context.Context, table string) (*Pages, error) {
	var objects []struct {
		Name, Owner, SQL string
		RootPage         uint32
	}
	const query = `SELECT name, tbl_name AS owner, coalesce(sql, '') AS sql, coalesce(rootpage, 0) AS rootpage
		FROM sqlite_schema`
	if err := c.SelectContext(ctx, &objects, query); err != nil {
		return nil, err
	}
	p := &Pages{otherRoots: []uint32{1}} // Page 1 is the root of sqlite_schema.
	for _, object := range objects {
		// A trigger can have the same name as the table, but has no root page.
		if object.RootPage > 0 && strings.EqualFold(object.Name, table) {
			p.Definition, p.Root = object.SQL, object.RootPage
			continue
		}
		p.otherRoots = append(p.otherRoots, object.RootPage)
		if strings.EqualFold(object.Owner, table) {
			p.hasIndexOrTrigger = true
		}
	}
	if !strings.Contains(p.Definition, "WITHOUT ROWID") {
		return nil, nil
	}
	return p, nil
}
