package sqlite

import (
	"context"

	"github.com/jmoiron/sqlx"
)

// A Conn is one of the pool's, held for as long as it works, with what it has prepared.
type Conn struct {
	*sqlx.Conn
	kept map[string]*Statement
}

func connect(ctx context.Context, pool *sqlx.DB) (*Conn, error) {
	conn, err := pool.Connx(ctx)
	if err != nil {
		return nil, err
	}
	return &Conn{Conn: conn, kept: map[string]*Statement{}}, nil
}

// close returns the connection, if there is one, to the pool.
func (c *Conn) close() {
	if c == nil {
		return
	}
	for _, s := range c.kept {
		s.close()
	}
	_ = c.Close()
}

// MakeRoom empties the connection's page cache before bulk work. Each connection has its own limit,
// but those of a process recycle from one list of pages. Without this, a busy one can be left
// reading its pages again for every row.
func (c *Conn) MakeRoom(ctx context.Context) {
	_, _ = c.ExecContext(ctx, "PRAGMA shrink_memory") // The work will report any fault.
}

// NarrowPageCache suits the connection to work that passes through the pages in order, until restore
// is called. A wide cache would only cost its memory, and the time to touch that for the first time.
func (c *Conn) NarrowPageCache(ctx context.Context) (restore func()) {
	_, _ = c.ExecContext(ctx, "PRAGMA cache_size(-1024)") // The work will report any fault.
	return func() { _, _ = c.ExecContext(context.WithoutCancel(ctx), "PRAGMA "+widePageCache) }
}

// WithStatement prepares query for the length of use.
func (c *Conn) WithStatement(query string, use func(*Statement) error) error {
	return c.Raw(func(raw any) error {
		s, err := prepare(raw, query)
		if err != nil {
			return err
		}
		defer s.close()
		return use(s)
	})
}

// WithKeptStatement is WithStatement for a query that stays prepared, under a name, for as long as
// the connection lasts.
func (c *Conn) WithKeptStatement(name string, query func() string, use func(*Statement) error) error {
	return c.Raw(func(raw any) (err error) {
		s := c.kept[name]
		if s == nil {
			if s, err = prepare(raw, query()); err != nil {
				return err
			}
			c.kept[name] = s
		}
		return use(s)
	})
}
