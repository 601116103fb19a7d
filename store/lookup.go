package store

import (
	"cmp"
	"context"

	"github.com/winners/winners/solve"
)

// This file asks the table alone. No miss is solved, so a fault of the cache is an error. A row that
// fails its checksum is a miss, with a warning. A file of schema 1 is checked by solving: see schema1.go.

// LookUpJosephus returns the stored winner of a circle, or [ErrNotStored]. It solves no miss,
// stores nothing, and returns any fault of the cache.
func (s *Store) LookUpJosephus(ctx context.Context, n, k int64) (JosephusResult, error) {
	circle := solve.Circle{N: n, K: k}
	if err := circle.Check(); err != nil {
		return JosephusResult{}, err
	}
	return onlyHit(s.LookUpJosephusBatch(ctx, []solve.Circle{circle}))
}

// LookUpJosephusBatch is [Store.LookUpJosephus] for many circles, with the results in the
// same order. A miss is nil.
func (s *Store) LookUpJosephusBatch(ctx context.Context, circles []solve.Circle) ([]*JosephusResult, error) {
	rows, err := newCircleRows(circles)
	if err == nil {
		err = s.readThroughSquare(ctx, rows, leaveMisses)
	}
	if err != nil {
		return nil, err
	}
	results := make([]JosephusResult, len(rows))
	hits := make([]*JosephusResult, len(rows))
	for i := range rows {
		if rows[i].isCached {
			results[i] = rows[i].result()
			hits[i] = &results[i]
		}
	}
	return hits, nil
}

// LookUpPredict returns the array and the totals that are stored under a hash, or
// [ErrNotStored]. It solves no miss, stores nothing, and returns any fault of the cache.
func (s *Store) LookUpPredict(ctx context.Context, hash Hash) (PredictResult, error) {
	return onlyHit(s.LookUpPredictBatch(ctx, []Hash{hash}))
}

// LookUpPredictBatch is [Store.LookUpPredict] for many hashes, with the results in the same
// order. A miss is nil.
func (s *Store) LookUpPredictBatch(ctx context.Context, hashes []Hash) ([]*PredictResult, error) {
	rows := make([]predictRow, len(hashes))
	for i, hash := range hashes {
		rows[i].Hash = hash
	}
	err := readThrough(ctx, s, predictTable{}, pointers(rows), leaveMisses)
	if err != nil {
		return nil, err
	}
	hits := make([]*PredictResult, len(rows))
	err = inSpans(ctx, len(rows), func(_ context.Context, from, to int) (err error) {
		for i := from; i < to && err == nil; i++ {
			if rows[i].Cached {
				hits[i], err = &rows[i].PredictResult, s.parseScores(&rows[i])
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return hits, nil
}

// onlyHit returns the result of a look-up of one.
func onlyHit[R any](hits []*R, err error) (none R, _ error) {
	if err != nil || hits[0] == nil {
		return none, cmp.Or(err, ErrNotStored)
	}
	return *hits[0], nil
}
