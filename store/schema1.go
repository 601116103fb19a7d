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

// This file reads and migrates files with schema version 1, whose rows have no
// checksums. Most rows are inexpensive to solve, so they are validated by solving them
// again instead.

// checksumsSince is the first schema version whose rows have checksums.
const checksumsSince = 2

// schema identifies a file as a cache, and distinguishes version 1 from later versions.
var schema = sqlite.Schema{
	ApplicationID: 0x57494e52, // "WINR" in ASCII.
	Tables:        [2]string{string(JosephusTable), string(PredictTable)},
	Migrations:    migrations.FS,
	Marker:        "answer_checksum",
	MarkerVersion: checksumsSince,
}

// hasChecksums reports whether the rows of a schema version have checksums.
func hasChecksums(version int) bool { return version >= checksumsSince }

// storedColumns returns the qualified names of the table's columns, separated by
// commas. It omits the checksum column if the file's schema version does not have it.
func (ts *tableSchema) storedColumns(conn *sqlite.Conn) string {
	columns := ts.columns
	if !hasChecksums(conn.Version()) {
		columns = columns[:len(columns)-1]
	}
	return prefixedList(string(ts.name)+".", columns)
}

// definition returns the CREATE statement of the josephus table, exactly as SQLite stores it.
func (josephusTable) definition(version int) string {
	// The file is embedded, so reading it cannot fail.
	script, _ := migrations.FS.ReadFile("0001_tables.sql")
	first, _, _ := strings.Cut(string(script), ";")
	if !hasChecksums(version) {
		return first
	}
	const last = "winner INTEGER NOT NULL" // ALTER TABLE inserts the new column after this one.
	return strings.Replace(first, last, last+", answer_checksum INTEGER", 1)
}

// maxRecheckSteps is the most work to spend on checking one row. It corresponds to tens
// of milliseconds.
const maxRecheckSteps = 4_000_000

// migrationTimeout is how long a query that needs to store its answer lets a migration run.
const migrationTimeout = 1500 * time.Millisecond

// maxQuickMigrationBytes is the size of about 2.5 million circles. A larger file
// cannot be migrated within migrationTimeout, so a query does not try.
const maxQuickMigrationBytes = 32 << 20

// A correction pairs an incorrect stored row with the correct one.
type correction[R any] struct{ stored, correct *R }

// recheck solves stored rows again and returns corrections for those that are
// incorrect. It skips rows that cost more than maxRecheckSteps or that cannot be solved
// again. The rows must be in key order.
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

// lookUpAndRecheck looks up rows in a file without checksums, and checks the stored
// rows by solving them again. It calls hit for each stored row that was not found to be
// incorrect, and returns the first one that was.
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

// verifyBySolving solves the inexpensive rows again, and returns an error wrapping
// [ErrChecksum] for the first one that is incorrect. The rows are from the file at path.
func verifyBySolving[R any](ctx context.Context, path string, t table[R], rows []*R) error {
	wrong, err := recheck(ctx, t, rows)
	if len(wrong) > 0 {
		return checksumError(path, t, wrong[0].stored)
	}
	return err
}

// makeWritableQuickly prepares db for storing the answers of a query, or returns the
// reason why it cannot be written. It migrates an older file only if that is fast. If
// the file is too large, or the migration takes longer than migrationTimeout and is
// rolled back, it returns [ErrOlder].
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

// makeWritable prepares db for storing rows, or returns the reason why it cannot be
// written. It migrates an older file however long that takes. If reportWrong is not
// nil, it is called for each incorrect row that the migration repairs.
func (s *Store) makeWritable(ctx context.Context, db *sqlite.DB, reportWrong func(question, problem string)) error {
	if db.Unwritable != nil || !db.IsOlder() {
		return db.Unwritable
	}
	return s.migrate(ctx, db, func() {}, reportWrong)
}

// migrate upgrades an older file to the latest schema version, and repairs its
// inexpensive incorrect rows. It calls started once it holds the write lock.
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

// repairMigrated repairs the inexpensive incorrect rows of a table, after the migration
// on conn has added checksums to them. It reads the rows through another connection,
// whose snapshot is not affected by these writes.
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
