package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/jmoiron/sqlx"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

const pageSize = 16384

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	check(t, os.WriteFile(path, content, 0o644))
}

// crash leaves at path what a program would if it were killed after running script.
func crash(t *testing.T, path, script, suffix string) {
	t.Helper()
	db := sqlx.MustOpen("sqlite", path+".live")
	db.SetMaxOpenConns(1)
	db.MustExec(script)
	write(t, path, must(os.ReadFile(path+".live")))
	write(t, path+suffix, must(os.ReadFile(path+".live"+suffix)))
	check(t, db.Close())
}

func TestInvalidFileIsRejectedAndUnchanged(t *testing.T) {
	t.Parallel()
	original := must(os.ReadFile(filled(t, 80)))
	for name, c := range map[string]struct {
		corrupt func(path string)
		want    error
	}{
		"text":            {func(p string) { write(t, p, bytes.Repeat([]byte("n,k\n"), 1024)) }, store.ErrForeign},
		"one byte":        {func(p string) { write(t, p, []byte("\n")) }, store.ErrForeign},
		"other tables":    {func(p string) { tamper(t, p, "CREATE TABLE notes(body)") }, store.ErrForeign},
		"other id":        {func(p string) { tamper(t, p, "PRAGMA application_id = 7") }, store.ErrForeign},
		"other, mid-log":  {func(p string) { crash(t, p, "PRAGMA journal_mode = wal; CREATE TABLE notes(body)", "-wal") }, store.ErrForeign},
		"newer":           {func(p string) { write(t, p, original); tamper(t, p, "PRAGMA user_version = 99") }, store.ErrNewer},
		"no version":      {func(p string) { write(t, p, original); tamper(t, p, "PRAGMA user_version = -1") }, store.ErrDamaged},
		"cut at a page":   {func(p string) { write(t, p, original[:len(original)-pageSize]) }, store.ErrDamaged},
		"cut in the last": {func(p string) { write(t, p, original[:len(original)-100]) }, store.ErrDamaged},
		"other, mid-write": {func(p string) {
			crash(t, p, "CREATE TABLE notes(body); PRAGMA cache_size = 1; BEGIN; INSERT INTO notes VALUES (zeroblob(99999))", "-journal")
		}, store.ErrForeign},
	} {
		path := newPath(t)
		c.corrupt(path)
		before := must(os.ReadFile(path))
		for _, readOnly := range []bool{false, true, false} {
			_, err := store.Open(t.Context(), path, store.Options{ReadOnly: readOnly})
			if !errors.Is(err, c.want) || !strings.Contains(err.Error(), path) {
				t.Errorf("%s: got %v, want %v with the path", name, err, c.want)
			}
		}
		if !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("%s: the file was changed", name)
		}
	}
	if _, err := store.Open(t.Context(), t.TempDir(), store.Options{}); !errors.Is(err, store.ErrForeign) {
		t.Errorf("a folder: got %v", err)
	}
}

func TestCorruptPageStopsAllWrites(t *testing.T) {
	t.Parallel()
	ctx, path := t.Context(), filled(t, 80)
	damaged := must(os.ReadFile(path))
	clear(damaged[3*pageSize : 4*pageSize]) // The first leaf of the josephus table.
	write(t, path, damaged)

	var warnings []error
	s := open(t, path, store.Options{Warn: func(err error) { warnings = append(warnings, err) }})
	for _, c := range [][3]int64{{5, 2, 3}, {1000, 1, 1000}} {
		if got := must(s.Josephus(ctx, c[0], c[1])); got.Winner != c[2] || got.Cached {
			t.Errorf("got %+v", got)
		}
	}
	if len(warnings) != 1 {
		t.Fatalf("got the warnings %v, want one", warnings)
	}
	for i, err := range []error{
		warnings[0],
		errOf(s.Precompute(ctx, upTo(90), upTo(90))),
		errOf(s.Verify(ctx, store.VerifyOptions{Fix: true})),
		s.Clear(ctx, store.PredictTable),
		errOf(open(t, newPath(t), store.Options{}).Merge(ctx, path)),
	} {
		if !errors.Is(err, store.ErrDamaged) {
			t.Errorf("case %d: got %v", i, err)
		}
	}
	check(t, s.Close())
	if !bytes.Equal(damaged, must(os.ReadFile(path))) {
		t.Error("the file was changed")
	}
}

