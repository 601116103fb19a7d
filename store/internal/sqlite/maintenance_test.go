package sqlite

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"
)

// testTable is the only table in the databases that openTestDB creates.
const testTable = "CREATE TABLE t(a INTEGER PRIMARY KEY) WITHOUT ROWID"

// openTestDB opens or creates a database for writing. The caller must close it.
func openTestDB(t *testing.T, path string) *DB {
	t.Helper()
	schema := Schema{ApplicationID: 1, Migrations: fstest.MapFS{"0001_test.sql": {Data: []byte(testTable)}}}
	db, err := openDatabase(t.Context(), path, Options{Schema: schema, LockWait: time.Second})
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func TestCheckStructureOnceRepeatsAFailedCheck(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	if err := openTestDB(t, path).close(); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	clear(content[len(content)/2:]) // The second of the two pages is the table's root.
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}

	db := openTestDB(t, path)
	defer func() { _ = db.close() }()
	for call := 1; call <= 2; call++ {
		if err := db.CheckStructureOnce(t.Context()); !errors.Is(err, ErrDamaged) {
			t.Errorf("call %d returned %v, want %v", call, err, ErrDamaged)
		}
	}
}
