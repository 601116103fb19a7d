package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/winners/winners/store/internal/sqlite"
)

// errNoQuestion marks a stored row that does not hold its question. It is reported only if the row is not sound.
var errNoQuestion = errors.New("its checksum is invalid, and its scores are not stored")

// VerifyOptions adjust [Store.Verify]. The zero value checks every row that can
// be checked, and changes none.
type VerifyOptions struct {
	// Fix corrects wrong rows in place. It deletes one whose question is lost: its scores are
	// not kept, or do not match its hash. One past MaxSteps stays, and is an error.
	Fix bool

	// MaxSteps, if above 0, leaves unchecked the rows that take longer to solve,
	// by the estimate of [solve.JosephusSteps] or the length of the array.
	MaxSteps int64

	// Wrong, if set, receives a line that names each wrong row and its fault.
	Wrong func(description string)
}

// A VerifyReport counts the rows that [Store.Verify] met.
type VerifyReport struct {
	Checked   int64
	Wrong     int64 // Among those checked, whether or not they were fixed.
	Unchecked int64 // Above [MaxStoredScores] or [VerifyOptions.MaxSteps].
}

// Verify checks the file's structure, then solves every row again, on every
// core and in bounded memory. Wrong rows are counted, and are not an error.
func (s *Store) Verify(ctx context.Context, options VerifyOptions) (VerifyReport, error) {
	v := &verifier{VerifyOptions: options, cache: s.cache}
	err := s.cache.Use(ctx, func(db *sqlite.DB) error {
		if err := db.CheckStructure(ctx); err != nil {
			return err
		}
		if options.Fix {
			if err := s.makeWritable(ctx, db, v.found); err != nil {
				return err
			}
		}
		stats, err := countTables(ctx, db, everything)
		v.advance = s.meter(stats.JosephusRows + stats.PredictRows)
		return err
	})
	if err != nil || v.advance == nil { // Without it, there is no cache.
		return v.report, err
	}
	if err = verifyTable(ctx, v, josephusTable{}); err == nil {
		err = verifyTable(ctx, v, predictTable{})
	}
	return v.report, cmp.Or(err, v.unfixed)
}

type verifier struct {
	VerifyOptions
	cache   *sqlite.Handle
	advance func(rows int64)
	report  VerifyReport
	unfixed error
}

func (v *verifier) found(question, problem string) {
	v.report.Wrong++
	if v.Wrong != nil {
		v.Wrong(question + ": " + problem)
	}
}

func verifyTable[R any](ctx context.Context, v *verifier, t table[R]) error {
	return scanAll(v.cache, t).run(ctx, func(block []R) error {
		lost, corrected, err := verifyBlock(ctx, v, t, pointers(block))
		if err != nil || !v.Fix || len(lost)+len(corrected) == 0 {
			return err
		}
		return v.cache.Use(ctx, func(db *sqlite.DB) error { return mend(ctx, db, t, lost, corrected) })
	})
}

// verifyBlock returns the wrong rows of a block whose question is lost, and the right rows for the other wrong ones.
func verifyBlock[R any](ctx context.Context, v *verifier, t table[R], block []*R) (lost, corrected []*R, err error) {
	stored, fresh := make([]*R, 0, len(block)), make([]R, 0, len(block))
	for _, row := range block {
		asked, err := t.question(row)
		isCostly := err == nil && v.MaxSteps > 0 && t.cost(&asked) > v.MaxSteps
		switch {
		case t.isSound(row) && (isCostly || errors.Is(err, errNoQuestion)):
			v.report.Unchecked++
			continue
		case isCostly:
			question, _ := t.describe(row)
			v.found(question, "its checksum is invalid")
			if v.Fix {
				v.unfixed = fmt.Errorf("%s was not repaired, because solving it would exceed the work limit; raise the limit, or delete the row",
					question)
			}
		case err != nil:
			question, _ := t.describe(row)
			if v.Fix {
				err = fmt.Errorf("%w, so the row was deleted", err)
			}
			v.found(question, err.Error())
			lost = append(lost, row)
		default:
			stored, fresh = append(stored, row), append(fresh, asked)
		}
		v.report.Checked++
	}
	v.advance(int64(len(block) - len(fresh)))

	solved := pointers(fresh)
	if err := solveAll(ctx, t, solved, new(flights), v.advance, func([]*R) {}); err != nil {
		return nil, nil, err
	}
	for i, right := range solved {
		if t.isSound(stored[i]) && t.agree(stored[i], right) {
			continue
		}
		v.found(describeWrong(t, stored[i], right))
		corrected = append(corrected, right)
	}
	return lost, corrected, nil
}

// describeWrong returns the question of a stored row, and how the row differs from the right one.
func describeWrong[R any](t checker[R], stored, right *R) (question, problem string) {
	question, has := t.describe(stored)
	if _, want := t.describe(right); has != want {
		return question, fmt.Sprintf("has %s, but should have %s", has, want)
	}
	return question, "its answer is correct, but its checksum is invalid"
}

// mend deletes some rows and corrects others, in one transaction.
func mend[R any](ctx context.Context, db *sqlite.DB, t table[R], lost, corrected []*R) error {
	l := t.schema()
	query := fmt.Sprintf("DELETE FROM %s WHERE (%s) = (%s)", l.name, list(l.key), placeholders(len(l.key)))
	return db.Write(ctx, func(conn *sqlite.Conn) error {
		err := conn.WithStatement(query, func(s *sqlite.Statement) error {
			for _, row := range lost {
				t.bindKey(s, row)
				if _, err := s.Exec(ctx); err != nil {
					return err
				}
			}
			return nil
		})
		if err == nil {
			_, err = insertWithin(ctx, conn, t, corrected)
		}
		return err
	})
}
