package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/winners/winners/migrations"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

func TestVerifyFindsAndFixesEachKindOfWrongRow(t *testing.T) {
	t.Parallel()
	for damage, c := range map[string]struct {
		says   string
		arrays int64 // Left after the fix.
	}{
		"UPDATE josephus SET winner = 4 WHERE n = 5 AND k = 2": {"josephus n=5 k=2: has winner 4, but should have winner 3", 1},
		"UPDATE predict SET first_total = 5, second_total = 3": {"predict [1,5,2]: has length 3 and totals 5 and 3", 1},
		"UPDATE predict SET scores = NULL, first_total = 99":   {"scores are missing", 0},
		"UPDATE predict SET length = 4":                        {"has length 4", 1},
		"UPDATE predict SET scores = '[2,5,1]'":                {"do not match its hash", 0},
		"UPDATE predict SET scores = '[1, 5, 2]'":              {"not a valid array", 0},
		"UPDATE predict SET scores = char(27) || '[2J'":        {`"\x1b[2J"`, 0},
	} {
		path := filled(t, 6)
		tamper(t, path, damage)
		s := open(t, path, store.Options{})
		for _, fix := range []bool{false, true} {
			var said []string
			report := must(s.Verify(t.Context(), store.VerifyOptions{Fix: fix, Wrong: func(line string) { said = append(said, line) }}))
			if report != (store.VerifyReport{Checked: 37, Wrong: 1}) || len(said) != 1 || !strings.Contains(said[0], c.says) {
				t.Errorf("%s: got %+v, saying %q", damage, report, said)
			}
		}
		if report := must(s.Verify(t.Context(), store.VerifyOptions{})); report.Wrong != 0 {
			t.Errorf("%s: after the fix, %+v", damage, report)
		}
		wantRows(t, s, 36, c.arrays)
	}
}

func TestVerifyCountsWhatItCannotCheck(t *testing.T) {
	t.Parallel()
	ctx, path := boundedContext(t), filled(t, 2)
	tamperWithChecksums(t, path, "INSERT INTO josephus VALUES (1e18, 1e18, 1, 0)")
	s := open(t, path, store.Options{})
	must(s.Predict(ctx, make([]int64, store.MaxStoredScores+1)))
	if got := must(s.Verify(ctx, store.VerifyOptions{MaxSteps: 1000})); got != (store.VerifyReport{Checked: 5, Unchecked: 2}) {
		t.Errorf("got %+v", got)
	}
}

func TestMerge(t *testing.T) {
	t.Parallel()
	ctx, source := t.Context(), filled(t, 30)
	whole := open(t, source, store.Options{})
	must(whole.Predict(ctx, make([]int64, store.MaxStoredScores+1)))
	path := filled(t, 10)
	s := open(t, path, store.Options{})
	added := []int64{must(s.Merge(ctx, source)), must(s.Merge(ctx, source)), must(s.Merge(ctx, path))}
	if !slices.Equal(added, []int64{801, 0, 0}) {
		t.Errorf("added %v", added)
	}
	var every solve.Range
	if diff := cmp.Diff(collect(whole.JosephusRows(ctx, every, every)), collect(s.JosephusRows(ctx, every, every))); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(collect(whole.PredictRows(ctx)), collect(s.PredictRows(ctx))); diff != "" {
		t.Error(diff)
	}
	if _, err := s.Merge(ctx, newPath(t)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing source: got %v", err)
	}
}

func TestMergeCopiesNothingOnConflict(t *testing.T) {
	t.Parallel()
	for damage, named := range map[string]string{
		"UPDATE josephus SET winner = 4 WHERE n = 5 AND k = 2": "n=5 k=2",
		"UPDATE predict SET first_total = 4":                   "[1,5,2]",
	} {
		source, s := filled(t, 20), open(t, filled(t, 5), store.Options{})
		tamperWithChecksums(t, source, damage)
		if _, err := s.Merge(t.Context(), source); !errors.Is(err, store.ErrConflict) || !strings.Contains(err.Error(), named) {
			t.Errorf("%s: got %v", damage, err)
		}
		wantRows(t, s, 25, 1)
	}
}

func TestClearShrinksFile(t *testing.T) {
	t.Parallel()
	s := open(t, filled(t, 100), store.Options{})
	if err := s.Clear(t.Context(), "predict; DROP TABLE josephus"); err == nil {
		t.Error("it took SQL for the name of a table")
	}
	check(t, s.Clear(t.Context(), store.JosephusTable))
	wantRows(t, s, 0, 1)
	if size := must(s.Stats(t.Context())).Bytes; size != 3*pageSize {
		t.Errorf("%d bytes are left", size)
	}
}

func TestMergeOfSeveralCommits(t *testing.T) {
	t.Parallel()
	ctx, source := t.Context(), filled(t, 370) // Over two commits' worth.
	s := open(t, filled(t, 10), store.Options{})
	tamperWithChecksums(t, source, "INSERT INTO josephus VALUES (999, 1, 7, 0)")
	must(s.Josephus(ctx, 999, 1))
	if _, err := s.Merge(ctx, source); !errors.Is(err, store.ErrConflict) {
		t.Errorf("a conflict in the last row: got %v", err)
	}
	wantRows(t, s, 101, 1)

	tamper(t, source, "DELETE FROM josephus WHERE n = 999")
	if added := must(s.Merge(ctx, source)); added != 370*370-100 {
		t.Errorf("added %d", added)
	}
	if got := must(s.Verify(ctx, store.VerifyOptions{})); got != (store.VerifyReport{Checked: 370*370 + 2}) {
		t.Errorf("got %+v", got)
	}
}

