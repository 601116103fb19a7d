package store

import (
	"context"
	"database/sql/driver"

	"github.com/winners/winners/store/internal/pages"
	"github.com/winners/winners/store/internal/sqlite"
)

// A Table is the name of a table in the cache.
type Table string

// The cache has one table for each game.
const (
	JosephusTable Table = "josephus" // Circles and their winners.
	PredictTable  Table = "predict"  // Arrays and their totals.
)

// A table provides the game-specific operations, so that the same code can cache both
// games. Its rows have type R. A row holds a question (a circle or an array) and, once
// it has been looked up or solved, the answer.
//
// A table may also implement [pageTable] and [grouper], which make it faster.
type table[R any] interface {
	storage[R]
	solver[R]
	checker[R]
}

// A storage describes how rows are ordered and stored in SQLite.
type storage[R any] interface {
	schema() *tableSchema
	// compare orders two rows by their keys.
	compare(a, b *R) int
	// sortKey returns the start of a row's key, in a form that is fast to sort.
	sortKey(row *R) sortKey
	// size returns the approximate memory needed to process a stored row.
	size(row *R) int

	// selected returns the filter for the fields of sel that apply to this table.
	// A field that is not set selects every value.
	selected(sel Selection) filter
	// leadingColumns returns the two columns that a filter applies to.
	leadingColumns(row *R) (key driver.Value, second int64)

	// bindKey binds the key's columns, and bindRest binds the remaining ones.
	bindKey(to *sqlite.Statement, row *R)
	bindRest(to *sqlite.Statement, row *R)
	// decodeRow reads every column into row. If a column has the wrong type, it sets from.Err.
	decodeRow(from *sqlite.Record, row *R)
}

// A solver computes the answers of rows.
type solver[R any] interface {
	// newSolver returns a function that answers the given row, and then any
	// other rows of its group in key order.
	newSolver(first *R) func(ctx context.Context, row *R) error
	// cost estimates the number of steps needed to solve a row on its own.
	cost(row *R) int64
	// copyAnswer copies the answer between two rows that have the same key.
	copyAnswer(to, from *R)
}

// A checker validates stored rows.
type checker[R any] interface {
	// isValid reports whether a stored row has a correct checksum and satisfies the
	// table's constraints.
	isValid(row *R) bool
	// question returns a copy of a stored row without its answer. It returns
	// errScoresNotStored if the row does not include its question, or another error if
	// the question is invalid.
	question(stored *R) (R, error)
	// sameAnswer reports whether two rows with the same key store the same values.
	sameAnswer(a, b *R) bool
	// describe returns a row's question and answer, for use in a message.
	describe(row *R) (question, answer string)
}

// A grouper is a table in which some rows are faster to solve together.
type grouper[R any] interface {
	// group returns the same value for rows that share work.
	group(row *R) uint64
}

// A pageTable is a table whose rows can be read from and written to its B-tree
// pages directly, which is much faster than SQL.
type pageTable[R any] interface {
	// definition returns the CREATE statement that the table has at a schema
	// version. A table with any other definition was altered, and needs SQL.
	definition(version int) string
	// walkPages calls visit for each selected row, in key order. The row is reused
	// between calls.
	walkPages(tree pages.Tree, version int, f filter, visit func(*R) error) error
	// lookUpInPages calls hit for each of rows that is in the table, passing its index and the
	// stored row. The rows must be sorted. The stored row is reused between calls.
	lookUpInPages(tree pages.Tree, rows []*R, hit func(i int, stored *R) error) error
	// insertByPages stores sorted rows in one transaction, or returns [sqlite.ErrNeedsSQL].
	insertByPages(ctx context.Context, db *sqlite.DB, rows []*R) (added int64, err error)
}

// A tableSchema names a table and its columns. In columns, the key comes first and the
// checksum comes last.
type tableSchema struct {
	name         Table
	key, columns []string
}
