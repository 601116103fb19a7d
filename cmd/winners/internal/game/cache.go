package game

import (
	"context"
	"maps"
	"slices"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// A Cache is the Store as a game asks it, and a count of how that has gone.
type Cache struct {
	Store        *store.Store
	Disabled     bool // The Store has no database, so it solves every question.
	Only         bool // A miss is not solved, and has no answer.
	Hits, Misses int64
}

func (c *Cache) count(isHit bool) {
	if isHit {
		c.Hits++
	} else {
		c.Misses++
	}
}

// NoSeat is the winner of a circle that the cache lacks, when only that is asked.
const NoSeat = -1

// lookupBatchSize is how many circles of a range are looked up at once.
const lookupBatchSize = 1 << 16

// lookUpRange is Winners for the cache alone.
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

// workOfMisses returns the work for the values of k at which the cache lacks any of some circles.
// The circles of one k share their work, so one miss costs about what all do.
func (g *Josephus) workOfMisses(ctx context.Context, cs Circles) (work float64) {
	stored := map[int64]int64{} // For each k. After a fault of the cache, the rest count as misses.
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
