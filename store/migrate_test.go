package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jmoiron/sqlx"

	"github.com/winners/winners/migrations"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store/internal/sqlite"
)

// released holds the SHA-256 of each released migration, which must never change.
var released = map[string]string{
	"0001_tables.sql":    "8db3e3529e18d3ea87a4d6bcd690f2047590ec8323e6d11e9b3483132dbfa1c7",
	"0002_checksums.sql": "d11b875ef3194a15293d31be140fe71a368c8909c7e60f4ce3dd90bd0e10ca5f",
}

func TestMigrationsAreNumberedAndUnedited(t *testing.T) {
	t.Parallel()
	names, _ := fs.Glob(migrations.FS, "*.sql")
	if len(names) != len(released) {
		t.Errorf("there are %d migrations, and hashes for %d", len(names), len(released))
	}
	for i, name := range names {
		script, _ := fs.ReadFile(migrations.FS, name)
		if sum := fmt.Sprintf("%x", sha256.Sum256(script)); sum != released[name] || !strings.HasPrefix(name, fmt.Sprintf("%04d_", i+1)) {
			t.Errorf("migration %d is %s, with the hash %s", i+1, name, sum)
		}
	}
}

// copyOf returns the path of a copy of a cache that was written at a version.
func copyOf(t *testing.T, version int) (path string, content []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "cache.db")
	content, err := os.ReadFile(fmt.Sprintf("testdata/v%d.db", version))
	if err := errors.Join(err, os.WriteFile(path, content, 0o644)); err != nil {
		t.Fatal(err)
	}
	return path, content
}

// wantAllRows checks that a store holds all that each file in testdata does.
func wantAllRows(t *testing.T, s *Store) {
	t.Helper()
	defer func() { _ = s.Close() }()
	if report, err := s.Verify(t.Context(), VerifyOptions{}); report != (VerifyReport{Checked: 102, Unchecked: 1}) || err != nil {
		t.Errorf("got %+v, %v", report, err)
	}
	long := make([]int64, 10_001)
	for i := range long {
		long[i] = int64(i + 1)
	}
	if got, err := s.Predict(t.Context(), long); !got.Cached || got.First != 5001*5001 || err != nil {
		t.Errorf("the long array: got %+v, cached %t, %v", got.Totals, got.Cached, err)
	}
}

func TestEverySchemaVersionOpensWithAllRows(t *testing.T) {
	t.Parallel()
	for version := 1; version <= len(released); version++ {
		for _, readOnly := range []bool{true, false} {
			path, before := copyOf(t, version)
			s, err := Open(t.Context(), path, Options{ReadOnly: readOnly})
			if err != nil {
				t.Fatal(err)
			}
			wantAllRows(t, s)
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Errorf("reading version %d changed it", version)
			}
		}
	}
}

func TestOnlyStoringARowMigrates(t *testing.T) {
	t.Parallel()
	ctx, one := t.Context(), solve.Range{From: 1, To: 1}
	source, _ := copyOf(t, 1)
	for name, c := range map[string]struct {
		call       func(*Store) error
		migrations int
	}{
		"a hit":      {func(s *Store) error { _, err := s.Josephus(ctx, 5, 2); return err }, 0},
		"clear":      {func(s *Store) error { return s.Clear(ctx, JosephusTable) }, 0},
		"delete":     {func(s *Store) error { _, err := s.Delete(ctx, Selection{K: one}); return err }, 0},
		"a miss":     {func(s *Store) error { _, err := s.Josephus(ctx, 500, 2); return err }, 1},
		"precompute": {func(s *Store) error { _, err := s.Precompute(ctx, one, one); return err }, 1},
		"merge":      {func(s *Store) error { _, err := s.Merge(ctx, source); return err }, 1},
		"fix":        {func(s *Store) error { _, err := s.Verify(ctx, VerifyOptions{Fix: true}); return err }, 1},
	} {
		path, _ := copyOf(t, 1)
		announced := 0
		s, _ := Open(ctx, path, Options{Migrating: func() { announced++ }})
		err := errors.Join(c.call(s), c.call(s))
		if stats, _ := s.Stats(ctx); err != nil || announced != c.migrations || stats.SchemaVersion != 1+c.migrations {
			t.Errorf("%s: got %v, version %d and %d announcements", name, err, stats.SchemaVersion, announced)
		}
		_ = s.Close()
	}
}

