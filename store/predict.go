package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"strconv"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store/internal/sqlite"
)

// MaxStoredScores is the length of the longest array whose scores are stored. For a
// longer array, the cache stores only the hash, the length and the totals.
const MaxStoredScores = 10_000

// A PredictResult is the answer to one game of Predict the Winner: an array of scores,
// and the totals that the two players collect if both play optimally.
type PredictResult struct {
	Hash   Hash // The key under which the array is stored.
	Length int  // The number of scores.

	// Scores is the array. In the result of a query, it is the slice that the caller
	// passed in. In the result of a lookup or an iteration over stored rows, it is nil
	// if Length exceeds [MaxStoredScores].
	Scores []int64

	solve.Totals      // The totals of the two players.
	Cached       bool // Whether the answer was read from the cache.
}

// Predict returns the totals that the two players collect from scores if both play
// optimally. If the answer is not in the cache, Predict computes and stores it.
//
// Predict returns an error only if the scores fail [solve.CheckScores], or if ctx is
// done. Cache errors are passed to [Options.Warn].
func (s *Store) Predict(ctx context.Context, scores []int64) (PredictResult, error) {
	if err := solve.CheckScores(scores); err != nil {
		return PredictResult{}, err
	}
	return singleResult(s.PredictBatch(ctx, [][]int64{scores}))
}

// PredictBatch returns both players' totals under optimal play for each array, in the
// same order as arrays. It computes the answers that are not in the cache in parallel,
// and stores them as they become available. It is much faster than calling
// [Store.Predict] in a loop.
//
// PredictBatch returns an error only if an array fails [solve.CheckScores], or if ctx
// is done. If ctx is canceled, it briefly continues to store the answers that it has
// already computed. Cache errors are passed to [Options.Warn].
func (s *Store) PredictBatch(ctx context.Context, arrays [][]int64) ([]PredictResult, error) {
	rows := make([]predictRow, len(arrays))
	err := forEachChunkParallel(ctx, len(arrays), func(ctx context.Context, from, to int) error {
		for i := from; i < to && ctx.Err() == nil; i++ {
			if err := solve.CheckScores(arrays[i]); err != nil {
				return fmt.Errorf("arrays[%d]: %w", i, err)
			}
			rows[i] = newPredictRow(arrays[i])
		}
		return ctx.Err()
	})
	if err == nil {
		err = readThrough(ctx, s, predictTable{}, pointers(rows), solveMisses)
	}
	if err != nil {
		return nil, err
	}
	results := make([]PredictResult, len(rows))
	for i := range rows {
		results[i] = rows[i].PredictResult
	}
	return results, nil
}

// PredictRows returns an iterator over all the stored arrays, sorted by hash. The
// iteration stops after the first error, such as [ErrChecksum] for a corrupt row.
//
// The rows normally come from a single snapshot of the table. If this process has
// read-only access to the file and another process modifies it, the iteration may
// continue from a later snapshot. If the other process deleted rows, the iterator
// yields an error.
func (s *Store) PredictRows(ctx context.Context) iter.Seq2[PredictResult, error] {
	return s.predictRows(ctx, selectAll)
}

// PredictRowsIn returns an iterator over the stored arrays that sel selects, sorted by
// hash. Selecting by [Selection.Hash] uses the primary key, so it does not scan the
// whole table. The iteration stops after the first error.
func (s *Store) PredictRowsIn(ctx context.Context, sel Selection) iter.Seq2[PredictResult, error] {
	return func(yield func(PredictResult, error) bool) {
		if err := sel.Check(); err != nil {
			yield(PredictResult{}, err)
		} else if sel.includesTable(PredictTable) {
			s.predictRows(ctx, sel)(yield)
		}
	}
}

func (s *Store) predictRows(ctx context.Context, sel Selection) iter.Seq2[PredictResult, error] {
	return storedResults(ctx, s.cache, predictTable{}, predictTable{}.selected(sel), func(row *predictRow) (PredictResult, error) {
		err := s.parseScores(row)
		return row.PredictResult, err
	})
}

// parseScores sets row.Scores from the stored text, if there is any.
func (s *Store) parseScores(row *predictRow) error {
	if row.text == "" {
		return nil
	}
	var ok bool
	if row.Scores, ok = parseCanonical(row.text); !ok {
		return fmt.Errorf("%s: the scores stored under hash %v are not a valid array; run winners verify --fix", s.cache.Path(), row.Hash)
	}
	return nil
}

// A predictRow is the internal representation of a row of the predict table.
type predictRow struct {
	PredictResult
	text    string // The scores column of a stored or solved row, or "" for NULL.
	isValid bool   // Whether the stored row passed validation.
}

func newPredictRow(scores []int64) predictRow {
	return predictRow{PredictResult: PredictResult{Hash: HashScores(scores), Length: len(scores), Scores: scores}}
}

