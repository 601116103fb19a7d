package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/store/internal/sqlite"
)

// This file reads and writes batches of rows, for either table.

const (
	// rowsPerStatement is large enough to make the overhead of executing a statement
	// negligible.
	rowsPerStatement = 256

	// rowsPerCommit limits the time that a bulk writer holds the lock to tens of
	// milliseconds. It is also the most rows that are lost if the process is killed.
	rowsPerCommit = 1 << 16
)

func commaList(items []string) string {
	return strings.Join(items, ", ")
}

func prefixedList(prefix string, items []string) string {
	return prefix + strings.Join(items, ", "+prefix)
}

func placeholders(count int) string {
	return commaList(slices.Repeat([]string{"?"}, count))
}

// runInChunks processes rows in chunks of up to rowsPerStatement, preparing as few
// statements as possible. query returns the SQL for a chunk of the given size, and run
// executes that statement for the rows in the interval [from, to).
func runInChunks(
	ctx context.Context, conn *sqlite.Conn, rows int,
	query func(rows int) string, run func(s *sqlite.Statement, from, to int) error,
) error {
	if rows >= rowsPerTask {
		conn.ReleaseMemory(ctx)
	}
	for from := 0; from < rows; {
		width := min(rows-from, rowsPerStatement)
		err := conn.WithStatement(query(width), func(s *sqlite.Statement) error {
			for ; from+width <= rows; from += width {
				if err := run(s, from, from+width); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// lookUp calls hit for each of rows that is in the table, passing its index and the
// stored row. The rows must be sorted and have distinct keys.
func lookUp[R any](ctx context.Context, db *sqlite.DB, t storage[R], rows []*R, hit func(i int, stored *R) error) error {
	var stored R
	return db.Read(ctx, func(conn *sqlite.Conn) error {
		if done, err := lookUpByPages(ctx, conn, t, rows, hit); done || err != nil {
			return err
		}
		if len(rows) >= rowsPerTask {
			defer conn.UseSmallPageCache(ctx)()
		}
		query := func(rows int) string { return t.schema().lookupQuery(conn, rows) }
		return runInChunks(ctx, conn, len(rows), query, func(s *sqlite.Statement, from, to int) error {
			for _, row := range rows[from:to] {
				t.bindKey(s, row)
			}
			return s.Query(ctx, func(r *sqlite.Record) error {
				i := from + int(r.Integer())
				if err := readMatch(t, r, rows[i], &stored); err != nil {
					return err
				}
				return hit(i, &stored)
			})
		})
	})
}

// lookupQuery returns a query that looks up the given number of keys. Each result row
// has the index of its key, followed by the stored columns. All column names are
// qualified, because a user may have added a column named column1.
func (ts *tableSchema) lookupQuery(conn *sqlite.Conn, rows int) string {
	tuples, matches, key := make([]string, rows), make([]string, len(ts.key)), placeholders(len(ts.key))
	for i := range tuples {
		tuples[i] = fmt.Sprintf("(%d, %s)", i, key)
	}
	for i, column := range ts.key {
		matches[i] = fmt.Sprintf("%s = asked.column%d", column, i+2)
	}
	return fmt.Sprintf("SELECT asked.column1, %s FROM (VALUES %s) AS asked CROSS JOIN %s ON %s",
		ts.storedColumns(conn), commaList(tuples), ts.name, strings.Join(matches, " AND "))
}

// readMatch decodes a row returned by a lookup into stored, and checks that it has the
// same key as wanted.
func readMatch[R any](t storage[R], from *sqlite.Record, wanted, stored *R) error {
	t.decodeRow(from, stored)
	if from.Err == nil && t.compare(wanted, stored) != 0 {
		return errMisplacedRow
	}
	return from.Err
}

// insert adds the rows that are new and overwrites stored rows that differ. It returns
// the number of rows added or changed. It commits after every rowsPerCommit rows, and
// is fastest if the rows are sorted.
func insert[R any](ctx context.Context, db *sqlite.DB, t storage[R], rows []*R) (added int64, err error) {
	for part := range slices.Chunk(rows, rowsPerCommit) {
		changed, err := int64(0), sqlite.ErrNeedsSQL
		if paged, ok := t.(pageTable[R]); ok {
			changed, err = paged.insertByPages(ctx, db, part)
		}
		if errors.Is(err, sqlite.ErrNeedsSQL) {
			err = db.Write(ctx, func(conn *sqlite.Conn) (err error) {
				changed, err = insertTx(ctx, conn, t, part)
				return err
			})
		}
		if err != nil {
			return added, err
		}
		added += changed
	}
	return added, nil
}

// insertTx inserts or updates rows with SQL, inside the caller's transaction. It
// returns the number of rows added or changed.
func insertTx[R any](ctx context.Context, conn *sqlite.Conn, t storage[R], rows []*R) (added int64, err error) {
	var hasTriggers bool
	const query = "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE type = 'trigger')"
	if err := conn.GetContext(ctx, &hasTriggers, query); err != nil {
		return 0, err
	}
	run := func(s *sqlite.Statement, from, to int) error {
		for _, row := range rows[from:to] {
			t.bindKey(s, row)
			t.bindRest(s, row)
		}
		changed, err := s.Exec(ctx)
		added += changed
		return err
	}
	ts := t.schema()
	if !hasTriggers {
		err = runInChunks(ctx, conn, len(rows), ts.upsertQuery, run)
		return added, err
	}
	// OR FAIL and DO UPDATE would both override the conflict clauses in a user's
	// triggers, so use a plain UPDATE followed by a plain INSERT.
	if err = runInChunks(ctx, conn, len(rows), ts.updateQuery, run); err == nil {
		err = runInChunks(ctx, conn, len(rows), ts.insertQuery, run)
	}
	return added, err
}

// valuesClause returns a VALUES clause with placeholders for the given number of rows.
func (ts *tableSchema) valuesClause(rows int) string {
	return "VALUES " + commaList(slices.Repeat([]string{"(" + placeholders(len(ts.columns)) + ")"}, rows))
}

// upsertQuery returns a statement that inserts new rows and updates those that differ.
//
// OR FAIL avoids the statement journal, which SQLite needs only to undo a partly
// executed statement. Here any error rolls back the whole transaction. Unlike OR
// IGNORE, it reports a violated CHECK constraint. Unlike OR REPLACE, the update
// preserves columns that a user added.
func (ts *tableSchema) upsertQuery(rows int) string {
	rest := ts.columns[len(ts.key):]
	return fmt.Sprintf("INSERT OR FAIL INTO %s (%s) %s ON CONFLICT (%s) DO UPDATE SET (%s) = (%s) WHERE (%[5]s) IS NOT (%[6]s)",
		ts.name, commaList(ts.columns), ts.valuesClause(rows), commaList(ts.key), commaList(rest), prefixedList("excluded.", rest))
}

// insertQuery returns a statement that inserts new rows and ignores existing ones.
func (ts *tableSchema) insertQuery(rows int) string {
	return fmt.Sprintf("INSERT INTO %s (%s) %s ON CONFLICT (%s) DO NOTHING",
		ts.name, commaList(ts.columns), ts.valuesClause(rows), commaList(ts.key))
}

// updateQuery returns a statement that updates the existing rows that differ.
func (ts *tableSchema) updateQuery(rows int) string {
	given := make([]string, len(ts.columns))
	for i := range given {
		given[i] = fmt.Sprintf("given.column%d", i+1)
	}
	table, keys := string(ts.name)+".", len(ts.key)
	return fmt.Sprintf("UPDATE %s SET (%s) = (%s) FROM (%s) AS given WHERE (%s) = (%s) AND (%s) IS NOT (%[3]s)",
		ts.name, commaList(ts.columns[keys:]), commaList(given[keys:]), ts.valuesClause(rows),
		prefixedList(table, ts.key), commaList(given[:keys]), prefixedList(table, ts.columns[keys:]))
}

func pointers[R any](rows []R) []*R {
	each := make([]*R, len(rows))
	for i := range rows {
		each[i] = &rows[i]
	}
	return each
}

// lookUpOne looks up a single row, and calls hit if it is in the table. It uses a
// cached statement, because building and preparing one costs several times as much as
// executing it.
func lookUpOne[R any](ctx context.Context, db *sqlite.DB, t storage[R], row *R, hit func(i int, stored *R)) error {
	ts := t.schema()
	return db.Read(ctx, func(conn *sqlite.Conn) error {
		query := func() string {
			return fmt.Sprintf("SELECT %s FROM %s WHERE (%s) = (%s)",
				ts.storedColumns(conn), ts.name, commaList(ts.key), placeholders(len(ts.key)))
		}
		return conn.WithCachedStatement(string(ts.name), query, func(s *sqlite.Statement) error {
			t.bindKey(s, row)
			return s.Query(ctx, func(r *sqlite.Record) error {
				var stored R
				if err := readMatch(t, r, row, &stored); err != nil {
					return err
				}
				hit(0, &stored)
				return nil
			})
		})
	})
}