func TestOnlyExpensiveSchema1RowsAreTrusted(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	path, _ := copyOf(t, 1)
	cheap, expensive := int64(maxRecheckSteps), int64(maxRecheckSteps+1) // A circle with n ≤ k takes n steps.
	openByHand(t, path, fmt.Sprintf("INSERT INTO josephus VALUES (%d, 1e9, 7), (%d, 1e9, 7)", cheap, expensive))
	var warning error
	s, _ := Open(ctx, path, Options{Warn: func(err error) { warning = err }})
	defer func() { _ = s.Close() }()
	if _, err := s.LookUpJosephus(ctx, cheap, 1e9); !errors.Is(err, ErrNotStored) || !errors.Is(warning, ErrChecksum) {
		t.Errorf("the cheap row gives %v, and the warning %v", err, warning)
	}
	for _, when := range []string{"before", "after"} {
		if got, err := s.LookUpJosephus(ctx, expensive, 1e9); got.Winner != 7 || err != nil {
			t.Errorf("%s the migration, the costly row gives %+v, %v", when, got, err)
		}
		if _, err := s.Josephus(ctx, 500, 2); err != nil {
			t.Fatal(err)
		}
	}
	want, _ := solve.Josephus(ctx, cheap, 1e9)
	if got, err := s.LookUpJosephus(ctx, cheap, 1e9); got.Winner != want || err != nil {
		t.Errorf("the migration left the cheap row as %+v, %v", got, err)
	}
}

func TestAQueryAbandonsALongMigration(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for name, c := range map[string]struct {
		script   string
		attempts int
	}{
		"rows that take minutes to check": {fmt.Sprintf(`WITH RECURSIVE series(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM series WHERE i < 50000)
			INSERT INTO josephus SELECT %d - i, 1e9 + i, 7 FROM series`, maxRecheckSteps), 1},
		"a large file": {fmt.Sprintf("CREATE TABLE padding AS SELECT zeroblob(%d)", maxQuickMigrationBytes), 0},
	} {
		path, _ := copyOf(t, 1)
		openByHand(t, path, c.script)
		var warning error
		attempts := 0
		s, _ := Open(t.Context(), path, Options{Warn: func(err error) { warning = err }, Migrating: func() { attempts++ }})
		for range 2 {
			s.writeBackoff.until = time.Time{}
			if got, err := s.Josephus(ctx, 513, 2); got.Winner != 3 || err != nil {
				t.Errorf("%s: got %+v, %v", name, got, err)
			}
		}
		stats, _ := s.Stats(ctx)
		if !errors.Is(warning, ErrOlder) || stats.SchemaVersion != 1 || attempts != c.attempts {
			t.Errorf("%s: got the warning %v and version %d after %d attempts", name, warning, stats.SchemaVersion, attempts)
		}
		_ = s.Close()
	}
}

func TestChecksumsAreCheckedRegardlessOfUserVersion(t *testing.T) {
	t.Parallel()
	path, _ := copyOf(t, 2)
	openByHand(t, path, "PRAGMA user_version = 1; INSERT INTO josephus VALUES (1e9, 1e9, 7, 0)")
	s, _ := Open(t.Context(), path, Options{})
	defer func() { _ = s.Close() }()
	if got, err := s.LookUpJosephus(t.Context(), 1e9, 1e9); !errors.Is(err, ErrNotStored) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := s.Precompute(t.Context(), solve.Range{From: 1, To: 20}, solve.Range{From: 1, To: 1}); err != nil {
		t.Error(err)
	}
}

// openByHand returns a connection to a file, as another program would have.
func openByHand(t *testing.T, path, script string) *sqlx.DB {
	t.Helper()
	db := sqlx.MustOpen("sqlite", path)
	t.Cleanup(func() { _ = db.Close() })
	db.SetMaxOpenConns(1)
	db.MustExec(script)
	return db
}

