package store_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/jmoiron/sqlx"
	"modernc.org/sqlite"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// alterations are changes that users make to a cache with SQL. Some disable the fast paths.
var alterations = []string{
	"SELECT 'nothing'",
	"PRAGMA auto_vacuum = full; VACUUM",
	"PRAGMA journal_mode = delete; PRAGMA page_size = 512; VACUUM",
	"CREATE INDEX by_k ON josephus(k)",
	"ALTER TABLE josephus ADD COLUMN column1 TEXT",
	"CREATE TABLE log(n); CREATE TRIGGER logged AFTER INSERT ON josephus BEGIN INSERT INTO log VALUES (new.n); END",
}

func TestAlteredCacheGivesSameResults(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	ctx, source := t.Context(), filled(t, 70)
	cells := collect(solve.JosephusTable(ctx, upTo(70), upTo(70)))
	for _, alteration := range alterations {
		for name, fill := range map[string]func(*store.Store) int64{
			"precompute": func(s *store.Store) int64 { return must(s.Precompute(ctx, upTo(70), upTo(70))) },
			"merge":      func(s *store.Store) int64 { return must(s.Merge(ctx, source)) - 1 },
		} {
			path := newPath(t)
			check(t, open(t, path, store.Options{}).Close())
			tamper(t, path, alteration)
			s := open(t, path, store.Options{})
			if added := fill(s); added != int64(len(cells)) || must(s.Verify(ctx, store.VerifyOptions{})).Wrong > 0 {
				t.Errorf("%s; %s: %d rows were added, or some are wrong", alteration, name, added)
			}
			if hits := must(s.JosephusBatch(ctx, []solve.Circle{{N: 5, K: 2}, {N: 41, K: 3}})); !hits[0].Cached || !hits[1].Cached {
				t.Errorf("%s; %s: got %v", alteration, name, hits)
			}
			n, k := solve.Range{From: 9, To: 40}, solve.Range{From: 33, To: 35}
			got, want := collect(s.JosephusRows(ctx, n, k)), collect(solve.JosephusTable(ctx, n, k))
			if !slices.EqualFunc(got, want, func(a store.JosephusResult, b solve.Cell) bool { return a.Circle == b.Circle && a.Winner == b.Winner }) {
				t.Errorf("%s; %s: got %v", alteration, name, got)
			}
		}
	}
}

func TestConnectionHookDoesNotAffectResults(t *testing.T) {
	var hook atomic.Pointer[string]
	defer hook.Store(nil) // It cannot be removed.
	sqlite.RegisterConnectionHook(func(conn sqlite.ExecQuerierContext, _ string) (err error) {
		if script := hook.Load(); script != nil {
			_, err = conn.ExecContext(context.Background(), *script, nil)
		}
		return err
	})
	for _, script := range []string{"PRAGMA auto_vacuum = full", "PRAGMA writable_schema = 1; CREATE TEMP TABLE sqlite_dbpage(x)"} {
		hook.Store(&script)
		s := open(t, filled(t, 100), store.Options{})
		if report := must(s.Verify(t.Context(), store.VerifyOptions{})); report != (store.VerifyReport{Checked: 100*100 + 1}) {
			t.Errorf("%s: got %+v", script, report)
		}
	}
}

func TestUserDefinedNamesDoNotAffectSelection(t *testing.T) {
	t.Parallel()
	ctx, path := t.Context(), filled(t, 3)
	for _, name := range []string{"true", "false"} {
		tamper(t, path, fmt.Sprintf(`ALTER TABLE josephus ADD COLUMN %q INTEGER; ALTER TABLE predict ADD COLUMN %[1]q INTEGER`, name))
	}
	tamper(t, path, "CREATE TABLE pragma_page_count(x)")
	s := open(t, path, store.Options{})
	if arrays := collect(s.PredictRows(ctx)); len(arrays) != 1 {
		t.Errorf("got %v", arrays)
	}
	if deleted := must(s.Delete(ctx, store.Selection{K: upTo(2)})); deleted != 6 {
		t.Errorf("%d rows were deleted, want 6", deleted)
	}
}

func TestATriggerKeepsItsOwnConflictClause(t *testing.T) {
	t.Parallel()
	ctx, path := t.Context(), filled(t, 20)
	tamper(t, path, `UPDATE josephus SET answer_checksum = NULL WHERE n > 10; CREATE TABLE seen(event, k, PRIMARY KEY (event, k));
		CREATE TRIGGER added AFTER INSERT ON josephus BEGIN INSERT OR IGNORE INTO seen VALUES ('insert', new.k); END;
		CREATE TRIGGER mended AFTER UPDATE ON josephus BEGIN INSERT OR IGNORE INTO seen VALUES ('update', new.k); END`)
	s := open(t, path, store.Options{})
	if added := must(s.Precompute(ctx, upTo(30), upTo(30))); added != 30*30-10*20 || must(s.Verify(ctx, store.VerifyOptions{})).Wrong > 0 {
		t.Errorf("%d rows were added or mended, or some are wrong", added)
	}
	db := sqlx.MustOpen("sqlite", path)
	var seen int
	if err := errors.Join(db.Get(&seen, "SELECT count(*) FROM seen"), db.Close()); seen != 30+20 || err != nil {
		t.Errorf("the triggers stored %d rows, %v", seen, err)
	}
}
