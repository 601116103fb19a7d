package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
)

// A statement is a prepared statement of the driver itself, for the loops that
// move rows in bulk. database/sql converts and locks for every value, which
// costs a scan about 60% more, and an insert 10%.
type statement struct {
	prepared contextStmt
	args     []driver.NamedValue
	row      record
}

type contextStmt interface {
	io.Closer
	driver.StmtExecContext
	driver.StmtQueryContext
}

// withStatement prepares query on conn for the length of use.
func withStatement(conn *connection, query string, use func(*statement) error) error {
	return conn.Raw(func(raw any) error {
		s, err := prepare(raw, query)
		if err != nil {
			return err
		}
		defer s.close()
		return use(s)
	})
}

// prepare prepares query on what [sql.Conn.Raw] gives.
func prepare(raw any, query string) (*statement, error) {
	prepared, err := raw.(driver.Conn).Prepare(query)
	if err != nil {
		return nil, err
	}
	return &statement{prepared: prepared.(contextStmt)}, nil
}

func (s *statement) close() {
	_ = s.prepared.Close() // It can only repeat the last error.
}

// bind adds the next argument of the next run.
func (s *statement) bind(value driver.Value) {
	s.args = append(s.args, driver.NamedValue{Ordinal: len(s.args) + 1, Value: value})
}

// exec runs a brief statement, unless ctx has ended, and returns the number of rows that it
// changed. Given ctx, the driver would start a goroutine to watch it.
func (s *statement) exec(ctx context.Context) (int64, error) {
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

// query runs the statement and visits its rows. The record is reused.
func (s *statement) query(ctx context.Context, visit func(*record) error) error {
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
		row.next, row.err = 0, nil
		if err := visit(row); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// A record is a row of a result, read column by column. The schema fixes each
// column's type, so a value of another type is damage.
type record struct {
	values []driver.Value
	next   int
	err    error // The first sign of damage.
}

func (r *record) value() driver.Value {
	r.next++
	return r.values[r.next-1]
}

func (r *record) integer() int64 {
	value, ok := r.value().(int64)
	r.require(ok)
	return value
}

// text reads a column of text, or "" for NULL.
func (r *record) text() string {
	value := r.value()
	text, ok := value.(string)
	r.require(ok || value == nil)
	return text
}

// require marks the record as damaged unless it keeps a rule of the schema.
func (r *record) require(ok bool) {
	if !ok {
		r.err = errUnsoundRow
	}
}
