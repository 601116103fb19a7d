package game

import (
	"context"
	"maps"
	"slices"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// A Cache is a game's Store, with its options and its counts of hits and misses.
type Cache struct {
	Store        *store.Store
	Disabled     bool // The Store has no database, so it solves every question.
	Only         bool // Return only cached answers, and do not solve misses.
	Hits, Misses int64
}

func (c *Cache) count(isHit bool) {
	if isHit {
		c.Hits++
	} else {
		c.Misses++
	}
}

// NoSeat is the winner that is reported for a cache miss when [Cache.Only] is set.
const NoSeat = -1

// lookupBatchSize is the number of circles of a range that are looked up at a time.
const lookupBatchSize = 1 << 16

// lookUpRange yields the cached winner of each circle, without solving any misses.
func (g *Josephus) lookUpRange(ctx context.Context, cs Circles, yield func(Winner, error) bool) {
	var block []Circle
	var winners []Winner
	for c := range cs.all {
		block = append(block, c)
		if isLast := c.N == cs.N.To && c.K == cs.K.To; !isLast && len(block) < lookupBatchSize {
			continue
		}
		var err error
		if winners, err = g.Query(ctx, winners[:0], block); err != nil {
			yield(Winner{}, err)
			return
		}
		for _, winner := range winners {
			if !yield(winner, nil) {
				return
			}
		}
		block = block[:0]
	}
}

// workOfMisses estimates the work of solving the circles that are not cached.
// Circles with the same k share their work, so a value of k with any miss is
// counted in full.
func (g *Josephus) workOfMisses(ctx context.Context, cs Circles) (work float64) {
	// Count the cached rows for each k. If the cache fails, the remaining rows count
	// as misses.
	stored := map[int64]int64{}
	for row, err := range g.Cache.Store.JosephusRows(ctx, cs.N, cs.K) {
		if err == nil {
			stored[row.K]++
		}
	}
	maps.DeleteFunc(stored, func(_, rows int64) bool { return rows < cs.N.Len() })
	done := cs.K.From - 1
	for _, k := range slices.Sorted(maps.Keys(stored)) {
		if k-1 > done {
			work += store.JosephusRangeSteps(cs.N, solve.Range{From: done + 1, To: k - 1})
		}
		done = k
	}
	if done < cs.K.To {
		work += store.JosephusRangeSteps(cs.N, solve.Range{From: done + 1, To: cs.K.To})
	}
	return work
}
