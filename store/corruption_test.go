package store_test

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// withPageCopied returns a file in which one page holds a copy of another.
func withPageCopied(original []byte, from, to int) []byte {
	damaged := slices.Clone(original)
	copy(damaged[to*pageSize:(to+1)*pageSize], original[from*pageSize:])
	return damaged
}

func lastError[T any](rows iter.Seq2[T, error]) (err error) {
	for _, err = range rows {
		continue
	}
	return err
}

// wantDamaged checks that a scan of the file at path failed, and that a merge of it does.
func wantDamaged(t *testing.T, path string, scanErr error) {
	t.Helper()
	target := open(t, newPath(t), store.Options{})
	for _, err := range []error{scanErr, errOf(target.Merge(t.Context(), path))} {
		if !errors.Is(err, store.ErrDamaged) && !errors.Is(err, store.ErrChecksum) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v", err)
		}
	}
	wantRows(t, target, 0, 0)
}

func TestMisplacedPageNeverCausesWrongWinner(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const size = 120
	ctx, original := t.Context(), must(os.ReadFile(filled(t, size)))
	cells := collect(solve.JosephusTable(ctx, upTo(size), upTo(size)))
	for _, pages := range [][2]int{{8, 5}, {5, 8}, {6, 7}, {7, 6}} {
		path := newPath(t)
		write(t, path, withPageCopied(original, pages[0], pages[1]))
		wantDamaged(t, path, lastError(open(t, path, store.Options{}).JosephusRows(ctx, solve.Range{}, solve.Range{})))
		wantDamaged(t, path, lastError(open(t, path, store.Options{}).JosephusRows(ctx, upTo(size-9), upTo(9))))

		for _, route := range []struct{ batch, stride, repeats int }{{1, 37, 1}, {200, 1, 1}, {len(cells), 1, 3}} {
			s := open(t, path, store.Options{ReadOnly: true, Warn: func(error) {}})
			for from := 0; from < len(cells); from += route.batch * route.stride {
				want := slices.Repeat(cells[from:from+route.batch], route.repeats)
				var circles []solve.Circle
				for _, cell := range want {
					circles = append(circles, cell.Circle)
				}
				for i, got := range must(s.JosephusBatch(ctx, circles)) {
					if got.Winner != want[i].Winner {
						t.Fatalf("pages %v, in batches of %d: got %+v, want %+v", pages, route.batch, got, want[i])
					}
				}
			}
		}
	}
}

func TestMisplacedPageNeverCausesWrongTotals(t *testing.T) {
	t.Parallel()
	for name, shape := range map[string]struct{ count, length int }{"short": {2000, 8}, "over several pages": {6, 4000}} {
		t.Run(name, func(t *testing.T) {
			ctx, r, path := t.Context(), rand.New(rand.NewPCG(1, 1)), newPath(t)
			arrays := make([][]int64, shape.count)
			for i := range arrays {
				for range shape.length {
					arrays[i] = append(arrays[i], 1000+r.Int64N(9000))
				}
			}
			s := open(t, path, store.Options{})
			want := must(s.PredictBatch(ctx, arrays))
			check(t, s.Close())
			original := must(os.ReadFile(path))
			for to := 3; to+2 < len(original)/pageSize; to += 2 {
				path := newPath(t)
				write(t, path, withPageCopied(original, to+2, to))
				s := open(t, path, store.Options{ReadOnly: true, Warn: func(error) {}})
				wantDamaged(t, path, lastError(s.PredictRows(ctx)))
				for i, got := range must(s.PredictBatch(ctx, arrays)) {
					if got.Totals != want[i].Totals {
						t.Fatalf("page %d: array %d has %v, want %v", to, i, got.Totals, want[i].Totals)
					}
				}
			}
		})
	}
}

