package store

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/jmoiron/sqlx"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store/internal/sqlite"
)

// A countingTable counts the rows that are bound to SQL.
type countingTable struct {
	josephusTable
	bound *int
}

func (t countingTable) bindRest(to *sqlite.Statement, row *circleRow) {
	*t.bound++
	t.josephusTable.bindRest(to, row)
}

// A pageRig is a cache, and another client of its file.
type pageRig struct {
	*testing.T
	path   string
	store  *Store
	client *sqlx.DB
}

func newPageRig(t *testing.T, script string) pageRig {
	r := pageRig{T: t, path: filepath.Join(t.TempDir(), "cache.db")}
	s, err := Open(t.Context(), r.path, Options{})
	r.check(errors.Join(err, s.Close()))
	r.client = sqlx.MustOpen("sqlite", r.path+"?_pragma=synchronous(off)")
	r.client.SetMaxOpenConns(1)
	r.client.MustExec(script)
	r.store, err = Open(t.Context(), r.path, Options{Lazy: true})
	r.check(err)
	t.Cleanup(func() { r.check(errors.Join(r.client.Close(), r.store.Close())) })
	return r
}

func (r pageRig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// insert stores rows, and returns how many were new and how many went by SQL.
func (r pageRig) insert(rows []circleRow) (added int64, bySQL int, err error) {
	err = r.store.withWritableDB(r.Context(), func(db *sqlite.DB) (err error) {
		added, err = insert(r.Context(), db, countingTable{bound: &bySQL}, pointers(rows))
		return err
	})
	return added, bySQL, err
}

// dump checks the file's integrity and returns every row as text.
func (r pageRig) dump() (text string) {
	r.Helper()
	if r.check(r.client.Get(&text, "PRAGMA integrity_check")); text != "ok" {
		r.Fatal(text)
	}
	r.check(r.client.Get(&text, "SELECT group_concat(concat_ws(' ', n, k, winner, answer_checksum)) FROM josephus"))
	return text
}

// rectangle returns circles with any winners, as a merge may bring.
func rectangle(n, k, height, width, salt int64) (rows []circleRow) {
	for i := range height * width {
		circle := solve.Circle{N: n + i/width, K: k + i%width}
		rows = append(rows, circleRow{Circle: circle, Winner: 1 + (i*i+salt)%circle.N})
	}
	return rows
}

func TestPagesStoreWhatSQLStores(t *testing.T) {
	t.Parallel()
	const usesUpFreePages = `; INSERT INTO ballast SELECT zeroblob((freelist_count + 1) * page_size)
		FROM pragma_freelist_count, pragma_page_size`
	pageSizes, rounds := []int{4096, 512, 32768}, 8
	if testing.Short() {
		pageSizes, rounds = pageSizes[:1], 3
	}
	for _, pageSize := range pageSizes {
		random := rand.New(rand.NewPCG(1, uint64(pageSize)))
		setUp := fmt.Sprintf("PRAGMA journal_mode = delete; PRAGMA page_size = %d; VACUUM; CREATE TABLE ballast(body)", pageSize)
		paged, plain := newPageRig(t, setUp), newPageRig(t, setUp+"; CREATE INDEX only_sql ON josephus(k) WHERE k < 0")
		for round := range rounds {
			// Many rows and a few take turns, so that a connection that kept a page as it was would damage it.
			height, width := 64+random.Int64N(20), []int64{64, 2}[round%2]
			n := []int64{1, 1, 1<<31 - 30}[random.IntN(3)] + random.Int64N(20)
			rows := rectangle(n, 1+random.Int64N(100), height, width, random.Int64N(2))
			got, bySQL, err := paged.insert(rows)
			want, plainBySQL, plainErr := plain.insert(rows)
			paged.check(errors.Join(err, plainErr))
			if got != want || (bySQL == 0) != (width == 64) || plainBySQL == 0 || paged.dump() != plain.dump() {
				t.Fatalf("pages of %d, round %d: added %d, want %d; %d rows went by SQL", pageSize, round, got, want, bySQL)
			}
			meddle := []string{
				"DELETE FROM josephus WHERE (n + k) % 7 = 0",
				"UPDATE josephus SET answer_checksum = iif(n % 2, NULL, -1 << 63) WHERE k % 5 = 0",
			}[random.IntN(2)]
			paged.client.MustExec(meddle + usesUpFreePages)
			plain.client.MustExec(meddle)
		}
	}
}

func TestSQLStoresWhatPagesCannot(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under the race detector, and runs on one goroutine")
	}
	t.Parallel()
	dense := rectangle(1, 1, 64, 64, 0)
	backwards := slices.Clone(dense)
	slices.Reverse(backwards)
	const everyN = `WITH RECURSIVE n(value) AS (SELECT 1 UNION ALL SELECT value + 1 FROM n WHERE value < 4096)
		INSERT INTO josephus SELECT a.value, b.value + 1, 1, 0 FROM n AS a, (SELECT value FROM n LIMIT 60) AS b`
	for _, c := range []struct {
		script string
		rows   []circleRow
	}{
		{"CREATE TABLE seen(n); CREATE TRIGGER josephus AFTER INSERT ON JOSEPHUS BEGIN INSERT INTO seen VALUES (1); END", dense},
		{"ALTER TABLE josephus ADD COLUMN note TEXT", dense},
		{"PRAGMA auto_vacuum = full; VACUUM", dense},
		{"PRAGMA journal_mode = delete; PRAGMA page_size = 65536; VACUUM", dense},
		{"CREATE TABLE gone(x); DROP TABLE gone", dense},
		{"SELECT 1", dense[1:]},
		{"SELECT 1", backwards},
		{everyN, rectangle(1, 1, 4096, 1, 0)},
		{`ALTER TABLE josephus DROP COLUMN answer_checksum; INSERT INTO josephus VALUES (999, 1, 1);
			ALTER TABLE josephus ADD COLUMN answer_checksum INTEGER`, dense},
	} {
		r := newPageRig(t, c.script)
		if added, bySQL, err := r.insert(c.rows); added != int64(len(c.rows)) || bySQL == 0 || err != nil || r.dump() == "" {
			t.Errorf("after %q: added %d, %d by SQL, and %v", c.script, added, bySQL, err)
		}
	}
}

