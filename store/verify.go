package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/winners/winners/store/internal/sqlite"
)

// errNoQuestion marks a stored row that does not hold its question.
var errNoQuestion = errors.New("the question is not stored")

// VerifyOptions adjust [Store.Verify]. The zero value checks every row that can
// be checked, and changes none.
type VerifyOptions struct {
	// Fix corrects wrong rows. It deletes a row whose scores are missing or do not
	// match its hash, since its question is lost.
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
		if options.Fix && db.Unwritable != nil {
			return db.Unwritable
		}
		if err := db.CheckStructure(ctx); err != nil {
			return err
		}
		stats, err := countTables(ctx, db, everything)
		v.advance = s.meter(stats.JosephusRows + stats.PredictRows)
		return err
	})
	if err != nil || v.advance == nil { // Without it, there is no cache.
		return v.report, err
	}
	if err = verifyTable(ctx, v, josephusTable{}); err == nil {
		err = verifyTable(ctx, v, predictTable{anyScores: true})
	}
	return v.report, err
}

type verifier struct {
	VerifyOptions
	cache   *sqlite.Handle
	advance func(rows int64)
	report  VerifyReport
}

func (v *verifier) found(question, problem string) {
	v.report.Wrong++
	if v.Wrong != nil {
		v.Wrong(question + ": " + problem)
	}
}

func verifyTable[R any](ctx context.Context, v *verifier, t checker[R]) error {
	return inBlocks(ctx, v.cache, t, t.selected(everything), bytesPerBlock, func(block []R) error {
		wrong, corrected, err := verifyBlock(ctx, v, t, pointers(block))
		if err != nil || !v.Fix || len(wrong) == 0 {
			return err
		}
		return v.cache.Use(ctx, func(db *sqlite.DB) error { return replace(ctx, db, t, wrong, corrected) })
	})
}

// verifyBlock returns the wrong rows of a block, and the right rows for those
// whose question is known.
func verifyBlock[R any](ctx context.Context, v *verifier, t checker[R], block []*R) (wrong, corrected []*R, err error) {
	stored, fresh := make([]*R, 0, len(block)), make([]R, 0, len(block))
	for _, row := range block {
		asked, err := t.question(row)
		switch {
		case errors.Is(err, errNoQuestion), err == nil && v.MaxSteps > 0 && t.cost(&asked) > v.MaxSteps:
			v.report.Unchecked++
			continue
		case err != nil:
			question, _ := t.describe(row)
			v.found(question, err.Error())
			wrong = append(wrong, row)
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
		if !t.agree(stored[i], right) {
			question, has := t.describe(stored[i])
			_, want := t.describe(right)
			v.found(question, fmt.Sprintf("has %s, but should have %s", has, want))
			wrong, corrected = append(wrong, stored[i]), append(corrected, right)
		}
	}
	return wrong, corrected, nil
}

// replace deletes some rows and inserts others, in one transaction.
func replace[R any](ctx context.Context, db *sqlite.DB, t table[R], wrong, corrected []*R) error {
	l := t.schema()
	query := fmt.Sprintf("DELETE FROM %s WHERE (%s) = (%s)", l.name, list(l.key), placeholders(len(l.key)))
	return db.Write(ctx, func(conn *sqlite.Conn) error {
		err := conn.WithStatement(query, func(s *sqlite.Statement) error {
			for _, row := range wrong {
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
