package sqlite

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
)

// A Statement is a prepared statement of the driver itself, for the loops that
// move rows in bulk. database/sql converts and locks for every value, which
// costs a scan about 60% more, and an insert 10%.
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

// prepare prepares query on what [sql.Conn.Raw] gives.
func prepare(raw any, query string) (*Statement, error) {
	conn := raw.(driver.Conn)
	prepared, err := conn.Prepare(query)
	if err != nil {
		return nil, err
	}
	return &Statement{conn: conn, prepared: prepared.(contextStmt)}, nil
}

// withSecondStatement is [Conn.WithStatement] for a connection that is already held for this statement.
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
	_ = s.prepared.Close() // It can only repeat the last error.
}

// Bind adds the next argument of the next run.
func (s *Statement) Bind(value driver.Value) {
	s.args = append(s.args, driver.NamedValue{Ordinal: len(s.args) + 1, Value: value})
}

// Exec runs a brief statement, unless ctx has ended, and returns the number of rows that it
// changed. Given ctx, the driver would start a goroutine to watch it.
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

// Query runs the statement and visits its rows. The record is reused.
func (s *Statement) Query(ctx context.Context, visit func(*Record) error) error {
	// Given ctx, the driver would spend time on it for every row, and still not
	// interrupt the search for one. It is checked below instead.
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

// A Record is a row of a result, read column by column. The schema fixes each
// column's type, so a value of another type is damage.
type Record struct {
	values []driver.Value
	next   int
	Err    error // The first sign of damage.
}

// Value reads the next column.
func (r *Record) Value() driver.Value {
	r.next++
	return r.values[r.next-1]
}

// IsAtEnd reports whether every column has been read.
func (r *Record) IsAtEnd() bool { return r.next == len(r.values) }

// Integer reads a column of integers.
func (r *Record) Integer() int64 {
	value, ok := r.Value().(int64)
	r.Require(ok)
	return value
}

// Text reads a column of text, or "" for NULL.
func (r *Record) Text() string {
	value := r.Value()
	text, ok := value.(string)
	r.Require(ok || value == nil)
	return text
}

// Require marks the record as damaged unless a value is one that its column can hold.
func (r *Record) Require(ok bool) {
	if !ok {
		r.Err = errWrongType
	}
}
