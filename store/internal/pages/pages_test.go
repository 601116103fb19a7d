package pages

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/jmoiron/sqlx"
	_ "modernc.org/sqlite"
)

// check stops the test if err is not nil.
func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// anyWidth returns an integer of any size and sign, and often one at the edge of its size.
func anyWidth(r *rand.Rand) int64 {
	value := []int64{r.Int64(), math.MaxInt64}[r.IntN(2)]>>r.IntN(64) + r.Int64N(2)
	return []int64{value, ^value}[r.IntN(2)]
}

func randomRows(r *rand.Rand, count int) []Row {
	rows := make([]Row, count)
	for i := range rows {
		rows[i] = Row{anyWidth(r), anyWidth(r), anyWidth(r), anyWidth(r)}
	}
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	return slices.CompactFunc(rows, func(a, b Row) bool { return !a.before(&b) && !b.before(&a) })
}

const root = 2

// inFile returns the table of a file that has just one.
func inFile(file []byte, pageSize int) Tree {
	return Tree{root, func(number uint32) ([]byte, error) {
		if end := int64(number) * int64(pageSize); number > 1 && end <= int64(len(file)) {
			return file[end-int64(pageSize) : end : end], nil
		}
		return nil, nil
	}}
}

func walked(t Tree, box Box) (rows []Row, _ error) {
	err := t.Walk(box, func(row *Row) error { rows = append(rows, *row); return nil })
	return rows, err
}

func newTable(path string, pageSize int) *sqlx.DB {
	db := sqlx.MustOpen("sqlite", path+"?_pragma=synchronous(off)")
	db.MustExec(fmt.Sprintf("PRAGMA page_size = %d; CREATE TABLE t(a INT, b INT, c INT, d INT, PRIMARY KEY (a, b)) WITHOUT ROWID", pageSize))
	return db
}

func selected(t *testing.T, db *sqlx.DB, box Box) (rows []Row) {
	t.Helper()
	var found []struct{ A, B, C, D int64 }
	check(t, db.Select(&found, "SELECT a, b, c, coalesce(d, -1 << 63) AS d FROM t WHERE a BETWEEN ? AND ? AND b BETWEEN ? AND ?", box.Min[0], box.Max[0], box.Min[1], box.Max[1]))
	for _, row := range found {
		rows = append(rows, Row{row.A, row.B, row.C, row.D})
	}
	return rows
}

func TestWalkAndFindAgreeWithSQL(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ pageSize, rows int }{{512, 0}, {65536, 0}, {512, 1}, {512, 3000}, {4096, 3000}, {65536, 5000}} {
		path, rows := filepath.Join(t.TempDir(), "t.db"), randomRows(r, c.rows)
		db := newTable(path, c.pageSize)
		tx := db.MustBegin()
		for _, i := range r.Perm(len(rows)) {
			tx.MustExec("INSERT INTO t VALUES (?, ?, ?, ?)", rows[i][0], rows[i][1], rows[i][2], rows[i][3])
		}
		tx.MustExec("DELETE FROM t WHERE c % 5 = 0; UPDATE t SET c = c / 999, d = nullif(d, d * (c % 2)) WHERE c % 3 = 0") // That leaves free blocks and fragments.
		check(t, tx.Commit())
		tree := inFile(must(os.ReadFile(path)), c.pageSize)
		for round, box := 0, everything; round < 40; round++ {
			if got, err := walked(tree, box); err != nil || !slices.Equal(got, selected(t, db, box)) {
				t.Fatalf("%+v, in %v: got %d rows and %v, want %d", c, box, len(got), err, len(selected(t, db, box)))
			}
			for i := range 2 {
				a, b := anyWidth(r), anyWidth(r)
				box.Min[i], box.Max[i] = min(a, b), max(a, b)
			}
		}
		checkFind(t, r, tree, selected(t, db, everything))
		check(t, db.Close())
	}
}

func find(t Tree, keys []Key, found func(int, *Row) error) error {
	return t.Find(len(keys), func(i int) Key { return keys[i] }, found)
}

