package store

import (
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"time"

	"github.com/jmoiron/sqlx"
)

const (
	// lockPoll is the mean time between tries for a lock. SQLite's own wait backs
	// off to 100 ms, and would miss the gaps between a bulk writer's commits.
	lockPoll = time.Millisecond

	// After holding the write lock for longTurn, a writer leaves it free for
	// courtesy, which is enough for a waiting one to try.
	longTurn = 10 * time.Millisecond
	courtesy = 3 * lockPoll
)

// A database is an open cache file. Its read and write methods are the only
// ways to a connection: they wait for locks, and explain what goes wrong.
type database struct {
	file     // As it was when opened.
	pool     *sqlx.DB
	version  int // Of the schema.
	lockWait time.Duration

	// unwritable is why no write can succeed, or nil.
	unwritable error
	// frozen is the file as it was when opened without locks, or nil.
	frozen fs.FileInfo
	// turn holds, while no goroutine is writing, the time when the next may.
	turn chan time.Time
}

// read runs use on a connection, and again if it finds the file locked.
func (db *database) read(ctx context.Context, use func(*sqlx.Conn) error) error {
	err := db.retry(ctx, time.Now().Add(db.lockWait), use)
	if db.frozen != nil && changedSince(db.path, db.frozen) {
		return fmt.Errorf("%s changed while it was being read without locks", db.path)
	}
	return err
}

// write runs use inside a transaction, which holds the write lock from its
// start, and commits if use returns nil.
func (db *database) write(ctx context.Context, use func(*sqlx.Conn) error) error {
	return db.alter(ctx, func(conn *sqlx.Conn) error {
		// The transaction is ended here and not by ctx, so that use can never find
		// itself outside one.
		tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
		if err != nil {
			return err
		}
		if err := use(conn); err != nil {
			_ = tx.Rollback() // After a full disk, its error only hides the cause.
			return err
		}
		return tx.Commit()
	})
}

// alter is write without the transaction, for statements that cannot run in
// one. Goroutines take turns, so a process competes for the lock only once.
func (db *database) alter(ctx context.Context, use func(*sqlx.Conn) error) error {
	if db.unwritable != nil {
		return db.unwritable
	}
	deadline := time.Now().Add(db.lockWait)
	select {
	case next := <-db.turn:
		time.Sleep(time.Until(next))
	case <-ctx.Done():
		return ctx.Err()
	}
	start := time.Now()
	defer func() {
		next := time.Now()
		if next.Sub(start) >= longTurn {
			next = next.Add(courtesy)
		}
		db.turn <- next
	}()
	return db.retry(ctx, deadline, use)
}

func (db *database) retry(ctx context.Context, deadline time.Time, use func(*sqlx.Conn) error) error {
	for {
		err := db.withConn(ctx, use)
		if !isBusy(err) || time.Now().After(deadline) {
			return explain(ctx, db.path, err)
		}
		time.Sleep(rand.N(2 * lockPoll))
	}
}

func (db *database) withConn(ctx context.Context, use func(*sqlx.Conn) error) error {
	conn, err := db.pool.Connx(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }() // It only returns to the pool.
	return use(conn)
}

// execute returns a use of a connection that runs a SQL script.
func execute(ctx context.Context, script string) func(*sqlx.Conn) error {
	return func(conn *sqlx.Conn) error {
		_, err := conn.ExecContext(ctx, script)
		return err
	}
}