func TestClearWarnsIfReaderPreventsShrinking(t *testing.T) {
	t.Parallel()
	var warning error
	path := filled(t, 100)
	s := open(t, path, store.Options{LockWait: time.Millisecond, Warn: func(err error) { warning = err }})
	reader := slowReader(path)
	check(t, errors.Join(s.Clear(t.Context(), store.JosephusTable), reader.Close()))
	if wantRows(t, s, 0, 1); warning == nil || !strings.Contains(warning.Error(), "was not shrunk") {
		t.Errorf("the warning is %v", warning)
	}
}

func TestMergeOfOneNThatSpansSeveralCommits(t *testing.T) {
	t.Parallel()
	source, s := newPath(t), open(t, newPath(t), store.Options{})
	from := open(t, source, store.Options{})
	rows := must(from.Precompute(t.Context(), solve.Range{From: 2, To: 2}, upTo(140_000))) + must(from.Precompute(t.Context(), upTo(3), upTo(9)))
	if added := must(s.Merge(t.Context(), source)); added != rows {
		t.Errorf("added %d of %d", added, rows)
	}
}

func TestMergeCopiesNothingFromSourceWithCorruptRow(t *testing.T) {
	t.Parallel()
	for _, damage := range []string{"UPDATE josephus SET winner = 99 WHERE n = 20", "UPDATE predict SET length = 0, hash = zeroblob(32)"} {
		source, s := filled(t, 20), open(t, filled(t, 5), store.Options{})
		tamper(t, source, "PRAGMA ignore_check_constraints = 1;"+damage)
		_, err := s.Merge(t.Context(), source)
		if _, isOfSource := errors.AsType[*fs.PathError](err); !isOfSource || !errors.Is(err, store.ErrChecksum) {
			t.Errorf("%s: got %v", damage, err)
		}
		wantRows(t, s, 25, 1)
	}
}

func TestPrecomputeFillsAHoleInAFullTable(t *testing.T) {
	t.Parallel()
	path := filled(t, 300)
	tamper(t, path, "DELETE FROM josephus WHERE (n, k) IN (VALUES (1, 1), (218, 300), (219, 1), (250, 77), (300, 300))")
	s := open(t, path, store.Options{})
	for _, want := range []int64{5, 0} {
		if added := must(s.Precompute(t.Context(), upTo(300), upTo(300))); added != want {
			t.Errorf("added %d, want %d", added, want)
		}
	}
}

func TestAConflictWithAFarLargerCacheIsFound(t *testing.T) {
	t.Parallel()
	source, s := filled(t, 5), open(t, filled(t, 200), store.Options{})
	tamperWithChecksums(t, source, "UPDATE josephus SET winner = 4 WHERE n = 5 AND k = 2")
	if _, err := s.Merge(t.Context(), source); !errors.Is(err, store.ErrConflict) {
		t.Errorf("got %v", err)
	}
}

func TestMergeSucceedsAfterCanceledMerge(t *testing.T) {
	source, s := filled(t, 20), open(t, newPath(t), store.Options{})
	for wait := time.Microsecond; wait < 20*time.Millisecond; wait += wait / 4 {
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		_, _ = s.Merge(ctx, source)
		cancel()
	}
	must(s.Merge(t.Context(), source))
	wantRows(t, s, 400, 1)
}

func TestMergeOfASourceInUTF16(t *testing.T) {
	t.Parallel()
	source, s := newPath(t), open(t, newPath(t), store.Options{})
	tamper(t, source, fmt.Sprintf(`PRAGMA encoding = 'UTF-16'; PRAGMA application_id = 0x57494e52; PRAGMA user_version = 1; %s
		INSERT INTO predict VALUES (x'%v', 3, '[1,5,2]', 3, 5)`, must(migrations.FS.ReadFile("0001_tables.sql")), store.HashScores([]int64{1, 5, 2})))
	must(s.Merge(t.Context(), source))
	if got := must(s.Predict(t.Context(), []int64{1, 5, 2})); !got.Cached || got.First != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestPrecomputeAndMergeOfOverAMillionRows(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it takes a million rows")
	}
	ctx, source, n, k := t.Context(), newPath(t), upTo(1030), upTo(1021)
	from, to := open(t, source, store.Options{}), open(t, newPath(t), store.Options{})
	added := []int64{must(from.Precompute(ctx, n, k)), must(to.Merge(ctx, source)), must(to.Precompute(ctx, n, k))}
	if want := n.Len() * k.Len(); !slices.Equal(added, []int64{want, want, 0}) {
		t.Errorf("added %v", added)
	}
}

func TestClearingAnEmptyTableDoesNotRewriteTheFile(t *testing.T) {
	t.Parallel()
	path := filled(t, 60)
	clearArrays := func() []byte {
		s := open(t, path, store.Options{})
		if err := errors.Join(s.Clear(t.Context(), store.PredictTable), s.Close()); err != nil {
			t.Fatal(err)
		}
		return must(os.ReadFile(path))
	}
	cleared := clearArrays()
	if !bytes.Equal(clearArrays(), cleared) {
		t.Error("the file was rewritten")
	}
	tamper(t, path, "DELETE FROM josephus")
	if size := len(clearArrays()); size >= len(cleared) {
		t.Errorf("the free pages were kept: the file has %d bytes", size)
	}
}