func TestOutOfRangeWinnerIsNeverReturned(t *testing.T) {
	t.Parallel()
	path := filled(t, 5)
	tamperWithChecksums(t, path, "PRAGMA ignore_check_constraints = on; UPDATE josephus SET winner = 99")
	var warning error
	got := must(open(t, path, store.Options{Warn: func(err error) { warning = err }}).Josephus(t.Context(), 5, 2))
	if got.Winner != 3 || !errors.Is(warning, store.ErrChecksum) {
		t.Errorf("got %+v, and the warning %v", got, warning)
	}
}

func TestWriteLockHeldByAnotherProgram(t *testing.T) {
	ctx, path := boundedContext(t), filled(t, 5)
	other := sqlx.MustOpen("sqlite", path)
	other.SetMaxOpenConns(1)
	other.MustExec("BEGIN IMMEDIATE")

	var warnings []error
	s := open(t, path, store.Options{LockWait: 20 * time.Millisecond, Warn: func(err error) { warnings = append(warnings, err) }})
	for i, circle := range []solve.Circle{{N: 5, K: 2}, {N: 6, K: 5}, {N: 7, K: 5}, {N: 5, K: 2}} {
		if got := must(s.Josephus(ctx, circle.N, circle.K)); got.Cached != (circle.N == 5) || len(warnings) != min(i, 1) {
			t.Fatalf("got %+v, and the warnings %v", got, warnings)
		}
	}
	if _, err := s.Precompute(ctx, upTo(9), upTo(9)); !errors.Is(err, store.ErrLocked) || !errors.Is(warnings[0], store.ErrLocked) {
		t.Errorf("got %v, and the warning %v", err, warnings[0])
	}

	patient := open(t, path, store.Options{LockWait: time.Hour})
	shortCtx, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	if _, err := patient.Precompute(shortCtx, upTo(9), upTo(9)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a cancelled wait: got %v", err)
	}
	time.AfterFunc(20*time.Millisecond, func() { _ = other.Close() })
	must(patient.Precompute(ctx, upTo(9), upTo(9)))
	wantRows(t, s, 81, 1)
}

func TestReadOnlyDoesNotCreateFilesOrRows(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	wantRows(t, open(t, filepath.Join(dir, "a", "b.db"), store.Options{ReadOnly: true}), 0, 0)
	if entries := must(os.ReadDir(dir)); len(entries) > 0 {
		t.Errorf("it created %v", entries)
	}

	// A leftover WAL is read and then checkpointed, so that the main file contains
	// every row.
	path := newPath(t)
	write(t, path+".live", must(os.ReadFile(filled(t, 5))))
	crash(t, path, "INSERT INTO josephus VALUES (6, 5, 1, 0);"+updateChecksums, "-wal")
	var warning error
	s := open(t, path, store.Options{ReadOnly: true, Warn: func(err error) { warning = err }})
	if got := must(s.Josephus(t.Context(), 41, 3)); got.Winner != 31 || !errors.Is(warning, store.ErrReadOnly) {
		t.Errorf("got %+v, and the warning %v", got, warning)
	}
	check(t, s.Close())
	write(t, path+".copy", must(os.ReadFile(path)))
	wantRows(t, open(t, path+".copy", store.Options{ReadOnly: true}), 26, 1)
}

func TestOddPaths(t *testing.T) {
	names := []string{"a b.db", "#1.db", "100%25.db", "缓存.db", "it's.db", "a&_pragma=x.db"}
	if runtime.GOOS != "windows" {
		names = append(names, "what?mode=ro.db", "file:x.db", ":memory:", `back\slash.db`, "line\nbreak.db")
	}
	t.Chdir(t.TempDir())
	for _, name := range names {
		must(open(t, name, store.Options{}).Josephus(t.Context(), 5, 2))
		wantRows(t, open(t, name, store.Options{ReadOnly: true}), 1, 0)
	}
}

