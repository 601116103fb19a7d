package sqlite

import (
	"context"
	"sync/atomic"

	"github.com/jmoiron/sqlx"
)

// A Conn is one of the pool's, held for as long as it works, with what it has prepared.
type Conn struct {
	*sqlx.Conn
	statements map[statementKey]*Statement
	version    *atomic.Int64
}

type statementKey struct {
	name    string
	version int
}

// Version returns the schema version of the connection's file.
func (c *Conn) Version() int { return int(c.version.Load()) }

func connect(ctx context.Context, pool *sqlx.DB, version *atomic.Int64) (*Conn, error) {
	conn, err := pool.Connx(ctx)
	if err != nil {
		return nil, err
	}
	return &Conn{Conn: conn, statements: map[statementKey]*Statement{}, version: version}, nil
}

// close returns the connection, if there is one, to the pool.
func (c *Conn) close() {
	if c == nil {
		return
	}
	for _, s := range c.statements {
		s.close()
	}
	_ = c.Close()
}

// ReleaseMemory empties the connection's page cache before bulk work. Each connection has its own limit,
// but those of a process recycle from one list of pages. Without this, a busy one can be left
// reading its pages again for every row.
func (c *Conn) ReleaseMemory(ctx context.Context) {
	_, _ = c.ExecContext(ctx, "PRAGMA shrink_memory") // The work will report any fault.
}

// UseSmallPageCache suits the connection to work that passes through the pages in order, until restore
// is called. A wide cache would only cost its memory, and the time to touch that for the first time.
func (c *Conn) UseSmallPageCache(ctx context.Context) (restore func()) {
	_, _ = c.ExecContext(ctx, "PRAGMA cache_size(-1024)") // The work will report any fault.
	return func() { _, _ = c.ExecContext(context.WithoutCancel(ctx), "PRAGMA "+largePageCache) }
}

// ignoreChecks lets rows that break a CHECK through, until restore is called.
func (c *Conn) ignoreChecks(ctx context.Context) (restore func()) {
	_, _ = c.ExecContext(ctx, "PRAGMA ignore_check_constraints = 1") // The work will report any fault.
	return func() { _, _ = c.ExecContext(context.WithoutCancel(ctx), "PRAGMA ignore_check_constraints = 0") }
}

// WithStatement prepares query for the length of use.
func (c *Conn) WithStatement(query string, use func(*Statement) error) error {
	return c.Raw(func(raw any) error { return withStatement(raw, query, use) })
}

// WithCachedStatement is WithStatement for a query that stays prepared, under a name, for as long as
// the connection and the schema version last.
func (c *Conn) WithCachedStatement(name string, query func() string, use func(*Statement) error) error {
	return c.Raw(func(raw any) (err error) {
		key := statementKey{name, c.Version()}
		s := c.statements[key]
		if s == nil {
			if s, err = prepare(raw, query()); err != nil {
				return err
			}
			c.statements[key] = s
		}
		return use(s)
	})
}
