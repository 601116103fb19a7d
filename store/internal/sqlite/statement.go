package sqlite

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
)

// A Statement is a driver-level prepared statement, for reading and writing rows in
// bulk. It bypasses database/sql, whose conversions and locking for every value make a
// scan about 60% slower and an insert about 10% slower.
type Statement struct {
	conn     driver.Conn
	prepared contextStmt
	args     []driver.NamedValue
	row      Record
}

type contextStmt interface {
	io.Closer
	driver.StmtExecContext
	driver.StmtQueryContext
}

// prepare prepares query on raw, a driver connection obtained from [sql.Conn.Raw].
func prepare(raw any, query string) (*Statement, error) {
	conn := raw.(driver.Conn)
	prepared, err := conn.Prepare(query)
	if err != nil {
		return nil, err
	}
	return &Statement{conn: conn, prepared: prepared.(contextStmt)}, nil
}

// withSecondStatement prepares query on the same connection as s, calls use with it,
// and then closes it. [Conn.WithStatement] cannot be nested, because it locks the
// connection.
func (s *Statement) withSecondStatement(query string, use func(*Statement) error) error {
	return withStatement(s.conn, query, use)
}

func withStatement(raw any, query string, use func(*Statement) error) error {
	s, err := prepare(raw, query)
	if err != nil {
		return err
	}
	defer s.close()
	return use(s)
}

func (s *Statement) close() {
	_ = s.prepared.Close() // Close can only repeat the statement's last error.
}

// Bind appends an argument for the next call to Exec or Query.
func (s *Statement) Bind(value driver.Value) {
	s.args = append(s.args, driver.NamedValue{Ordinal: len(s.args) + 1, Value: value})
}

// Exec executes the statement and returns the number of rows that it changed. It checks
// ctx only before starting, so the statement should be fast. Passing ctx to the driver
// would start a goroutine for every call.
func (s *Statement) Exec(ctx context.Context) (int64, error) {
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	result, err := s.prepared.ExecContext(context.WithoutCancel(ctx), s.args)
	s.args = s.args[:0]
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Query executes the statement and calls visit for each row. The Record is reused
// between calls.
func (s *Statement) Query(ctx context.Context, visit func(*Record) error) error {
	// Passing ctx to the driver would add overhead to every row, and still would not
	// interrupt the search for the next row. The loop below checks it instead.
	rows, err := s.prepared.QueryContext(context.WithoutCancel(ctx), s.args)
	s.args = s.args[:0]
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	row := &s.row
	if row.values == nil {
		row.values = make([]driver.Value, len(rows.Columns()))
	}
	for ctx.Err() == nil {
		if err := rows.Next(row.values); err != nil {
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		row.next, row.Err = 0, nil
		if err := visit(row); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// A Record is one row of a result, which is read one column at a time. The schema fixes
// the type of each column, so a value of any other type indicates corruption.
type Record struct {
	values []driver.Value
	next   int
	Err    error // Not nil if a column that was read has an invalid value.
}

// Value reads the next column.
func (r *Record) Value() driver.Value {
	r.next++
	return r.values[r.next-1]
}

// IsAtEnd reports whether every column has been read.
func (r *Record) IsAtEnd() bool { return r.next == len(r.values) }

// Integer reads the next column, which must be an integer.
func (r *Record) Integer() int64 {
	value, ok := r.Value().(int64)
	r.Require(ok)
	return value
}

// Text reads the next column, which must be text or NULL. It returns "" for NULL.
func (r *Record) Text() string {
	value := r.Value()
	text, ok := value.(string)
	r.Require(ok || value == nil)
	return text
}

// Require sets r.Err if ok is false. Use it to report a value that is invalid for its column.
func (r *Record) Require(ok bool) {
	if !ok {
		r.Err = errWrongType
	}
}
