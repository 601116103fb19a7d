package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/winners/winners/store/internal/sqlite"
)

// errScoresNotStored means that a row cannot be solved again because its scores are not
// stored. It is shown to the user only if the row's checksum is also invalid.
var errScoresNotStored = errors.New("its checksum is invalid, and its scores are not stored")

// VerifyOptions configures [Store.Verify]. With the zero value, Verify checks every row
// that can be checked and changes nothing.
type VerifyOptions struct {
	// Fix repairs incorrect rows in place, after migrating the file if it has an older
	// schema version. An incorrect row that cannot be solved again, because its scores
	// are not stored or do not match its hash, is deleted. A corrupt row that exceeds
	// MaxSteps is left unchanged, and Verify returns an error.
	Fix bool

	// MaxSteps, if positive, is the most work to spend on one row. Rows that need more steps
	// are not solved again, although their checksums are still checked. The number of steps is
	// [solve.JosephusSteps] for a circle, and the length for an array.
	MaxSteps int64

	// Wrong, if not nil, is called for each incorrect row with one line of text that
	// identifies the row and describes the problem.
	Wrong func(description string)
}

// A VerifyReport summarizes the results of [Store.Verify].
type VerifyReport struct {
	// Checked is the number of rows that were checked.
	Checked int64

	// Wrong is the number of checked rows that were incorrect, including any that were
	// repaired or deleted.
	Wrong int64

	// Unchecked is the number of rows that have a valid checksum but were not solved
	// again, because they exceed [MaxStoredScores] or [VerifyOptions.MaxSteps].
	Unchecked int64
}

// Verify checks the structure of the file, then solves every row again and compares the
// result with the stored answer. It solves rows in parallel, and its memory use is
// bounded. Incorrect rows are counted in the report rather than returned as an error.
func (s *Store) Verify(ctx context.Context, options VerifyOptions) (VerifyReport, error) {
	v := &verifier{VerifyOptions: options, cache: s.cache}
	err := s.cache.Use(ctx, func(db *sqlite.DB) error {
		if err := db.CheckStructure(ctx); err != nil {
			return err
		}
		if options.Fix {
			if err := s.makeWritable(ctx, db, v.reportWrong); err != nil {
				return err
			}
		}
		stats, err := countTables(ctx, db, selectAll)
		v.addProgress = s.newProgress(stats.JosephusRows + stats.PredictRows)
		return err
	})
	if err != nil || v.addProgress == nil { // addProgress is nil if there is no cache.
		return v.report, err
	}
	if err := verifyTable(ctx, v, josephusTable{}); err != nil {
		return v.report, err
	}
	if err := verifyTable(ctx, v, predictTable{}); err != nil {
		return v.report, err
	}
	return v.report, v.repairErr
}

type verifier struct {
	VerifyOptions
	cache       *sqlite.Handle
	addProgress func(rows int64)
	report      VerifyReport
	repairErr   error
}

func (v *verifier) reportWrong(question, problem string) {
	v.report.Wrong++
	if v.Wrong != nil {
		v.Wrong(question + ": " + problem)
	}
}

func verifyTable[R any](ctx context.Context, v *verifier, t table[R]) error {
	return scanAll(v.cache, t).run(ctx, func(block []R) error {
		unrecoverable, corrected, err := verifyBlock(ctx, v, t, pointers(block))
		if err != nil || !v.Fix || len(unrecoverable)+len(corrected) == 0 {
			return err
		}
		return v.cache.Use(ctx, func(db *sqlite.DB) error { return repairRows(ctx, db, t, unrecoverable, corrected) })
	})
}

// verifyBlock checks a block of rows and updates the report. It returns the incorrect
// rows that cannot be solved again, and replacements for the other incorrect rows.
func verifyBlock[R any](ctx context.Context, v *verifier, t table[R], block []*R) (unrecoverable, corrected []*R, err error) {
	stored, questions := make([]*R, 0, len(block)), make([]R, 0, len(block))
	for _, row := range block {
		question, err := t.question(row)
		exceedsLimit := err == nil && v.MaxSteps > 0 && t.cost(&question) > v.MaxSteps
		switch {
		case t.isValid(row) && (exceedsLimit || errors.Is(err, errScoresNotStored)):
			v.report.Unchecked++
			continue
		case exceedsLimit:
			name, _ := t.describe(row)
			v.reportWrong(name, "its checksum is invalid")
			if v.Fix {
				v.repairErr = fmt.Errorf("%s was not repaired, because solving it would exceed the work limit; raise the limit, or delete the row",
					name)
			}
		case err != nil:
			name, _ := t.describe(row)
			if v.Fix {
				err = fmt.Errorf("%w, so the row was deleted", err)
			}
			v.reportWrong(name, err.Error())
			unrecoverable = append(unrecoverable, row)
		default:
			stored, questions = append(stored, row), append(questions, question)
		}
		v.report.Checked++
	}
	v.addProgress(int64(len(block) - len(questions)))

	solved := pointers(questions)
	if err := solveAll(ctx, t, solved, new(flights), v.addProgress, func([]*R) {}); err != nil {
		return nil, nil, err
	}
	for i, correct := range solved {
		if t.isValid(stored[i]) && t.sameAnswer(stored[i], correct) {
			continue
		}
		v.reportWrong(describeWrong(t, stored[i], correct))
		corrected = append(corrected, correct)
	}
	return unrecoverable, corrected, nil
}

// describeWrong returns descriptions of a stored row's question and of how the row
// differs from the correct one.
func describeWrong[R any](t checker[R], stored, correct *R) (question, problem string) {
	question, has := t.describe(stored)
	if _, want := t.describe(correct); has != want {
		return question, fmt.Sprintf("has %s, but should have %s", has, want)
	}
	return question, "its answer is correct, but its checksum is invalid"
}

// repairRows deletes the unrecoverable rows and stores the corrected ones, in one
// transaction.
func repairRows[R any](ctx context.Context, db *sqlite.DB, t table[R], unrecoverable, corrected []*R) error {
	ts := t.schema()
	query := fmt.Sprintf("DELETE FROM %s WHERE (%s) = (%s)", ts.name, commaList(ts.key), placeholders(len(ts.key)))
	return db.Write(ctx, func(conn *sqlite.Conn) error {
		err := conn.WithStatement(query, func(s *sqlite.Statement) error {
			for _, row := range unrecoverable {
				t.bindKey(s, row)
				if _, err := s.Exec(ctx); err != nil {
					return err
				}
			}
			return nil
		})
		if err == nil {
			_, err = insertTx(ctx, conn, t, corrected)
		}
		return err
	})
}