// checkFind looks up random keys, both present and missing, in a tree whose rows SQL has read.
func checkFind(t *testing.T, r *rand.Rand, tree Tree, stored []Row) {
	t.Helper()
	for _, oneIn := range []int{1, 2, 50, 1000} {
		var keys []Key
		var want, got []Row
		for _, row := range stored {
			if r.IntN(oneIn) == 0 {
				keys = append(keys, Key(row[:]), Key{row[0], row[1] + 1}, Key{anyWidth(r), anyWidth(r)})
			}
		}
		slices.SortFunc(keys, func(a, b Key) int { return slices.Compare(a[:], b[:]) })
		keys = slices.Compact(keys)
		for _, row := range stored {
			if _, ok := slices.BinarySearchFunc(keys, row, func(k Key, row Row) int { return slices.Compare(k[:], row[:2]) }); ok {
				want = append(want, row)
			}
		}
		err := find(tree, keys, func(i int, row *Row) error {
			got = append(got, Row{keys[i][0], keys[i][1], row[2], row[3]})
			return nil
		})
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("of %d keys, Find returned %d rows and %v; want %d", len(keys), len(got), err, len(want))
		}
	}
}

// FuzzFind checks that any bytes give an error, or the same rows as a walk.
func FuzzFind(f *testing.F) {
	const pageSize = 256
	rows := randomRows(rand.New(rand.NewPCG(1, 1)), 100)
	for _, count := range []int{1, 6, 100} {
		f.Add(built(nil, pageSize, rows[:count]), uint8(count%7))
	}
	f.Fuzz(func(t *testing.T, file []byte, skip uint8) {
		var keys []Key
		for i := 0; i < len(rows); i += 1 + int(skip) {
			keys = append(keys, Key(rows[i][:]))
		}
		var got []Row
		err := find(inFile(file, pageSize), keys, func(i int, row *Row) error {
			if keys[i] != Key(row[:]) {
				t.Errorf("the key %v found the row %v", keys[i], row)
			}
			got = append(got, *row)
			return nil
		})
		want, walkErr := walked(inFile(file, pageSize), everything)
		want = slices.DeleteFunc(want, func(row Row) bool { return !slices.Contains(keys, Key(row[:])) })
		if err != nil && !errors.Is(err, ErrCorrupt) || walkErr == nil && (err != nil || !slices.Equal(got, want)) {
			t.Errorf("got %v and %v, want %v", got, err, want)
		}
	})
}

// merged returns a file with some rows merged into its table, and how many those changed.
func merged(file []byte, pageSize int, rows []Row) (_ []byte, changed int, _ error) {
	tree := inFile(file, pageSize)
	file = slices.Clone(file)
	var batch Batch
	for i := range rows {
		batch.Add(&rows[i])
	}
	changed, err := tree.Merge(&batch, File{
		PageSize: pageSize,
		Write: func(number uint32, page []byte) error {
			copy(file[int(number-1)*pageSize:], page)
			return nil
		},
		NewPage: func() uint32 {
			file = append(file, make([]byte, pageSize)...)
			return uint32(len(file) / pageSize)
		},
	})
	binary.BigEndian.PutUint32(file[28:], uint32(len(file)/pageSize))
	return file, changed, err
}

// built returns a file whose table has the rows. It starts as given, or for nil with no header.
func built(file []byte, pageSize int, rows []Row) []byte {
	if file == nil {
		file = make([]byte, root*pageSize)
		new(run).fillPage(file[pageSize:], 0, 0)
	}
	file, _, err := merged(file, pageSize, rows)
	return must(file, err)
}

func TestMergeAgreesWithAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, pageSize := range []int{256, 512, 4096} {
		file, want := built(nil, pageSize, nil), map[[2]int64]Row{}
		for round := range 60 {
			var rows []Row
			wantChanged, first, width := 0, r.Int64N(300), 1+r.Int64N(60)
			for i := range r.Int64N(3000) >> r.IntN(8) {
				row := Row{first + i/width, i % width, anyWidth(r) >> (round % 2 * 63), r.Int64N(2)}
				rows = append(rows, row)
				if old, found := want[[2]int64(row[:])]; !found || old != row {
					wantChanged++
				}
			}
			next, changed, err := merged(file, pageSize, rows)
			if errors.Is(err, ErrScattered) {
				continue
			}
			file = next
			for _, row := range rows {
				want[[2]int64(row[:])] = row
			}
			got := must(walked(inFile(file, pageSize), everything))
			isWrong := func(row Row) bool { return want[[2]int64(row[:])] != row }
			if err != nil || changed != wantChanged || len(got) != len(want) || slices.ContainsFunc(got, isWrong) {
				t.Fatalf("pages of %d, round %d: %d of %d changed, %d of %d rows, %v", pageSize, round, changed, wantChanged, len(got), len(want), err)
			}
		}
		if len(want) < 5000 {
			t.Errorf("pages of %d: only %d rows were merged", pageSize, len(want))
		}
	}
}

