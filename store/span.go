package store

import (
	"context"
	"database/sql/driver"
	"fmt"
	"slices"
)

// A span is the rows of a table from one key up to, but not including, another.
type span struct {
	// Each is the first columns of a key: none at an end of the table, and otherwise just
	// one if that will do, since SQLite checks a longer bound again for every row.
	from, to []driver.Value
}

// condition returns the SQL that selects the span, whose arguments bind supplies.
func (p span) condition(l *tableSchema) string {
	bound := func(end []driver.Value, first int, operator string) string {
		if end == nil {
			return "TRUE"
		}
		arguments := make([]string, len(end)) // Numbered, so that a query may hold them twice.
		for i := range arguments {
			arguments[i] = fmt.Sprintf("?%d", first+i)
		}
		return fmt.Sprintf("(%s) %s (%s)", list(l.key[:len(end)]), operator, list(arguments))
	}
	return bound(p.from, 1, ">=") + " AND " + bound(p.to, 1+len(p.from), "<")
}

func (p span) bind(s *statement) {
	for _, value := range slices.Concat(p.from, p.to) {
		s.bind(value)
	}
}

// query visits the rows of a query that holds the span's condition.
func (p span) query(ctx context.Context, conn *connection, query string, visit func(*record) error) error {
	return withStatement(conn, query, func(s *statement) error {
		p.bind(s)
		return s.query(ctx, visit)
	})
}

// rowAt returns the row at an index of such a query, or nil.
func (p span) rowAt(ctx context.Context, db *database, query string, index int64) (values []driver.Value, _ error) {
	err := db.read(ctx, func(conn *connection) error {
		return p.query(ctx, conn, fmt.Sprintf("%s LIMIT 1 OFFSET %d", query, index), func(r *record) error {
			values = r.values
			return nil
		})
	})
	return values, err
}

// overlaps reports whether the cache and the attached source share a key in the span. Shards
// seldom do, and SQLite finds that out by reading the two in step.
func (p span) overlaps(ctx context.Context, conn *connection, l *tableSchema) (shared bool, _ error) {
	query := fmt.Sprintf("SELECT %[1]s FROM source.%[2]s WHERE %[3]s INTERSECT SELECT %[1]s FROM main.%[2]s WHERE %[3]s ORDER BY %[1]s LIMIT 1",
		list(l.key), l.name, p.condition(l))
	err := p.query(ctx, conn, query, func(*record) error {
		shared = true
		return nil
	})
	return shared, err
}

// divide cuts a table of some rows into spans of at most step.
func (db *database) divide(ctx context.Context, l *tableSchema, rows, step int64) ([]span, error) {
	spans := []span{{}}
	for range 2 * (rows/step + 1) { // Any two in a row have step rows, unless the file is damaged.
		last := &spans[len(spans)-1]
		keys := fmt.Sprintf("SELECT %[1]s FROM %[2]s WHERE %[3]s ORDER BY %[1]s", list(l.key), l.name, last.condition(l))
		first, err := last.rowAt(ctx, db, keys, 0)
		if err != nil {
			return nil, err
		}
		next, err := last.rowAt(ctx, db, keys, step)
		if next == nil || first == nil || err != nil {
			return spans, err
		}
		if n, ok := next[0].(int64); ok && first[0] != n {
			next = next[:1]
		}
		last.to = next
		spans = append(spans, span{from: next})
	}
	return spans, nil
}
