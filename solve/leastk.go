package solve

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	// blockWidth is the number of consecutive values of k that are tested together.
	blockWidth = 256

	// minParallelSteps is the amount of work, a few milliseconds, above which a search
	// runs in parallel.
	minParallelSteps = 1 << 22
)

// LeastK returns the smallest step in the range k that makes the given seat win
// in a circle of n players, or 0 if there is none. The result is often larger
// than n. LeastK searches in parallel, and costs at most one call to [Josephus]
// for each value of k from k.From to roughly the result.
//
// For example, with n = 41, the smallest step that makes seat 31 win is 3.
func LeastK(ctx context.Context, n, seat int64, k Range) (int64, error) {
	if err := errors.Join(k.Check(), checkWithin(n, 1, "seat", seat)); err != nil {
		return 0, err
	}
	// Double the width of each span, so that a small answer is found without the cost
	// of searching a long span.
	for width := int64(1); ; width = min(2*width, 1<<40) {
		span := Range{k.From, k.From + min(width, k.Len()) - 1}
		found, err := searchSpan(ctx, n, seat, span)
		if found != 0 || err != nil || span.To == k.To {
			return found, err
		}
		k.From = span.To + 1
	}
}

// searchSpan returns the smallest k in span that makes seat win, or 0 if there is none.
// Workers take blocks in increasing order. Once a block contains an answer, no new
// blocks are started. Blocks in progress still finish, so every smaller k is tested.
func searchSpan(ctx context.Context, n, seat int64, span Range) (int64, error) {
	workers := int64(1)
	if JosephusSteps(n, span.To) >= minParallelSteps/span.Len() {
		workers = min(int64(runtime.GOMAXPROCS(0)), span.Len())
	}
	width := min(blockWidth, span.Len()/workers)
	var (
		next    atomic.Int64
		mu      sync.Mutex
		answers []int64
	)
	work := func() {
		winners := make([]int64, width)
		for done := next.Add(width) - width; done < span.Len(); done = next.Add(width) - width {
			block := winners[:min(width, span.Len()-done)]
			if winnersOfBlock(ctx, n, span.From+done, block) != nil {
				return
			}
			if i := slices.Index(block, seat); i >= 0 {
				next.Store(span.Len())
				mu.Lock()
				answers = append(answers, span.From+done+int64(i))
				mu.Unlock()
			}
		}
	}
	var others sync.WaitGroup
	for range workers - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	if ctx.Err() != nil || len(answers) == 0 {
		return 0, ctx.Err()
	}
	return slices.Min(answers), nil
}

// winnersOfBlock sets winners[i] to the winner of a circle of n players with step k+i.
//
// While the size is less than a few times k, jumps skip few steps, and a single chain
// is limited by the latency of each step. Advancing all the chains in lockstep hides
// that latency. It also needs only one division per size, because consecutive values of
// k have consecutive remainders.
func winnersOfBlock(ctx context.Context, n, k int64, winners []int64) error {
	lockstepSize := int64(1)
	if len(winners) >= 8 {
		lockstepSize = min(n, 4*min(k, 1<<60))
	}
	// Until the final loop, winners holds 0-based seats in a circle of the current size.
	clear(winners)
	for size := int64(2); size <= lockstepSize; size++ {
		if size%(pollInterval/blockWidth) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		for rest, step := winners, k%size; len(rest) > 0; step = 0 {
			run := rest[:min(int64(len(rest)), size-step)] // Within run, step+i < size.
			stepAll(run, uint64(step), uint64(size))
			rest = rest[len(run):]
		}
	}
	for i, seat := range winners {
		c := chain{k: uint64(k) + uint64(i), size: uint64(lockstepSize), seat: uint64(seat)}
		var err error
		if winners[i], err = c.seatIn(ctx, n); err != nil {
			return err
		}
	}
	return nil
}

// stepAll sets seats[i] to (seats[i] + step + i) mod size. Every step+i must be less
// than size. Unrolling the loop four times saves a third of the time.
func stepAll(seats []int64, step, size uint64) {
	move := func(seat int64, step uint64) int64 {
		moved := uint64(seat) + step
		// If moved < size, the subtraction wraps to a large value.
		return int64(min(moved, moved-size))
	}
	for ; len(seats) >= 4; seats, step = seats[4:], step+4 {
		seats[0], seats[1], seats[2], seats[3] = move(seats[0], step), move(seats[1], step+1), move(seats[2], step+2), move(seats[3], step+3)
	}
	for i, seat := range seats {
		seats[i] = move(seat, step+uint64(i))
	}
}
