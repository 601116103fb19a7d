package store

import (
	"context"
	"fmt"

	"github.com/jmoiron/sqlx"
)

// A connection is one of the pool's, held for as long as it works, with what it has prepared.
type connection struct {
	*sqlx.Conn
	singles map[Table]*statement
}

func connect(ctx context.Context, pool *sqlx.DB) (*connection, error) {
	conn, err := pool.Connx(ctx)
	if err != nil {
		return nil, err
	}
	return &connection{Conn: conn, singles: map[Table]*statement{}}, nil
}

// close returns the connection, if there is one, to the pool.
func (c *connection) close() {
	if c == nil {
		return
	}
	for _, s := range c.singles {
		s.close()
	}
	_ = c.Close()
}

// makeRoom empties the page cache before bulk work. The connections of a process share it, and
// once idle ones hold it all, a busy one reads its pages again for every row.
func (c *connection) makeRoom(ctx context.Context) {
	_, _ = c.ExecContext(ctx, "PRAGMA shrink_memory") // The work will report any fault.
}

// lookUpOne is [lookUp] for the answer of one row. Writing and preparing a statement costs
// several times what running it does, so this one stays prepared.
func lookUpOne[R any](ctx context.Context, db *database, t solver[R], row *R) (found bool, _ error) {
	l := t.schema()
	err := db.read(ctx, func(conn *connection) error {
		return conn.Raw(func(raw any) (err error) {
			s := conn.singles[l.name]
			if s == nil {
				s, err = prepare(raw, fmt.Sprintf("SELECT %s FROM %s WHERE (%s) = (%s)", list(l.columns), l.name, list(l.key), placeholders(len(l.key))))
				if err != nil {
					return err
				}
				conn.singles[l.name] = s
			}
			t.bindKey(s, row)
			return s.query(ctx, func(r *record) error {
				var stored R
				if err := readMatch(t, r, row, &stored); err != nil {
					return err
				}
				t.copyAnswer(row, &stored)
				found = true
				return nil
			})
		})
	})
	return found, err
}
