package store

import (
	"context"
	"errors"
	"strings"

	"github.com/winners/winners/migrations"
	"github.com/winners/winners/store/internal/pages"
	"github.com/winners/winners/store/internal/sqlite"
)

// circlesDefinition is the statement that made the table of circles, as SQLite keeps it. A table
// that has been altered has another, and is read and filled by plain SQL.
var circlesDefinition = func() string {
	script, _ := migrations.FS.ReadFile("0001_tables.sql") // It is embedded.
	first, _, _ := strings.Cut(string(script), ";")
	return first
}()

// walkCircles is the short cut for every scan of circles: it reads the table's pages, which costs a
// tenth of having SQLite hand over each value. It also sees damage that SQLite would pass over, such
// as a page whose keys lie outside its parent's bounds. done is false if the table has been altered.
func walkCircles(ctx context.Context, conn *sqlite.Conn, box pages.Box, visit func(*JosephusResult) error) (done bool, _ error) {
	return conn.WithPages(ctx, circlesDefinition, func(root uint32, page func(uint32) ([]byte, error)) error {
		result := JosephusResult{Cached: true}
		err := pages.Tree{Root: root, Page: page}.Walk(box, func(row *pages.Row) error {
			result.N, result.K, result.Winner = row[0], row[1], row[2]
			if !result.isPossible() {
				return sqlite.ErrUnsoundRow
			}
			return visit(&result)
		})
		if errors.Is(err, pages.ErrDamaged) {
			return sqlite.DamageError(err.Error())
		}
		return err
	})
}
