package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/winners/winners/migrations"
	"github.com/winners/winners/store/internal/sqlite"
)

// released holds the SHA-256 of each released migration, which must never change.
var released = map[string]string{
	"0001_tables.sql": "8db3e3529e18d3ea87a4d6bcd690f2047590ec8323e6d11e9b3483132dbfa1c7",
}

func TestMigrationsAreNumberedAndUnedited(t *testing.T) {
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

// copyOfV1 returns the path of a copy of a cache that was written at version 1.
func copyOfV1(t *testing.T) (path string, content []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "v1.db")
	content, err := os.ReadFile("testdata/v1.db")
	if err := errors.Join(err, os.WriteFile(path, content, 0o644)); err != nil {
		t.Fatal(err)
	}
	return path, content
}

// wantWhole checks that a store holds all that testdata/v1.db does.
func wantWhole(t *testing.T, s *Store) {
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

func TestAVersion1CacheOpensWhole(t *testing.T) {
	for _, readOnly := range []bool{true, false} {
		path, _ := copyOfV1(t)
		s, err := Open(t.Context(), path, Options{ReadOnly: readOnly})
		if err != nil {
			t.Fatal(err)
		}
		wantWhole(t, s)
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
	path, _ := copyOfV1(t)
	for i := range 3 {
		s, want := withMigration(path, "ALTER TABLE josephus ADD COLUMN note TEXT; CREATE TABLE extra(x)", i == 0)
		if i == 0 { // A reader does not migrate.
			want = 1
		}
		if stats, err := s.Stats(t.Context()); err != nil || stats.SchemaVersion != want {
			t.Fatalf("opening %d: got %+v, %v", i+1, stats, err)
		}
		wantWhole(t, s)
	}
	if _, err := Open(t.Context(), path, Options{}); !errors.Is(err, ErrNewer) {
		t.Errorf("the release before: got %v", err)
	}
}

func TestAMigrationThatFailsHalfwayChangesNothing(t *testing.T) {
	path, before := copyOfV1(t)
	s, _ := withMigration(path, "DELETE FROM josephus; CREATE TABLE extra(x); SELECT nonsense", false)
	if _, err := s.Stats(t.Context()); err == nil || !strings.Contains(err.Error(), "9999_test.sql") {
		t.Errorf("got %v", err)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the file was changed")
	}
}
