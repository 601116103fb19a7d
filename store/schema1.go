package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/winners/winners/migrations"
	"github.com/winners/winners/store/internal/sqlite"
)

// This file reads and migrates a file of schema 1, whose rows have no checksums. Most of them are
// cheap to solve again, so that takes the checksum's place.

// checksumsSince is the first schema version whose rows have checksums.
const checksumsSince = 2

// schema identifies a file as a cache, and tells schema 1 from later versions.
var schema = sqlite.Schema{
	ApplicationID: 0x57494e52, // "WINR" in ASCII.
	Tables:        [2]string{string(JosephusTable), string(PredictTable)},
	Migrations:    migrations.FS,
	Marker:        "answer_checksum",
	MarkerVersion: checksumsSince,
}

// hasChecksums reports whether the rows of a schema version have checksums.
func hasChecksums(version int) bool { return version >= checksumsSince }

// storedColumns returns the qualified names of the columns that the table has in a connection's file.
func (ts *tableSchema) storedColumns(conn *sqlite.Conn) string {
	columns := ts.columns
	if !hasChecksums(conn.Version()) {
		columns = columns[:len(columns)-1]
	}
	return prefixedList(string(ts.name)+".", columns)
}

// definition returns the CREATE statement of the josephus table, exactly as SQLite stores it.
func (josephusTable) definition(version int) string {
	script, _ := migrations.FS.ReadFile("0001_tables.sql") // The file is embedded.
	first, _, _ := strings.Cut(string(script), ";")
	if !hasChecksums(version) {
		return first
	}
	const last = "winner INTEGER NOT NULL" // ALTER TABLE inserts the new column after this one.
	return strings.Replace(first, last, last+", answer_checksum INTEGER", 1)
}

// maxRecheckSteps, some tens of milliseconds' work, is the most that is spent on checking one row.
const maxRecheckSteps = 4_000_000

// A query that needs to store its answer gives a migration this long to finish.
const migrationTimeout = 1500 * time.Millisecond

// maxQuickMigrationBytes is the size of about 2.5 million circles. A larger file
// cannot be migrated within migrationTimeout, so a query does not try.
const maxQuickMigrationBytes = 32 << 20

// A correction is a wrong row that was stored, and the right one.
type correction[R any] struct{ stored, correct *R }

// recheck solves again the cheap ones among some stored rows, which are in key order. It returns
// those that are wrong.
func recheck[R any](ctx context.Context, t table[R], rows []*R) (wrong []correction[R], _ error) {
	cheap, questions := make([]*R, 0, len(rows)), make([]R, 0, len(rows))
	for _, row := range rows {
		if question, err := t.question(row); err == nil && t.cost(&question) <= maxRecheckSteps {
			cheap, questions = append(cheap, row), append(questions, question)
		}
	}
	solved := pointers(questions)
	if err := solveAll(ctx, t, solved, new(flights), func(int64) {}, func([]*R) {}); err != nil {
		return nil, err
	}
	for i, stored := range cheap {
		if !t.sameAnswer(stored, solved[i]) {
			wrong = append(wrong, correction[R]{stored, solved[i]})
		}
	}
	return wrong, nil
}

// lookUpAndRecheck is [lookUpAll] for a file with no checksums. It does not call hit
// for a row that is wrong, and returns the first such row.
func lookUpAndRecheck[R any](ctx context.Context, db *sqlite.DB, t table[R], rows []*R, hit func(i int, stored *R)) (firstWrong *R, _ error) {
	found := make([]*R, len(rows))
	if err := lookUpAll(ctx, db, t, rows, func(i int, stored *R) { found[i] = new(*stored) }); err != nil {
		return nil, err
	}
	wrong, err := recheck(ctx, t, slices.DeleteFunc(slices.Clone(found), func(row *R) bool { return row == nil }))
	if err != nil {
		return nil, err
	}
	for i, row := range found {
		switch {
		case len(wrong) > 0 && row == wrong[0].stored:
			firstWrong, wrong = cmp.Or(firstWrong, row), wrong[1:]
		case row != nil:
			hit(i, row)
		}
	}
	return firstWrong, nil
}

// verifyBySolving returns the fault of the first cheap row that is wrong, among some of the file at path.
func verifyBySolving[R any](ctx context.Context, path string, t table[R], rows []*R) error {
	wrong, err := recheck(ctx, t, rows)
	if len(wrong) > 0 {
		return checksumError(path, t, wrong[0].stored)
	}
	return err
}

// makeWritableQuickly is makeWritable for a query. If the migration takes longer
// than migrationTimeout, it is rolled back and the error is ErrOlder.
func (s *Store) makeWritableQuickly(ctx context.Context, db *sqlite.DB) error {
	if db.Unwritable != nil || !db.IsOlder() {
		return db.Unwritable
	}
	tooSlow := sqlite.NewFileError(db.Path(), ErrOlder, "")
	if db.Bytes() > maxQuickMigrationBytes || s.migrationTimedOut.Load() {
		return tooSlow
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	startClock := func() { // The wait for the write lock does not count.
		time.AfterFunc(migrationTimeout, func() { cancel(ErrOlder) })
	}
	err := s.migrate(ctx, db, startClock, nil)
	if err != nil && errors.Is(context.Cause(ctx), ErrOlder) {
		s.migrationTimedOut.Store(true)
		return tooSlow
	}
	return err
}

// makeWritable returns why rows cannot be stored in a file, or nil. It migrates an older one, and
// tells found, unless that is nil, of each wrong row that it mends on the way.
func (s *Store) makeWritable(ctx context.Context, db *sqlite.DB, reportWrong func(question, problem string)) error {
	if db.Unwritable != nil || !db.IsOlder() {
		return db.Unwritable
	}
	return s.migrate(ctx, db, func() {}, reportWrong)
}

// migrate migrates an older file. It calls started once it holds the write lock.
func (s *Store) migrate(ctx context.Context, db *sqlite.DB, started func(), reportWrong func(question, problem string)) error {
	before := func() {
		s.announceMigration()
		started()
	}
	err := db.Migrate(ctx, sqlite.Migration{Before: before, After: func(conn *sqlite.Conn) error {
		if err := repairMigrated(ctx, s.cache, conn, josephusTable{}, reportWrong); err != nil {
			return err
		}
		return repairMigrated(ctx, s.cache, conn, predictTable{}, reportWrong)
	}})
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("cannot migrate the cache from schema version %d: %w", db.Version(), err)
	}
	return err
}

func (s *Store) announceMigration() {
	if s.options.Migrating != nil {
		s.callbackMu.Lock()
		defer s.callbackMu.Unlock()
		s.options.Migrating()
	}
}

// repairMigrated corrects the cheap wrong rows of a table, to which the migration on conn has just given
// checksums. It reads them on another connection, whose snapshot these writes do not disturb.
func repairMigrated[R any](
	ctx context.Context, cache *sqlite.Handle, conn *sqlite.Conn, t table[R], reportWrong func(question, problem string),
) error {
	return scanAll(cache, t).run(ctx, func(block []R) error {
		wrong, err := recheck(ctx, t, pointers(block))
		if len(wrong) == 0 {
			return err
		}
		correct := make([]*R, len(wrong))
		for i, c := range wrong {
			correct[i] = c.correct
			if reportWrong != nil {
				reportWrong(describeWrong(t, c.stored, c.correct))
			}
		}
		_, err = insertTx(ctx, conn, t, correct)
		return err
	})
}