func TestMigrationKeepsUserObjectsAndSkipsTriggers(t *testing.T) {
	t.Parallel()
	path, _ := copyOf(t, 1)
	db := openByHand(t, path, `ALTER TABLE josephus ADD COLUMN note TEXT; UPDATE josephus SET note = 'mine';
		PRAGMA ignore_check_constraints = 1; UPDATE josephus SET winner = 99 WHERE n = 5 AND k = 2; CREATE INDEX by_winner ON josephus(winner);
		CREATE TRIGGER "no ""edits""" BEFORE UPDATE ON predict BEGIN SELECT raise(ABORT, 'it fired'); END`)
	s, err := Open(t.Context(), path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if report, err := s.Verify(t.Context(), VerifyOptions{Fix: true}); report.Wrong != 1 || err != nil {
		t.Errorf("got %+v, %v", report, err)
	}
	wantAllRows(t, s)
	var kept string
	err = db.Get(&kept, `SELECT (SELECT group_concat(DISTINCT coalesce(note, 'lost')) FROM josephus) || ' ' || group_concat(name, ' ' ORDER BY name) FROM sqlite_schema WHERE type <> 'table'`)
	if kept != `mine by_winner no "edits"` || err != nil {
		t.Errorf("got %q, %v", kept, err)
	}
}

func TestALockedOlderCacheServesHitsAndIsMigratedLater(t *testing.T) {
	t.Parallel()
	path, _ := copyOf(t, 1)
	other, side := openByHand(t, path, "BEGIN IMMEDIATE"), solve.Range{From: 1, To: 20}
	s, err := Open(t.Context(), path, Options{LockWait: 100 * time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	if _, err := s.Precompute(t.Context(), side, side); !errors.Is(err, ErrLocked) {
		t.Errorf("got %v", err)
	}
	if got, err := s.Josephus(t.Context(), 5, 2); !got.Cached || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
	other.MustExec("ROLLBACK")
	if _, err := s.Precompute(t.Context(), side, side); err != nil {
		t.Errorf("got %v", err)
	}
	other.MustExec("UPDATE josephus SET winner = 1 WHERE n = 5 AND k = 2")
	if got, err := s.Josephus(t.Context(), 5, 2); got.Winner != 3 || err != nil {
		t.Errorf("after the migration, an edited row gives %+v, %v", got, err)
	}
}

// A walk that is declined loses no row, so only this can tell that it is made.
func TestThePagesOfEachVersionAreWalked(t *testing.T) {
	t.Parallel()
	for version := 1; version <= len(released); version++ {
		for _, readOnly := range []bool{true, false} {
			path, _ := copyOf(t, version)
			s, _ := Open(t.Context(), path, Options{ReadOnly: readOnly})
			_, _ = s.Verify(t.Context(), VerifyOptions{Fix: true}) // It migrates, if it may.
			var done bool
			err := s.cache.Use(t.Context(), func(db *sqlite.DB) error {
				return db.Read(t.Context(), func(conn *sqlite.Conn) (err error) {
					done, err = readPages(t.Context(), conn, josephusTable{}, circlesWithin(fullRange, fullRange), func(*circleRow) error { return nil })
					return err
				})
			})
			if err := errors.Join(err, s.Close()); !done || err != nil {
				t.Errorf("version %d: got %t, %v", version, done, err)
			}
		}
	}
}

func TestRepairHintForRestoredDumpNamesVersion(t *testing.T) {
	t.Parallel()
	for version := 1; version <= len(released); version++ {
		path, _ := copyOf(t, version)
		openByHand(t, path, "PRAGMA application_id = 0; PRAGMA user_version = 0")
		if _, err := Open(t.Context(), path, Options{}); !strings.Contains(fmt.Sprint(err), fmt.Sprint("user_version = ", version)) {
			t.Errorf("version %d: got %v", version, err)
		}
	}
}

// withMigration returns a Store whose schema has one more migration, and the version that reaches.
func withMigration(path, script string, readOnly bool) (_ *Store, version int) {
	scripts := fstest.MapFS{"9999_test.sql": {Data: []byte(script)}}
	for name := range released {
		content, _ := fs.ReadFile(migrations.FS, name)
		scripts[name] = &fstest.MapFile{Data: content}
	}
	options := sqlite.Options{Schema: schema, ReadOnly: readOnly}
	options.Migrations = scripts
	cache, _ := sqlite.NewHandle(path, options)
	return &Store{cache: cache}, len(scripts)
}

func TestALaterMigrationRunsOnceAndKeepsEveryRow(t *testing.T) {
	t.Parallel()
	path, _ := copyOf(t, 1)
	for i := range 3 {
		s, want := withMigration(path, "ALTER TABLE josephus ADD COLUMN note TEXT; CREATE TABLE extra(x)", i == 0)
		_, _ = s.Verify(t.Context(), VerifyOptions{Fix: true})
		if i == 0 { // A reader does not migrate.
			want = 1
		}
		if stats, err := s.Stats(t.Context()); err != nil || stats.SchemaVersion != want {
			t.Fatalf("opening %d: got %+v, %v", i+1, stats, err)
		}
		wantAllRows(t, s)
	}
	if _, err := Open(t.Context(), path, Options{}); !errors.Is(err, ErrNewer) {
		t.Errorf("the release before: got %v", err)
	}
}

func TestAMigrationThatFailsHalfwayChangesNothing(t *testing.T) {
	t.Parallel()
	path, before := copyOf(t, 1)
	s, _ := withMigration(path, "DELETE FROM josephus; CREATE TABLE extra(x); SELECT nonsense", false)
	if _, err := s.Verify(t.Context(), VerifyOptions{Fix: true}); err == nil || !strings.Contains(err.Error(), "9999_test.sql") {
		t.Errorf("got %v", err)
	}
	wantAllRows(t, s)
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the file was changed")
	}
}
