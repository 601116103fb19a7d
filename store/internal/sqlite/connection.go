package sqlite

import (
	"context"
	"sync/atomic"

	"github.com/jmoiron/sqlx"
)

// A Conn is a connection and its cached prepared statements. A [DB] keeps reusing it,
// instead of returning it to the database/sql pool, until an operation on it fails.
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

// close closes the cached statements and returns the connection to the pool. It does
// nothing if c is nil.
func (c *Conn) close() {
	if c == nil {
		return
	}
	for _, s := range c.statements {
		s.close()
	}
	_ = c.Close()
}

// ReleaseMemory empties the connection's page cache. Call it before bulk work. Although
// each connection has its own cache limit, all connections in a process recycle pages
// from one shared list. Without this call, a busy connection can end up rereading its
// pages for every row.
func (c *Conn) ReleaseMemory(ctx context.Context) {
	_, _ = c.ExecContext(ctx, "PRAGMA shrink_memory") // Later statements report errors.
}

// UseSmallPageCache reduces the size of the connection's page cache until restore is
// called. Use it for work that reads pages sequentially, where a large cache would only
// waste memory and the time needed to initialize it.
func (c *Conn) UseSmallPageCache(ctx context.Context) (restore func()) {
	_, _ = c.ExecContext(ctx, "PRAGMA cache_size(-1024)") // Later statements report errors.
	return func() { _, _ = c.ExecContext(context.WithoutCancel(ctx), "PRAGMA "+largePageCache) }
}

// ignoreChecks disables CHECK constraints until restore is called.
func (c *Conn) ignoreChecks(ctx context.Context) (restore func()) {
	_, _ = c.ExecContext(ctx, "PRAGMA ignore_check_constraints = 1") // Later statements report errors.
	return func() { _, _ = c.ExecContext(context.WithoutCancel(ctx), "PRAGMA ignore_check_constraints = 0") }
}

// WithStatement prepares query, calls use with the statement, and then closes it.
func (c *Conn) WithStatement(query string, use func(*Statement) error) error {
	return c.Raw(func(raw any) error { return withStatement(raw, query, use) })
}

// WithCachedStatement calls use with the prepared statement that is cached under name.
// If there is none for this connection and schema version, it first prepares and caches
// the SQL that query returns.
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