func TestWrongCellCountIsDetected(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	ctx, path := t.Context(), filled(t, 60)
	arrays := make([][]int64, 900)
	for i := range arrays {
		arrays[i] = slices.Repeat([]int64{int64(i)}, 1+i%100/99*5000) // Some run over several pages.
	}
	s := open(t, path, store.Options{})
	stored := must(s.PredictBatch(ctx, arrays))
	check(t, s.Close())
	tamper(t, path, "ALTER TABLE josephus ADD COLUMN note TEXT") // So SQLite reads both tables.
	original, damagedPages := must(os.ReadFile(path)), 0
	for page := pageSize; page < len(original); page += pageSize {
		const interior, leaf, cellCountAt = 0x02, 0x0a, 3
		if original[page] != interior && original[page] != leaf {
			continue
		}
		damaged, path := slices.Clone(original), newPath(t)
		count := damaged[page+cellCountAt:]
		binary.BigEndian.PutUint16(count, binary.BigEndian.Uint16(count)-1)
		write(t, path, damaged)
		s := open(t, path, store.Options{ReadOnly: true})
		wantDamaged(t, path, errors.Join(lastError(s.JosephusRows(ctx, solve.Range{}, solve.Range{})), lastError(s.PredictRows(ctx))))
		for _, array := range stored[:40] {
			met := 0
			for row, err := range s.PredictRowsIn(ctx, store.Selection{Hash: array.Hash.String()}) {
				if err != nil || row.Hash == array.Hash {
					met++
				}
			}
			if met != 1 {
				t.Errorf("page %d: the hash %v gives neither its row nor an error", page/pageSize+1, array.Hash)
			}
		}
		damagedPages++
	}
	if damagedPages < 8 {
		t.Errorf("only %d pages were tried", damagedPages)
	}
}

func TestRowSolvedAfterFailedLookupIsNotReportedAsCached(t *testing.T) {
	t.Parallel()
	ctx, path := t.Context(), filled(t, 80)
	content := must(os.ReadFile(path))
	clear(content[len(content)-pageSize:]) // The last leaf of the josephus table.
	write(t, path, content)
	var warning error
	s := open(t, path, store.Options{Warn: func(err error) { warning = err }})

	// The batch finds the first circle, and then fails on the page of the second.
	circles := []solve.Circle{{N: 5, K: 2}, {N: 80, K: 80}}
	if _, err := s.LookUpJosephus(ctx, 5, 2); err != nil {
		t.Fatalf("the first circle should still be readable: %v", err)
	}
	for i, got := range must(s.JosephusBatch(ctx, circles)) {
		want := store.JosephusResult{Circle: circles[i], Winner: must(solve.Josephus(ctx, circles[i].N, circles[i].K))}
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if !errors.Is(warning, store.ErrDamaged) {
		t.Errorf("the warning is %v, want %v", warning, store.ErrDamaged)
	}
}

func TestIterationStopsAfterAnError(t *testing.T) {
	t.Parallel()
	// This row has a matching hash and checksum, so the error comes from parsing its scores.
	const text = "[1, 5, 2]"
	hash := store.Hash(sha256.Sum256([]byte(text)))
	ctx, path := t.Context(), newPath(t)
	s := open(t, path, store.Options{})
	var arrays [][]int64
	before := 0
	for score := range int64(100) {
		arrays = append(arrays, []int64{score})
		if store.HashScores([]int64{score}).String() < hash.String() {
			before++
		}
	}
	if before == len(arrays) {
		t.Fatal("the test needs a valid row after the invalid one")
	}
	must(s.PredictBatch(ctx, arrays))
	tamperWithChecksums(t, path, fmt.Sprintf("INSERT INTO predict VALUES (x'%v', 3, '%s', 3, 5, 0)", hash, text))

	var errs []error
	for _, err := range s.PredictRows(ctx) { // The loop deliberately continues after an error.
		errs = append(errs, err)
	}
	if len(errs) != before+1 {
		t.Fatalf("got %d results, want %d rows and one error", len(errs), before)
	}
	check(t, errors.Join(errs[:before]...))
	if err := errs[before]; err == nil || !strings.Contains(err.Error(), hash.String()+" are not a valid array") {
		t.Errorf("the last error is %v", err)
	}
}
