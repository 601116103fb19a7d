package store

import (
	"context"

	"github.com/winners/winners/store/internal/sqlite"
)

// A Table names one of the cache's tables.
type Table string

// The tables of the cache.
const (
	JosephusTable Table = "josephus"
	PredictTable  Table = "predict"
)

// The rest of this file is what a game supplies so that one body of code can serve both. A row,
// of type R, holds a question and, once found or solved, its answer.

// A table moves rows to and from SQLite, and solves them.
type table[R any] interface {
	schema() *tableSchema
	rank(row *R) rank
	// compare orders two rows by their keys.
	compare(a, b *R) int
	// size returns roughly the bytes that working on a stored row takes.
	size(row *R) int

	// selected selects by the table's own fields of a Selection, of which a zero one is every value.
	selected(sel Selection) filter[R]
	// around selects at least the keys of some sorted rows, and as few others as it quickly can.
	around(rows []R) filter[R]

	// insertByPages is [insert] for the rows of one transaction, unless it returns [sqlite.ErrNeedsSQL].
	insertByPages(ctx context.Context, db *sqlite.DB, rows []*R) (added int64, err error)
	bindKey(to *sqlite.Statement, row *R)
	// bindRest binds the columns after the key.
	bindRest(to *sqlite.Statement, row *R)
	// read reads all the columns, and marks the record if one has the wrong type.
	read(from *sqlite.Record, row *R)
	// isSound reports whether a row that was read keeps its checksum and the rules of its table.
	isSound(row *R) bool
	// markUnsound makes isSound false for a row.
	markUnsound(row *R)
	// describe returns a row's question and its answer, for a message.
	describe(row *R) (question, answer string)

	// family is the same, and not 0, for rows whose solving shares work.
	family(row *R) uint64
	// solver returns a function that answers the rows of one family, in key order.
	solver(family uint64) func(ctx context.Context, row *R) error
	// cost returns about how many steps solving a row alone takes.
	cost(row *R) int64
	// copyAnswer answers a row by another with the same key.
	copyAnswer(to, from *R)

	// question returns what a stored row asks. The error is errNoQuestion if the row
	// need not say, and otherwise tells how the row contradicts itself.
	question(stored *R) (R, error)
	// agree reports whether two rows with one key store the same values.
	agree(a, b *R) bool
}

// A tableSchema names a table and its columns. The key's columns come first, and the checksum last.
type tableSchema struct {
	name         Table
	key, columns []string
}
