package game

import (
	"context"
	"fmt"
	"math"

	"github.com/winners/winners/solve"
)

// LeastK returns the least of some values of k with which a seat wins a circle, whose own K is
// ignored. It searches a span at a time, to report progress and to stop at the limit on work.
func (g *Josephus) LeastK(ctx context.Context, c Circle, seat int64, within solve.Range, report func(done, total int64)) (Winner, error) {
	c.K = 1 // With that step, the anchor is both the start and the first to leave.
	found, size, place := Winner{Circle: c.Circle, Seat: seat}, c.N, g.standard(c, seat)
	if g.FirstOut && c.N > 1 { // Whatever k is, the others then play the standard game.
		size, place = size-1, place-1
	}
	if place == 0 {
		return found, fmt.Errorf("seat %d is eliminated first, so it cannot win for any k", seat)
	}

	total := within.Len()
	if within.To == math.MaxInt64 {
		total = 0
	}
	const firstSpanSteps, mostSpanSteps, stepsToStart = 1 << 10, 1 << 28, 20
	for done, work := int64(0), 0.0; done < within.Len(); {
		from, enough := within.From+done, work+min(work+firstSpanSteps, mostSpanSteps)
		span := solve.Range{From: from, To: from - 1}
		for span.To < within.To && work < enough {
			more := stepsToStart + circleSteps(solve.Circle{N: c.N, K: span.To + 1})
			if !g.Limits.Lifted && work+more > MaxWork {
				break
			}
			span.To, work = span.To+1, work+more
		}
		if span.To < from {
			return found, &SearchError{from, g.Limits.ranOut(fmt.Sprintf("at k = %d", from))}
		}
		var err error
		if found.K, err = solve.LeastK(ctx, size, place, span); found.K != 0 || err != nil {
			return found, err
		}
		done += span.Len()
		report(done, total)
	}
	return found, fmt.Errorf("seat %d does not win for any k in %v", seat, within)
}

// A SearchError reports a search that reached the limit on work.
type SearchError struct {
	Next int64 // The first k that was not tried.
	error
}

func (e *SearchError) Unwrap() error { return e.error }
