package game

import (
	"context"
	"fmt"
	"math"

	"github.com/winners/winners/solve"
)

// FindK returns the smallest k within bounds for which seat wins the circle. It
// ignores c.K. It searches one span of values at a time, so that it can report
// progress and stop at the work limit.
func (g *Josephus) FindK(ctx context.Context, c Circle, seat int64, bounds solve.Range, report func(done, total int64)) (Winner, error) {
	c.K = 1 // With k = 1, counting starts at the offset whether or not FirstOut is set.
	found, size, standardSeat := Winner{Circle: c.Circle, Seat: seat}, c.N, g.toStandard(c, seat)
	if g.FirstOut && c.N > 1 {
		// The first elimination does not depend on k, and the remaining players play
		// the standard game.
		size, standardSeat = size-1, standardSeat-1
	}
	if standardSeat == 0 {
		return found, fmt.Errorf("seat %d is eliminated first, so it cannot win for any k", seat)
	}

	total := bounds.Len()
	if bounds.To == math.MaxInt64 {
		total = 0
	}
	const firstSpanSteps, maxSpanSteps, stepsToStart = 1 << 10, 1 << 28, 20
	for done, work := int64(0), 0.0; done < bounds.Len(); {
		from, targetWork := bounds.From+done, work+min(work+firstSpanSteps, maxSpanSteps)
		span := solve.Range{From: from, To: from - 1}
		for span.To < bounds.To && work < targetWork {
			more := stepsToStart + circleSteps(solve.Circle{N: c.N, K: span.To + 1})
			if !g.Limits.Disabled && work+more > MaxWork {
				break
			}
			span.To, work = span.To+1, work+more
		}
		if span.To < from {
			return found, &SearchError{from, g.Limits.workLimitError(fmt.Sprintf("at k = %d", from))}
		}
		var err error
		if found.K, err = solve.LeastK(ctx, size, standardSeat, span); found.K != 0 || err != nil {
			return found, err
		}
		done += span.Len()
		report(done, total)
	}
	return found, fmt.Errorf("seat %d does not win for any k in %v", seat, bounds)
}

// A SearchError reports that a search reached the work limit.
type SearchError struct {
	Next int64 // The first k that was not tried.
	error
}

func (e *SearchError) Unwrap() error { return e.error }
