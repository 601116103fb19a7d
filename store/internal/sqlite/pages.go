package sqlite

import (
	"context"

	sqlite3 "modernc.org/sqlite/lib"
)

// This file reaches whole pages, through SQLite's own table sqlite_dbpage.

// An offset in a file's header; see section 1.3 of sqlite.org/fileformat2.html.
const reservedBytesAt = 20

// WithPages runs use on one snapshot of a table, if just that CREATE statement defines it. It gives
// the number of the root, and a function that returns a page without its reserved bytes, or nil.
func (c *Conn) WithPages(ctx context.Context, definition string, use func(root uint32, page func(uint32) ([]byte, error)) error) (found bool, _ error) {
	steady := context.WithoutCancel(ctx) // The driver may report ctx's end for a statement that ran.
	if _, err := c.ExecContext(steady, "BEGIN"); err != nil {
		return false, err
	}
	defer func() { _, _ = c.ExecContext(steady, "ROLLBACK") }()
	var root uint32
	if err := c.GetContext(ctx, &root, "SELECT coalesce(max(rootpage), 0) FROM sqlite_schema WHERE sql = ?", definition); root == 0 || err != nil {
		return false, err
	}
	err := c.WithStatement("SELECT data FROM sqlite_dbpage WHERE pgno = ?", func(s *Statement) error {
		reserved := 0
		page := func(number uint32) (data []byte, err error) {
			s.Bind(int64(number))
			err = s.Query(ctx, func(r *Record) error {
				data, _ = r.Value().([]byte)
				return nil
			})
			return data[:max(len(data)-reserved, 0)], err
		}
		header, err := page(1)
		if err != nil {
			return err
		}
		if len(header) > reservedBytesAt {
			reserved = int(header[reservedBytesAt])
		}
		found = true
		return use(root, page)
	})
	if !found && sqliteCode(err) == sqlite3.SQLITE_ERROR { // This SQLite has no sqlite_dbpage.
		return false, nil
	}
	return found, err
}
