package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/store/internal/sqlite"
)

// This file moves rows in bulk, to and from any table.

const (
	// rowsPerStatement is where the cost of a statement stops showing.
	rowsPerStatement = 256

	// rowsPerCommit keeps a bulk writer's hold on the lock to some tens of
	// milliseconds, and is all that a kill can cost.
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

// runInChunks deals rows out to as few runs of a statement as it can. query
// writes the statement for a number of rows, and run runs it for rows[from:to].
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

// lookUp calls hit with the index and the stored row of each row that is in the
// table. The rows must have distinct keys and be sorted.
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

// lookupQuery returns the query that finds a number of keys, and gives each row found after the index of its key.
// Every name is qualified, since a user may have added a column1.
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

// readMatch reads the row that a look-up returned, and checks that it is the one asked for.
func readMatch[R any](t storage[R], from *sqlite.Record, wanted, stored *R) error {
	t.decodeRow(from, stored)
	if from.Err == nil && t.compare(wanted, stored) != 0 {
		return errMisplacedRow
	}
	return from.Err
}

// insert stores the rows that are new, mends those that differ, and returns how many both were. It
// commits as it goes, and is quickest when the rows are sorted.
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

// insertTx is insert by SQL, inside a transaction that is already open.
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
	// Both OR FAIL and DO UPDATE override the conflict clauses inside the triggers that they fire.
	if err = runInChunks(ctx, conn, len(rows), ts.updateQuery, run); err == nil {
		err = runInChunks(ctx, conn, len(rows), ts.insertQuery, run)
	}
	return added, err
}

// valuesClause returns the VALUES clause for a number of whole rows.
func (ts *tableSchema) valuesClause(rows int) string {
	return "VALUES " + commaList(slices.Repeat([]string{"(" + placeholders(len(ts.columns)) + ")"}, rows))
}

// upsertQuery returns the statement that inserts the new rows, and updates those that differ.
//
// OR FAIL spares SQLite the journal that undoes half a statement: the whole transaction is undone
// anyway. Unlike OR IGNORE, it reports a broken CHECK. Unlike OR REPLACE, an update keeps a user's columns.
func (ts *tableSchema) upsertQuery(rows int) string {
	rest := ts.columns[len(ts.key):]
	return fmt.Sprintf("INSERT OR FAIL INTO %s (%s) %s ON CONFLICT (%s) DO UPDATE SET (%s) = (%s) WHERE (%[5]s) IS NOT (%[6]s)",
		ts.name, commaList(ts.columns), ts.valuesClause(rows), commaList(ts.key), commaList(rest), prefixedList("excluded.", rest))
}

// insertQuery returns the statement that inserts only the new rows.
func (ts *tableSchema) insertQuery(rows int) string {
	return fmt.Sprintf("INSERT INTO %s (%s) %s ON CONFLICT (%s) DO NOTHING",
		ts.name, commaList(ts.columns), ts.valuesClause(rows), commaList(ts.key))
}

// updateQuery returns the statement that updates only the rows that differ.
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

// lookUpOne is [lookUp] for one row. Writing and preparing a statement costs several times what
// running it does, so this one stays prepared.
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