func TestBulkInsertChecksStructureOnce(t *testing.T) {
	t.Parallel()
	r := newPageRig(t, `ALTER TABLE josephus DROP COLUMN answer_checksum; INSERT INTO josephus VALUES (1, 1, 1);
		ALTER TABLE josephus ADD COLUMN answer_checksum INTEGER`)
	ended, cancel := context.WithCancel(t.Context())
	cancel() // Under it, any check would fail.
	r.check(r.store.withWritableDB(t.Context(), func(db *sqlite.DB) error {
		if db.CheckStructureOnce(ended) == nil {
			t.Error("the first check was left out")
		}
		_, err := insert(t.Context(), db, josephusTable{}, pointers(rectangle(1, 1, 64, 64, 0)))
		if err != nil {
			return err
		}
		return db.CheckStructureOnce(ended)
	}))
}

func TestPageWritesEnforceCheckConstraint(t *testing.T) {
	t.Parallel()
	rows := rectangle(1, 1, 64, 64, 0)
	rows[99].Winner = 0
	if added, _, err := newPageRig(t, "SELECT 1").insert(rows); added != 0 || err == nil {
		t.Errorf("added %d, and %v", added, err)
	}
}

func TestCorruptChildPointerStopsBulkInsert(t *testing.T) {
	t.Parallel()
	const pageSize, rightChildAt = 16384, 8
	for name, target := range map[string]string{
		"another table's root": "SELECT rootpage FROM sqlite_schema WHERE name = 'alike'",
		"rows of three":        "SELECT max(pageno) FROM dbstat WHERE name = 'narrow'",
		"the table's own root": "SELECT rootpage FROM sqlite_schema WHERE name = 'josephus'",
		"past the end":         "SELECT 9999",
	} {
		r := newPageRig(t, `CREATE TABLE alike(a, b, c, d, PRIMARY KEY (a, b)) WITHOUT ROWID; INSERT INTO alike VALUES (999, 1, 1, 1);
			CREATE TABLE narrow(a, b, c, PRIMARY KEY (a, b)) WITHOUT ROWID`)
		_, _, err := r.insert(rectangle(1, 1, 64, 64, 0))
		r.client.MustExec("INSERT INTO narrow SELECT n + 999, k, winner FROM josephus")
		var root, link uint32
		r.check(errors.Join(err, r.client.Get(&link, target), r.client.Get(&root, "SELECT rootpage FROM sqlite_schema WHERE name = 'josephus'")))
		r.check(errors.Join(r.client.Close(), r.store.Close()))
		damaged, err := os.ReadFile(r.path)
		r.check(err)
		binary.BigEndian.PutUint32(damaged[(root-1)*pageSize+rightChildAt:], link)
		r.check(os.WriteFile(r.path, damaged, 0o600))

		r.store, err = Open(t.Context(), r.path, Options{})
		r.check(err)
		_, bySQL, err := r.insert(rectangle(60, 1, 64, 64, 0))
		r.check(r.store.Close())
		if after, _ := os.ReadFile(r.path); !errors.Is(err, ErrDamaged) || bySQL > 0 || !slices.Equal(after, damaged) {
			t.Errorf("a link to %s gives %v, with %d rows by SQL", name, err, bySQL)
		}
	}
}

