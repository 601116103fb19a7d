package store

import (
	"context"
	"errors"
	"strings"

	"github.com/winners/winners/migrations"
	"github.com/winners/winners/store/internal/pages"
	"github.com/winners/winners/store/internal/sqlite"
)

// circlesDefinition returns the statement that defines the table of circles at a schema version, as
// SQLite keeps it. A table that a user has altered has another, and is read and filled by plain SQL.
func circlesDefinition(version int) string {
	script, _ := migrations.FS.ReadFile("0001_tables.sql") // It is embedded.
	first, _, _ := strings.Cut(string(script), ";")
	if version < checksumsSince {
		return first
	}
	const last = "winner INTEGER NOT NULL" // ALTER TABLE splices the new column in after it.
	return strings.Replace(first, last, last+", answer_checksum INTEGER", 1)
}

// walkCircles is the short cut for every scan of circles: it reads the table's pages, which costs a
// tenth of having SQLite hand over each value. It also sees damage that SQLite would pass over, such
// as a page whose keys lie outside its parent's bounds. done is false if it cannot be used.
func walkCircles(ctx context.Context, conn *sqlite.Conn, box pages.Box, visit func(*JosephusResult) error) (done bool, _ error) {
	version := conn.Version()
	return conn.WithPages(ctx, circlesDefinition(version), func(root uint32, page func(uint32) ([]byte, error)) error {
		var result JosephusResult
		err := pages.Tree{Root: root, Page: page}.Walk(box, func(row *pages.Row) error {
			result.N, result.K, result.Winner = row[0], row[1], row[2]
			result.Cached = result.isPossible() && (version < checksumsSince || row[3] == checksum(row[0], row[1], row[2]))
			return visit(&result)
		})
		if errors.Is(err, pages.ErrDamaged) {
			return sqlite.DamageError(err.Error())
		}
		return err
	})
}
