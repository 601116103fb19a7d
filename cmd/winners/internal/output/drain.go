package output

import (
	"iter"
	"sync/atomic"
	"time"
)

// Bounds on the results in a block.
const (
	blockRows      = 2048
	bulkyBlockRows = 64
)

// flushEvery is how long a result of a slow sequence may wait to be shown.
const flushEvery = 250 * time.Millisecond

// drain passes each result to write, and returns their number. It stops at the first error.
// A single result needs no second goroutine, which would add a tenth to the time of one look-up.
func drain[R any](e *Encoder, results iter.Seq2[R, error], write func(*R) error) (count int64, _ error) {
	if !e.style.Single {
		return drainAhead(e, results, write)
	}
	for result, err := range results {
		if err == nil {
			err = write(&result)
		}
		if err != nil {
			return count, err
		}
		count++
	}
	return count, nil
}

// drainAhead runs the sequence on a goroutine of its own, a few blocks ahead, so that finding and
// printing use a core each. It does not return before the sequence has.
func drainAhead[R any](e *Encoder, results iter.Seq2[R, error], write func(*R) error) (count int64, _ error) {
	const blocks = 3
	most := blockRows
	if e.style.Bulky {
		most = bulkyBlockRows
	}
	empty, full := make(chan []R, blocks), make(chan []R, blocks)
	for range blocks {
		empty <- nil
	}
	var due, stopped atomic.Bool
	var failure error // Valid once full is closed.
	go func() {
		defer close(full)
		block, size := <-empty, 1 // The first results go at once, in case the next are slow.
		for result, err := range results {
			failure = err
			if err != nil || stopped.Load() {
				break
			}
			block = append(block, result)
			if len(block) >= size || due.Load() {
				due.Store(false)
				full <- block
				block, size = (<-empty)[:0], min(2*size, most)
			}
		}
		full <- block
	}()
	defer func() {
		stopped.Store(true)
		for block := range full {
			empty <- block
		}
	}()

	for ticks := time.Tick(flushEvery); ; {
		select {
		case <-ticks:
			due.Store(true)
			if err := e.Flush(); err != nil {
				return count, err
			}
		case block, more := <-full:
			if !more {
				return count, failure
			}
			for i := range block {
				if err := write(&block[i]); err != nil {
					return count, err
				}
			}
			count += int64(len(block))
			empty <- block
		}
	}
}
