package store

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/winners/winners/store/internal/pages"
	"github.com/winners/winners/store/internal/sqlite"
)

// This file has the short cuts that read and write a table's pages, and not a value at a time.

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

// minKeysForPages is the number of keys from which a lookup by pages is faster than SQL.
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

// asCorruptionError makes the error of an unsound page a fault of the cache.
func asCorruptionError(err error) error {
	if errors.Is(err, pages.ErrCorrupt) {
		return sqlite.CorruptionError(err.Error())
	}
	return err
}

// walkPages is the short cut for every scan of circles: it reads the table's pages, which costs a
// tenth of having SQLite hand over each value. It also sees damage that SQLite would pass over, such
// as a page whose keys lie outside its parent's bounds.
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

// minRowsForPages is about where merging rows into pages repays its own connection.
const minRowsForPages = 4096

// batches spares each transaction three megabytes of new memory, which cost more than filling them.
var batches = sync.Pool{New: func() any { return new(pages.Batch) }}

// errUnchanged undoes a merge that has only written the same rows again.
var errUnchanged = errors.New("every row was there")

// insertByPages is the short cut for storing many circles, which takes a tenth of the time of an INSERT for each.
func (t josephusTable) insertByPages(ctx context.Context, db *sqlite.DB, circles []*circleRow) (added int64, _ error) {
	if len(circles) < minRowsForPages {
		return 0, sqlite.ErrNeedsSQL
	}
	batch := batches.Get().(*pages.Batch)
	defer batches.Put(batch)
	batch.Reset(len(circles))
	for _, c := range circles {
		row := pages.Row{c.N, c.K, c.Winner, checksum(c.N, c.K, c.Winner)}
		if !c.satisfiesCheck() || !batch.Add(&row) { // Nothing else would test the CHECK, or the order.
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
	case errors.Is(err, pages.ErrShortRow): // SQL would follow a link into another table, so first rule that out.
		return 0, cmp.Or(db.CheckStructureOnce(ctx), sqlite.ErrNeedsSQL)
	default:
		return 0, err
	}
}
