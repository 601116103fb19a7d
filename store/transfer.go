package store

import (
	"context"
	"errors"
	"iter"

	"github.com/winners/winners/store/internal/pages"
	"github.com/winners/winners/store/internal/sqlite"
)

// transferRows bounds a transfer, which is one transaction, to about a quarter of a second and
// some tens of megabytes.
const transferRows = 1 << 20

// canTransferQuery asks whether the table is empty, and is the only thing of its name and as the
// migration made it. SQLite attaches only a database of the same encoding.
const canTransferQuery = `
	SELECT NOT EXISTS (SELECT 1 FROM main.josephus) AND (SELECT encoding = 'UTF-8' FROM pragma_encoding) AND
		(SELECT count(*) = 1 AND max(sql) = ? FROM main.sqlite_schema WHERE tbl_name = 'josephus' COLLATE NOCASE)`

var errNoTransfer = errors.New("the rows cannot be transferred")

// transfer is the short cut for filling an empty table of circles. It lays the first of some sorted
// rows out as pages of a scratch database, and SQLite then copies their records without decoding
// them, which takes a third of the time of inserting each. SQLite stays the only writer of the cache.
//
// It returns how many rows it stored, and the last. If it cannot be done, they are 0 and nil.
func transfer(ctx context.Context, db *sqlite.DB, rows iter.Seq2[JosephusResult, error]) (count int64, last *JosephusResult, err error) {
	definition := circlesDefinition(checksumsSince)
	check := func(conn *sqlite.Conn) error {
		var can bool
		if err := conn.GetContext(ctx, &can, canTransferQuery, definition); can || err != nil {
			return err
		}
		return errNoTransfer
	}
	var final JosephusResult
	build := func(write func(uint32, []byte) error) error {
		b := pages.Builder{PageSize: sqlite.ScratchPageSize, Root: sqlite.ScratchRoot, Write: write}
		for row, err := range rows {
			if err == nil {
				err = b.Add(&pages.Row{row.N, row.K, row.Winner, checksum(row.N, row.K, row.Winner)})
			}
			if err != nil {
				return err
			}
			final, count = row, count+1
			if count == transferRows {
				break
			}
		}
		return b.Finish()
	}
	copyAll := func(conn *sqlite.Conn) error {
		if err := check(conn); err != nil { // Another writer may have come first.
			return err
		}
		result, err := conn.ExecContext(ctx, "INSERT INTO main.josephus SELECT * FROM scratch.josephus")
		if err != nil {
			return err
		}
		if arrived, _ := result.RowsAffected(); arrived != count {
			return errNoTransfer
		}
		return nil
	}

	if err = db.Read(ctx, check); err == nil {
		err = sqlite.WithScratch(ctx, definition, build, func(uri string) error { return db.WriteAttached(ctx, uri, copyAll) })
	}
	switch {
	case ctx.Err() != nil && err != nil, errors.Is(err, ErrLocked):
		return 0, nil, err
	case err != nil, count == 0:
		return 0, nil, nil //nolint:nilerr // A fault of either file will show again in plain SQL.
	}
	return count, &final, nil
}