// predictTable implements [table] for arrays.
type predictTable struct{}

var predictSchema = tableSchema{
	name:    PredictTable,
	columns: []string{"hash", "length", "scores", "first_total", "second_total", "answer_checksum"},
	key:     []string{"hash"},
}

func (predictTable) schema() *tableSchema { return &predictSchema }

func (predictTable) selected(sel Selection) filter {
	return filter{
		minKey: sel.paddedHash("0"),
		maxKey: sel.paddedHash("f"),
		second: cmp.Or(sel.Length, fullRange),
		all:    sel.Hash == "" && sel.Length == solve.Range{},
	}
}

func (predictTable) leadingColumns(row *predictRow) (driver.Value, int64) {
	return row.Hash[:], int64(row.Length)
}

// sortKey returns the first 8 bytes of the hash. If two arrays have the same prefix,
// the only consequence is that a duplicate may be looked up twice.
func (predictTable) sortKey(row *predictRow) sortKey {
	return sortKey{binary.BigEndian.Uint64(row.Hash[:])}
}

func (predictTable) compare(a, b *predictRow) int { return bytes.Compare(a.Hash[:], b.Hash[:]) }

// size counts the text twice, plus the parsed scores in the worst case, where each has
// one digit.
func (predictTable) size(row *predictRow) int { return 256 + 6*len(row.text) }

func (predictTable) bindKey(to *sqlite.Statement, row *predictRow) { to.Bind(row.Hash[:]) }

func (predictTable) bindRest(to *sqlite.Statement, row *predictRow) {
	to.Bind(int64(row.Length))
	if row.text == "" {
		to.Bind(nil)
	} else {
		to.Bind(row.text)
	}
	to.Bind(row.First)
	to.Bind(row.Second)
	to.Bind(checksum(int64(row.Length), row.First, row.Second))
}

// decodeRow also checks the scores against the hash. A long row spans several pages
// with its totals at the end, so a matching key alone does not prove that the totals
// belong to it.
func (predictTable) decodeRow(from *sqlite.Record, row *predictRow) {
	hash, _ := from.Value().([]byte)
	copy(row.Hash[:], hash)
	from.Require(len(hash) == len(row.Hash))
	row.Length, row.text = int(from.Integer()), from.Text()
	row.First, row.Second = from.Integer(), from.Integer()
	hasScores := row.text == "" && row.Length > MaxStoredScores || sha256.Sum256([]byte(row.text)) == row.Hash
	row.Cached = true
	row.isValid = readChecksum(from, int64(row.Length), row.First, row.Second) && row.Length >= 1 && hasScores
}

func (predictTable) isValid(row *predictRow) bool { return row.isValid }

func (predictTable) newSolver(*predictRow) func(context.Context, *predictRow) error {
	return solveArray
}

func solveArray(ctx context.Context, row *predictRow) (err error) {
	if row.Length <= MaxStoredScores {
		row.text = canonicalText(row.Scores)
	}
	row.Cached = false
	row.Totals, err = solve.Predict(ctx, row.Scores)
	return err
}

func (predictTable) cost(row *predictRow) int64 { return int64(row.Length) }

func (predictTable) copyAnswer(to, from *predictRow) {
	to.Totals, to.Cached, to.text = from.Totals, from.Cached, from.text
	to.Length = cmp.Or(to.Length, from.Length) // A lookup by hash does not know the length.
}

func (predictTable) question(stored *predictRow) (predictRow, error) {
	if stored.text == "" && stored.Length > MaxStoredScores {
		return predictRow{}, errScoresNotStored
	}
	if stored.text == "" {
		return predictRow{}, errors.New("its scores are missing")
	}
	scores, ok := parseCanonical(stored.text)
	if !ok || solve.CheckScores(scores) != nil {
		return predictRow{}, errors.New("its scores are not a valid array")
	}
	row := newPredictRow(scores)
	if row.Hash != stored.Hash {
		return predictRow{}, fmt.Errorf("its scores do not match its hash, %v", stored.Hash)
	}
	return row, nil
}

func (predictTable) sameAnswer(a, b *predictRow) bool {
	return a.Totals == b.Totals && a.Length == b.Length && a.text == b.text
}

func (predictTable) describe(row *predictRow) (question, answer string) {
	const maxTextLength = 60
	switch _, canonical := parseCanonical(row.text); {
	case row.text == "":
		question = row.Hash.String()
	case canonical && len(row.text) <= maxTextLength:
		question = row.text
	default:
		question = fmt.Sprintf("%s (starting with %s)", row.Hash, strconv.Quote(row.text[:min(maxTextLength, len(row.text))]))
	}
	return "predict " + question, fmt.Sprintf("length %d and totals %d and %d", row.Length, row.First, row.Second)
}
