package store

import (
	"context"
	"errors"
	"sync"

	"github.com/winners/winners/store/internal/pages"
	"github.com/winners/winners/store/internal/sqlite"
)

// This file contains the fast paths that read and write a table's B-tree pages directly
// instead of using SQL.

// readPages visits the selected rows by walking the table's pages, if the table
// supports that. Otherwise it only checks the pages, so that corruption cannot
// hide rows from SQL, and returns false.
func readPages[R any](ctx context.Context, conn *sqlite.Conn, t storage[R], f filter, visit func(*R) error) (walked bool, _ error) {
	version := conn.Version()
	err := conn.ReadPages(ctx, string(t.schema().name), func(p *sqlite.Pages) error {
		if paged, ok := t.(pageTable[R]); ok && p.Definition == paged.definition(version) {
			walked = true
			return paged.walkPages(treeOf(ctx, p), version, f, visit)
		}
		return treeOf(ctx, p).Check(f.span())
	})
	return walked, asCorruptionError(err)
}

// minKeysForPages is the number of keys at which a lookup in the pages becomes faster than SQL.
const minKeysForPages = 256

// lookUpByPages is the fast path of [lookUp]. It returns false if SQL must be used instead.
func lookUpByPages[R any](ctx context.Context, conn *sqlite.Conn, t storage[R], rows []*R, hit func(i int, stored *R) error) (done bool, _ error) {
	paged, ok := t.(pageTable[R])
	if !ok || len(rows) < minKeysForPages || !hasChecksums(conn.Version()) {
		return false, nil
	}
	err := conn.ReadPages(ctx, string(t.schema().name), func(p *sqlite.Pages) error {
		if p.Definition != paged.definition(conn.Version()) {
			return nil
		}
		done = true
		return paged.lookUpInPages(treeOf(ctx, p), rows, hit)
	})
	return done, asCorruptionError(err)
}

func treeOf(ctx context.Context, p *sqlite.Pages) pages.Tree {
	return pages.Tree{Root: p.Root, Page: func(number uint32) ([]byte, error) { return p.ReadPage(ctx, number) }}
}

// asCorruptionError converts an error about an invalid page into one that package
// sqlite reports as [ErrDamaged]. It returns other errors unchanged.
func asCorruptionError(err error) error {
	if errors.Is(err, pages.ErrCorrupt) {
		return sqlite.CorruptionError(err.Error())
	}
	return err
}

// walkPages is the fast path for scanning circles. Decoding the pages takes a tenth of
// the time of reading each value through SQLite. It also detects corruption that SQLite
// would miss, such as a page whose keys are outside the bounds set by its parent.
func (josephusTable) walkPages(tree pages.Tree, version int, f filter, visit func(*circleRow) error) error {
	var stored circleRow
	return tree.Walk(f.box(), func(row *pages.Row) error {
		stored.setFromPage(row, hasChecksums(version))
		return visit(&stored)
	})
}

func (josephusTable) lookUpInPages(tree pages.Tree, rows []*circleRow, hit func(i int, stored *circleRow) error) error {
	keyAt := func(i int) pages.Key { return pages.Key{rows[i].N, rows[i].K} }
	var stored circleRow
	return tree.Find(len(rows), keyAt, func(i int, row *pages.Row) error {
		stored.setFromPage(row, true)
		return hit(i, &stored)
	})
}

// setFromPage sets r to a row that was decoded from a page, and validates it.
func (r *circleRow) setFromPage(row *pages.Row, hasChecksum bool) {
	r.N, r.K, r.Winner, r.isCached = row[0], row[1], row[2], true
	r.isValid = r.satisfiesCheck() && (!hasChecksum || row[3] == checksum(r.N, r.K, r.Winner))
}

// minRowsForPages is roughly the number of rows at which writing pages directly saves
// more time than its dedicated connection costs.
const minRowsForPages = 4096

// batches lets transactions reuse about 3 MB of buffers, which take longer to allocate
// than to fill.
var batches = sync.Pool{New: func() any { return new(pages.Batch) }}

// errUnchanged rolls back a transaction that did not change any rows.
var errUnchanged = errors.New("every row was there")

// insertByPages is the fast path for storing many circles. It takes a tenth of the time
// of inserting them with SQL.
func (t josephusTable) insertByPages(ctx context.Context, db *sqlite.DB, circles []*circleRow) (added int64, _ error) {
	if len(circles) < minRowsForPages {
		return 0, sqlite.ErrNeedsSQL
	}
	batch := batches.Get().(*pages.Batch)
	defer batches.Put(batch)
	batch.Reset(len(circles))
	for _, c := range circles {
		row := pages.Row{c.N, c.K, c.Winner, checksum(c.N, c.K, c.Winner)}
		// SQLite is bypassed, so check the constraint and the key order here.
		if !c.satisfiesCheck() || !batch.Add(&row) {
			return 0, sqlite.ErrNeedsSQL
		}
	}
	err := db.WritePages(ctx, string(JosephusTable), t.definition(db.Version()), func(w *sqlite.PageWriter) error {
		write := func(number uint32, page []byte) error { return w.WritePage(ctx, number, page) }
		file := pages.File{PageSize: w.PageSize(), Write: write, NewPage: w.NewPage}
		changed, err := treeOf(ctx, w.Pages).Merge(batch, file)
		added = int64(changed)
		if err == nil && changed == 0 {
			return errUnchanged
		}
		return asCorruptionError(err)
	})
	switch {
	case err == nil, errors.Is(err, errUnchanged):
		return added, nil
	case errors.Is(err, pages.ErrScattered):
		return 0, sqlite.ErrNeedsSQL
	// The row may have been reached through a corrupt pointer into another table. SQL
	// would follow the same pointer, so rule that out before falling back.
	case errors.Is(err, pages.ErrShortRow):
		if err := db.CheckStructureOnce(ctx); err != nil {
			return 0, err
		}
		return 0, sqlite.ErrNeedsSQL
	default:
		return 0, err
	}
}