func TestDotDotFollowsTheLinkBeforeIt(t *testing.T) {
	disk, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	if runtime.GOOS == "windows" {
		t.Skip("there, it does not")
	}
	check(t, errors.Join(os.Mkdir(disk+"/project", 0o755), os.Symlink(disk+"/project", link)))
	t.Chdir(link)
	must(open(t, "../new/cache.db", store.Options{}).Josephus(t.Context(), 5, 2))
	wantRows(t, open(t, disk+"/new/cache.db", store.Options{ReadOnly: true}), 1, 0)
}

func TestMergeDistinguishesSourceAndDestinationErrors(t *testing.T) {
	t.Parallel()
	source, path := filled(t, 5), filled(t, 2)
	s := open(t, path, store.Options{LockWait: 20 * time.Millisecond})
	for locked, script := range map[string]string{source: "PRAGMA locking_mode = exclusive; BEGIN EXCLUSIVE", path: "BEGIN IMMEDIATE"} {
		other := sqlx.MustOpen("sqlite", locked)
		other.MustExec(script)
		_, err := s.Merge(t.Context(), source)
		if _, ofSource := errors.AsType[*fs.PathError](err); !errors.Is(err, store.ErrLocked) || ofSource != (locked == source) {
			t.Errorf("with %s locked: got %v", locked, err)
		}
		check(t, other.Close())
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if added, err := s.Merge(t.Context(), path+suffix); added != 0 || err != nil {
			t.Errorf("its own file%s: got %d, %v", suffix, added, err)
		}
	}
}

func TestRepairHintForRestoredDumpWorks(t *testing.T) {
	t.Parallel()
	path := filled(t, 3)
	tamper(t, path, "PRAGMA application_id = 0; PRAGMA user_version = 0")
	_, err := store.Open(t.Context(), path, store.Options{})
	_, advice, found := strings.Cut(fmt.Sprint(err), " run ")
	if !errors.Is(err, store.ErrForeign) || !found {
		t.Fatalf("got %v", err)
	}
	tamper(t, path, strings.TrimSuffix(advice, ")"))
	wantRows(t, open(t, path, store.Options{}), 9, 1)
}

func TestDeadlineDuringLockWaitStartsBackoff(t *testing.T) {
	for name, behindAnother := range map[string]bool{"alone": false, "behind a call with no deadline": true} {
		t.Run(name, func(t *testing.T) {
			ctx, path := boundedContext(t), filled(t, 5)
			other := sqlx.MustOpen("sqlite", path)
			defer func() { _ = other.Close() }()
			other.MustExec("BEGIN IMMEDIATE")
			var warning error
			s := open(t, path, store.Options{LockWait: time.Hour, Warn: func(err error) { warning = err }})
			if behindAnother {
				go func() { _ = s.Clear(ctx, store.PredictTable) }()
			}
			until(t, func() bool {
				shortCtx, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
				defer cancel()
				_, _ = s.Josephus(shortCtx, 41, 3)
				return warning != nil
			})
			if !errors.Is(warning, store.ErrLocked) {
				t.Errorf("the warning is %v", warning)
			}
			must(s.Josephus(ctx, 42, 3)) // With no backoff, this would wait until ctx expires.
		})
	}
}

func TestAnUnusablePathIsExplainedAndCreatesNothing(t *testing.T) {
	t.Parallel()
	dir, separator := t.TempDir(), string(filepath.Separator)
	for name, want := range map[string]string{
		"missing" + separator:       "names a directory",
		"missing" + separator + ".": "names a directory",
		strings.Repeat(strings.Repeat("d", 99)+separator, 11) + "cache.db": "too long for SQLite",
	} {
		_, err := store.Open(t.Context(), dir+separator+name, store.Options{})
		if err == nil || !strings.Contains(err.Error(), want) || len(must(os.ReadDir(dir))) > 0 {
			t.Errorf("%.20s: got %v, want %q and an empty directory", name, err, want)
		}
	}
}