// FuzzMerge checks that any bytes either stop a merge, or come through it with every row that could be read.
func FuzzMerge(f *testing.F) {
	const pageSize = 256
	for _, count := range []int{0, 6, 100} {
		f.Add(built(nil, pageSize, randomRows(rand.New(rand.NewPCG(1, 1)), count)), uint64(count))
	}
	f.Fuzz(func(t *testing.T, file []byte, seed uint64) {
		file = file[:len(file)/pageSize*pageSize]
		if len(file) == 0 {
			return
		}
		rows := randomRows(rand.New(rand.NewPCG(seed, 2)), 30)
		before, walkErrBefore := walked(inFile(file, pageSize), everything)
		file, _, err := merged(file, pageSize, rows)
		if walkErrBefore != nil || errors.Is(err, ErrShortRow) || errors.Is(err, ErrScattered) {
			return
		}
		after, walkErr := walked(inFile(file, pageSize), everything)
		if err != nil || walkErr != nil {
			t.Fatal(err, walkErr)
		}
		for _, row := range slices.Concat(rows, before) {
			isReplaced := slices.ContainsFunc(rows, func(other Row) bool { return other != row && [2]int64(other[:]) == [2]int64(row[:]) })
			if !isReplaced && !slices.Contains(after, row) {
				t.Fatalf("%v is lost", row)
			}
		}
	})
}

func TestSQLiteReadsWhatIsBuilt(t *testing.T) {
	r, path := rand.New(rand.NewPCG(1, 1)), filepath.Join(t.TempDir(), "t.db")
	check(t, newTable(path, 512).Close())
	empty := must(os.ReadFile(path))
	for count := 0; count < 20_000; count += 1 + count/8 {
		rows := randomRows(r, count)
		check(t, os.WriteFile(path, built(slices.Clone(empty), 512, rows), 0o644))
		db := sqlx.MustOpen("sqlite", path)
		var verdict string
		check(t, db.Get(&verdict, "PRAGMA integrity_check"))
		if got := selected(t, db, everything); verdict != "ok" || !slices.Equal(got, rows) {
			t.Fatalf("of %d rows, SQLite reads %d and says %s", len(rows), len(got), verdict)
		}
		check(t, db.Close())
	}
}

func TestWrongCellCountIsDetected(t *testing.T) {
	file := built(nil, 512, randomRows(rand.New(rand.NewPCG(1, 1)), 9))
	file[512+cellCountOffset+1]--
	if rows, err := walked(inFile(file, 512), everything); !errors.Is(err, ErrCorrupt) {
		t.Errorf("got %d rows, and %v", len(rows), err)
	}
}

func FuzzWalk(f *testing.F) {
	const pageSize = 256 // Below SQLite's least, so that a small file is a deep tree.
	for _, count := range []int{1, 6, 100} {
		f.Add(built(nil, pageSize, randomRows(rand.New(rand.NewPCG(1, 1)), count)), int64(math.MinInt64), int64(math.MaxInt64))
	}
	f.Fuzz(func(t *testing.T, file []byte, least, most int64) {
		tree, box, reads := inFile(file, pageSize), Box{[2]int64{least, least}, [2]int64{most, most}}, 0
		page := tree.Page
		tree.Page = func(number uint32) ([]byte, error) { reads++; return page(number) }
		rows, err := walked(tree, box)
		if reads > len(file)/pageSize+1 || err != nil && !errors.Is(err, ErrCorrupt) {
			t.Errorf("%d pages were read, and the error is %v", reads, err)
		}
		if err := tree.Check(Span{Integer(least), Integer(most)}); err != nil && !errors.Is(err, ErrCorrupt) {
			t.Error(err)
		}
		for i := range rows {
			if !box.Contains(&rows[i]) || i > 0 && !rows[i-1].before(&rows[i]) {
				t.Fatalf("row %d of %v is out of place", i, rows)
			}
		}
	})
}