// An sqlOnlyTable hides the page-level methods of a table.
type sqlOnlyTable struct{ storage[circleRow] }

// A pagesOnlyTable fails a test if any key is bound to SQL.
type pagesOnlyTable struct {
	josephusTable
	t *testing.T
}

func (p pagesOnlyTable) bindKey(*sqlite.Statement, *circleRow) { p.t.Fatal("the lookup used SQL") }

func (r pageRig) lookUp(t storage[circleRow], rows []circleRow) (found []circleRow, err error) {
	found = make([]circleRow, len(rows))
	err = r.store.cache.Use(r.Context(), func(db *sqlite.DB) error {
		return lookUp(r.Context(), db, t, pointers(rows), func(i int, stored *circleRow) error {
			found[i] = *stored
			return nil
		})
	})
	return found, err
}

func TestPagesFindWhatSQLFinds(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 3))
	for _, pageSize := range []int{512, 16384} {
		r := newPageRig(t, fmt.Sprintf("PRAGMA journal_mode = delete; PRAGMA page_size = %d; VACUUM", pageSize))
		for round := range 4 {
			n := []int64{1, 1<<31 - 30}[round%2] + random.Int64N(20)
			_, _, err := r.insert(rectangle(n, 1+random.Int64N(30), 64, 64, 0))
			r.check(err)
			r.client.MustExec("DELETE FROM josephus WHERE (n + k) % 7 = ?", round)
			r.client.MustExec("UPDATE josephus SET answer_checksum = iif(n % 2, NULL, 1) WHERE k % 11 = ?", round)
			asked := slices.DeleteFunc(rectangle(n, 1, 80, 100, 0), func(circleRow) bool { return random.IntN(1+6*round) > 0 })
			got, err := r.lookUp(pagesOnlyTable{t: t}, asked)
			want, sqlErr := r.lookUp(sqlOnlyTable{josephusTable{}}, asked)
			if err != nil || sqlErr != nil || !slices.Equal(got, want) || !slices.ContainsFunc(got, func(c circleRow) bool { return c.isValid }) {
				t.Fatalf("pages of %d, round %d: the rows differ, with the errors %v and %v", pageSize, round, err, sqlErr)
			}
		}
	}
}

func TestAnAlteredTableIsLookedUpBySQL(t *testing.T) {
	t.Parallel()
	r, rows := newPageRig(t, "ALTER TABLE josephus ADD COLUMN note TEXT DEFAULT 'x'"), rectangle(1, 1, 64, 64, 0)
	_, _, err := r.insert(rows)
	r.check(err)
	found, err := r.lookUp(josephusTable{}, rows)
	if err != nil || slices.ContainsFunc(found, func(c circleRow) bool { return !c.isValid }) {
		t.Errorf("some rows were not found, and the error is %v", err)
	}
}
