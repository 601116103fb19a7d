package store

import (
	"context"

	"github.com/winners/winners/solve"
)

// This file implements lookups, which only read the cache. Because they do not solve
// misses, they return cache errors to the caller. A row with an invalid checksum is
// treated as a miss, with a warning. See schema1.go for files without checksums.

// LookUpJosephus returns the stored winner of a circle of n players in which every k-th
// player is eliminated. If the answer is not in the cache, it returns [ErrNotStored]
// instead of computing it. It never stores anything, and it returns an error if the
// cache fails. A row with an invalid checksum is treated as missing, and is reported to
// [Options.Warn].
func (s *Store) LookUpJosephus(ctx context.Context, n, k int64) (JosephusResult, error) {
	circle := solve.Circle{N: n, K: k}
	if err := circle.Check(); err != nil {
		return JosephusResult{}, err
	}
	return singleHit(s.LookUpJosephusBatch(ctx, []solve.Circle{circle}))
}

// LookUpJosephusBatch returns the stored winner of each circle, in the same order as
// circles. The result is nil for a circle that is not in the cache. It does not compute
// or store missing answers, and it returns an error if the cache fails.
func (s *Store) LookUpJosephusBatch(ctx context.Context, circles []solve.Circle) ([]*JosephusResult, error) {
	rows, err := newCircleRows(circles)
	if err == nil {
		err = s.readThroughCircles(ctx, rows, skipMisses)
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

// LookUpPredict returns the array and the totals that are stored under hash, or
// [ErrNotStored] if there are none. Use [HashScores] to compute the hash of an array.
// LookUpPredict never stores anything, and it returns an error if the cache fails. A
// row with an invalid checksum is treated as missing, and is reported to
// [Options.Warn].
func (s *Store) LookUpPredict(ctx context.Context, hash Hash) (PredictResult, error) {
	return singleHit(s.LookUpPredictBatch(ctx, []Hash{hash}))
}

// LookUpPredictBatch returns the array and the totals that are stored under each hash,
// in the same order as hashes. The result is nil for a hash that is not in the cache.
// It never stores anything, and it returns an error if the cache fails.
func (s *Store) LookUpPredictBatch(ctx context.Context, hashes []Hash) ([]*PredictResult, error) {
	rows := make([]predictRow, len(hashes))
	for i, hash := range hashes {
		rows[i].Hash = hash
	}
	err := readThrough(ctx, s, predictTable{}, pointers(rows), skipMisses)
	if err != nil {
		return nil, err
	}
	hits := make([]*PredictResult, len(rows))
	err = forEachChunkParallel(ctx, len(rows), func(_ context.Context, from, to int) (err error) {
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

// singleHit returns the result of a batch lookup of one key, or [ErrNotStored].
func singleHit[R any](hits []*R, err error) (none R, _ error) {
	if err != nil {
		return none, err
	}
	if hits[0] == nil {
		return none, ErrNotStored
	}
	return *hits[0], nil
}