var everything = Box{[2]int64{math.MinInt64, math.MinInt64}, [2]int64{math.MaxInt64, math.MaxInt64}}

func TestCheckPassesWhatSQLiteWritesAndReadsOnlyItsSpan(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, pageSize := range []int{512, 4096, 65536} {
		path := filepath.Join(t.TempDir(), "t.db")
		db := newTable(path, pageSize)
		tx := db.MustBegin()
		for i := range 1000 {
			tx.MustExec("INSERT INTO t VALUES (?, 0, zeroblob(?), NULL)", i*i-500, r.IntN(pageSize)>>r.IntN(12)*2)
		}
		tx.MustExec("DELETE FROM t WHERE a % 7 = 0")
		check(t, errors.Join(tx.Commit(), db.Close()))
		tree, reads := inFile(must(os.ReadFile(path)), pageSize), 0
		page := tree.Page
		tree.Page = func(number uint32) ([]byte, error) { reads++; return page(number) }
		check(t, tree.Check(Span{Integer(math.MinInt64), Integer(math.MaxInt64)}))
		whole := reads
		check(t, tree.Check(Span{Integer(400), Integer(400)}))
		if part := reads - whole; part > 7 || whole < 50 {
			t.Errorf("pages of %d: one key reads %d of %d", pageSize, part, whole)
		}
	}
}

func TestChildPointerThatSkipsALevelIsDetected(t *testing.T) {
	const pageSize = 256
	file := built(nil, pageSize, randomRows(rand.New(rand.NewPCG(1, 1)), 200))
	tree := inFile(file, pageSize)
	link := must(tree.Page(root))[rightChildOffset:]
	copy(link, must(tree.Page(binary.BigEndian.Uint32(link)))[rightChildOffset:][:childBytes])
	_, ofWalk := walked(tree, everything)
	if ofCheck := tree.Check(Span{Max: Integer(math.MaxInt64)}); !errors.Is(ofWalk, ErrCorrupt) || !errors.Is(ofCheck, ErrCorrupt) {
		t.Errorf("got %v and %v", ofWalk, ofCheck)
	}
}

func TestCheckReadsEveryPageOfTheLastKey(t *testing.T) {
	const pageSize = 256
	var rows []Row
	for b := range int64(500) {
		rows = append(rows, Row{7, b, 0, 0})
	}
	file := built(nil, pageSize, rows)
	tree, reads := inFile(file, pageSize), 0
	page := tree.Page
	tree.Page = func(number uint32) ([]byte, error) { reads++; return page(number) }
	if err := tree.Check(Span{Integer(7), Integer(7)}); err != nil || reads != len(file)/pageSize-1 {
		t.Errorf("got %v, after %d of %d pages", err, reads, len(file)/pageSize-1)
	}
}

func TestSparseRunDoesNotProduceEmptyPage(t *testing.T) {
	const pageSize = 256
	thin := run{pages: []uint32{3, 4, 5}}
	for range 5 { // That is one for each page, and one between each two.
		thin.addBody([]byte{3, 0, 0, 0})
	}
	var counts []uint16
	write := func(_ uint32, page []byte) error {
		counts = append(counts, binary.BigEndian.Uint16(page[cellCountOffset:]))
		return nil
	}
	m := merger{file: File{PageSize: pageSize, Write: write}, page: make([]byte, pageSize)}
	if err := m.writeRun(&thin, new(run)); err != nil || !slices.Equal(counts, []uint16{1, 1, 1}) {
		t.Errorf("got %v, and pages of %v cells", err, counts)
	}
}

func TestFindReportsAPageThatHidesAKey(t *testing.T) {
	rows := randomRows(rand.New(rand.NewPCG(1, 1)), 100)
	file := built(nil, 4096, rows)
	file[4096+cellCountOffset+1]--
	err := find(inFile(file, 4096), []Key{Key(rows[len(rows)-1][:])}, func(int, *Row) error { return nil })
	if !errors.Is(err, ErrCorrupt) {
		t.Errorf("got %v", err)
	}
}
