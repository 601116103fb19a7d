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

// readPages visits the selected rows by walking the table's pages, if the filter can. Otherwise
// it only checks the pages, and leaves the rows for SQLite to read.
func readPages[R any](ctx context.Context, conn *sqlite.Conn, t table[R], f filter[R], visit func(*R) error) (walked bool, _ error) {
	version := conn.Version()
	err := conn.ReadPages(ctx, string(t.schema().name), func(p *sqlite.Pages) error {
		tree := pages.Tree{Root: p.Root, Page: func(number uint32) ([]byte, error) { return p.Read(ctx, number) }}
		walked = f.walk != nil && p.Definition == circlesDefinition(version)
		switch {
		case walked:
			return f.walk(tree, version, visit)
		case f.span != nil:
			return tree.Check(*f.span)
		}
		return nil
	})
	if errors.Is(err, pages.ErrDamaged) {
		err = sqlite.DamageError(err.Error())
	}
	return walked, err
}

// walkCircles is the short cut for every scan of circles: it reads the table's pages, which costs a
// tenth of having SQLite hand over each value. It also sees damage that SQLite would pass over, such
// as a page whose keys lie outside its parent's bounds.
func walkCircles(tree pages.Tree, version int, box pages.Box, visit func(*JosephusResult) error) error {
	var result JosephusResult
	return tree.Walk(box, func(row *pages.Row) error {
		result.N, result.K, result.Winner = row[0], row[1], row[2]
		result.Cached = result.isPossible() && (version < checksumsSince || row[3] == checksum(row[0], row[1], row[2]))
		return visit(&result)
	})
}
