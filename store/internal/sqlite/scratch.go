package sqlite

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/jmoiron/sqlx"
)

// pageCountAt is an offset in a file's header; see section 1.3 of sqlite.org/fileformat2.html.
const pageCountAt = 28

// A scratch database has one table, whose root is ScratchRoot, in pages of ScratchPageSize.
const (
	ScratchRoot     = 2
	ScratchPageSize = 16384
)

// scratches numbers the scratch databases, whose names the whole process shares.
var scratches atomic.Int64

// WithScratch makes a database in memory with one table, has fill write that table's pages, and
// runs use with the URI by which to attach it. Its own connection writes the pages, because a
// connection does not notice those that it has written so.
func WithScratch(ctx context.Context, definition string, fill func(write func(number uint32, page []byte) error) error, use func(uri string) error) error {
	uri := fmt.Sprintf("file:/winners-scratch-%d?vfs=memdb", scratches.Add(1))
	pool := sqlx.MustOpen("sqlite", uri)
	defer func() { _ = pool.Close() }()
	conn, err := connect(ctx, pool, nil)
	if err != nil {
		return err
	}
	defer conn.close()
	var header []byte
	setUp := Execute(ctx, fmt.Sprintf("PRAGMA page_size = %d; PRAGMA auto_vacuum = none; PRAGMA journal_mode = off; PRAGMA cache_size = 8; %s", ScratchPageSize, definition))
	if err := cmp.Or(setUp(conn), conn.GetContext(ctx, &header, "SELECT data FROM sqlite_dbpage WHERE pgno = 1")); err != nil {
		return err
	}
	if len(header) != ScratchPageSize || binary.BigEndian.Uint32(header[pageCountAt:]) != ScratchRoot {
		return errors.New("a connection hook has changed the scratch database's layout")
	}
	err = inTransaction(ctx, conn, func(conn *Conn) error {
		return conn.WithStatement("INSERT INTO sqlite_dbpage (pgno, data) VALUES (?, ?)", func(s *Statement) error {
			count := uint32(ScratchRoot)
			write := func(number uint32, page []byte) error {
				count = max(count, number)
				s.Bind(int64(number))
				s.Bind(page)
				_, err := s.Exec(ctx)
				return err
			}
			if err := fill(write); err != nil {
				return err
			}
			binary.BigEndian.PutUint32(header[pageCountAt:], count)
			return write(1, header)
		})
	})
	if err != nil {
		return err
	}
	return use(uri)
}

// WriteAttached is [DB.Write] with another database attached as scratch.
func (db *DB) WriteAttached(ctx context.Context, uri string, use func(*Conn) error) error {
	steady := context.WithoutCancel(ctx) // Or else it might be left attached.
	return db.alter(ctx, func(conn *Conn) error {
		if _, err := conn.ExecContext(steady, "ATTACH ? AS scratch", uri); err != nil {
			return err
		}
		defer func() { _, _ = conn.ExecContext(steady, "DETACH scratch") }()
		return inTransaction(ctx, conn, use)
	})
}
