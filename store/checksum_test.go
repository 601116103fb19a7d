package store_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jmoiron/sqlx"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

func TestEditedRowIsNeverReturnedAndIsRepaired(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	for _, edit := range []string{"winner = 4", "winner = 99", "answer_checksum = NULL"} {
		for name, repair := range map[string]func(*store.Store){
			"a question": func(s *store.Store) { must(s.Josephus(ctx, 5, 2)) },
			"a batch":    func(s *store.Store) { must(s.JosephusBatch(ctx, append(manyCircles(), solve.Circle{N: 5, K: 2}))) },
			"a range":    func(s *store.Store) { collect(s.JosephusRange(ctx, upTo(9), upTo(9))) },
			"precompute": func(s *store.Store) { must(s.Precompute(ctx, upTo(40), upTo(40))) },
			"verify":     func(s *store.Store) { must(s.Verify(ctx, store.VerifyOptions{Fix: true})) },
		} {
			path := filled(t, 40)
			if edit != "answer_checksum = NULL" { // Without a user's column, the pages are walked.
				tamper(t, path, "ALTER TABLE josephus ADD COLUMN note TEXT; UPDATE josephus SET note = 'mine'")
			}
			tamper(t, path, "PRAGMA ignore_check_constraints = 1; UPDATE josephus SET "+edit+" WHERE n = 5 AND k = 2")
			var warning error
			s := open(t, path, store.Options{Warn: func(err error) { warning = err }})
			_, lookupErr := s.LookUpJosephus(ctx, 5, 2)
			scanErr, mergeErr := lastError(s.JosephusRows(ctx, upTo(9), upTo(9))), errOf(open(t, newPath(t), store.Options{}).Merge(ctx, path))
			for _, err := range []error{warning, scanErr, mergeErr} {
				if !errors.Is(err, store.ErrChecksum) || !strings.Contains(err.Error(), path+": josephus n=5 k=2") || !errors.Is(lookupErr, store.ErrNotStored) {
					t.Errorf("%s: got %v, and from a look-up %v", edit, err, lookupErr)
				}
			}
			repair(s)
			if got, err := s.LookUpJosephus(ctx, 5, 2); got.Winner != 3 || err != nil {
				t.Errorf("%s, mended by %s: got %+v, %v", edit, name, got, err)
			}
			if db, note := sqlx.MustOpen("sqlite", path), "mine"; edit != "answer_checksum = NULL" {
				check(t, errors.Join(db.Get(&note, "SELECT note FROM josephus WHERE n = 5 AND k = 2"), db.Close())) // NULL would fail.
			}
		}
	}
}

func TestVerifyDeletesOnlyAWrongRowThatItCannotSolveAgain(t *testing.T) {
	t.Parallel()
	ctx, path := boundedContext(t), filled(t, 5)
	s := open(t, path, store.Options{})
	must(s.Predict(ctx, slices.Repeat([]int64{7}, store.MaxStoredScores+1)))
	tamper(t, path, "UPDATE predict SET first_total = 0; INSERT INTO josephus VALUES (1e18, 1e18, 1, NULL)")
	var said []string
	report, err := s.Verify(ctx, store.VerifyOptions{Fix: true, MaxSteps: 1e6, Wrong: func(row string) { said = append(said, row) }})
	if report.Wrong != 3 || err == nil || !strings.Contains(err.Error(), "exceed the work limit") || strings.Count(strings.Join(said, ""), "so the row was deleted") != 1 {
		t.Errorf("got %+v, %v and %q", report, err, said)
	}
	wantRows(t, s, 26, 1)
	if deleted := must(s.Delete(ctx, store.Selection{N: solve.Range{From: 6, To: 1e18}})); deleted != 1 {
		t.Errorf("deleted %d", deleted)
	}
}

func TestFlippedBitNeverCausesWrongAnswer(t *testing.T) {
	t.Parallel()
	t.Run("schema 2", func(t *testing.T) { flipBits(t, "SELECT 'nothing'") })
	t.Run("schema 1", func(t *testing.T) { flipBits(t, toSchema1) })
}

// toSchema1 takes away what the second migration adds.
const toSchema1 = `ALTER TABLE josephus DROP COLUMN answer_checksum; ALTER TABLE predict DROP COLUMN answer_checksum;
	PRAGMA user_version = 1; VACUUM`

// flipBits damages a cache of cheap rows, which a script has changed, in one bit after another.
func flipBits(t *testing.T, script string) {
	ctx, r, path := t.Context(), rand.New(rand.NewPCG(1, 1)), newPath(t)
	circles, arrays := make([]solve.Circle, 300), make([][]int64, 100)
	for i := range circles {
		circles[i] = solve.Circle{N: 1 + r.Int64N(1e18)>>r.IntN(60), K: 1 + r.Int64N(9)}
	}
	for i := range arrays {
		arrays[i] = []int64{r.Int64N(1e12), -r.Int64N(1e6), r.Int64N(99)}
	}
	s := open(t, path, store.Options{})
	winners, totals := must(s.JosephusBatch(ctx, circles)), must(s.PredictBatch(ctx, arrays))
	storedCircles, storedArrays := collect(s.JosephusRows(ctx, solve.Range{}, solve.Range{})), collect(s.PredictRows(ctx))
	check(t, s.Close())
	tamper(t, path, script)
	wantOnlyStored := func(s *store.Store, at int) {
		for row, err := range s.JosephusRows(ctx, solve.Range{}, solve.Range{}) {
			// With no checksum, a changed key may still make a right row.
			if err == nil && !slices.Contains(storedCircles, row) && row.Winner != must(solve.Josephus(ctx, row.N, row.K)) {
				t.Errorf("byte %d: got the row %+v", at, row)
			}
		}
		for row, err := range s.PredictRows(ctx) {
			isSame := func(other store.PredictResult) bool {
				return other.Hash == row.Hash && other.Length == row.Length && other.Totals == row.Totals && slices.Equal(other.Scores, row.Scores)
			}
			if err == nil && !slices.ContainsFunc(storedArrays, isSame) {
				t.Errorf("byte %d: got the row %+v", at, row)
			}
		}
	}
	wantRightAnswers := func(s *store.Store, at int) {
		sameWinner := func(a, b store.JosephusResult) bool { return a.Winner == b.Winner }
		sameTotals := func(a, b store.PredictResult) bool { return a.Totals == b.Totals }
		if !slices.EqualFunc(must(s.JosephusBatch(ctx, circles)), winners, sameWinner) || !slices.EqualFunc(must(s.PredictBatch(ctx, arrays)), totals, sameTotals) {
			t.Errorf("byte %d gives a wrong answer", at)
		}
	}

	original := must(os.ReadFile(path))
	most := 150
	if testing.Short() {
		most = 5
	}
	for flips := 0; flips < most; {
		at, damaged := pageSize+r.IntN(len(original)-pageSize), slices.Clone(original)
		if original[at] == 0 { // Most such bytes are unused.
			continue
		}
		damaged[at], flips = original[at]^1<<r.IntN(8), flips+1
		write(t, path, damaged)
		target := must(store.Open(ctx, newPath(t), store.Options{}))
		_, _ = target.Merge(ctx, path) // It may fail, but must take no wrong row.
		s := must(store.Open(ctx, path, store.Options{}))
		wantOnlyStored(target, at)
		wantOnlyStored(s, at)
		wantRightAnswers(s, at)
		must(s.Josephus(ctx, 5, 1000)) // A miss, which migrates.
		wantOnlyStored(s, at)
		wantRightAnswers(s, at)
		check(t, errors.Join(s.Close(), target.Close()))
	}
}
