package output

import (
	"iter"
	"slices"
	"sync/atomic"
	"time"
)

// Bounds on the results in a block.
const (
	blockRows      = 2048
	bulkyBlockRows = 128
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

// A block carries results from the goroutine that finds them to the one that writes
// them. The writer may read the first filled results while the block is still filling.
type block[R any] struct {
	results []R
	filled  atomic.Int64
}

// A prefetcher runs a sequence on its own goroutine, a few blocks ahead of the writer.
type prefetcher[R any] struct {
	started chan *block[R] // Each block is sent before it is filled, so it also ends the previous one.
	free    chan *block[R]
	stopped atomic.Bool
	err     error // The sequence's error. It is valid once started is closed.
}

const prefetchedBlocks = 3

func (p *prefetcher[R]) run(results iter.Seq2[R, error], blockSize int) {
	defer close(p.started)
	var b *block[R]
	filled := blockSize
	for result, err := range results {
		if err != nil || p.stopped.Load() {
			p.err = err
			return
		}
		if filled == blockSize {
			b, filled = <-p.free, 0
			b.results = slices.Grow(b.results[:0], blockSize)[:blockSize]
			b.filled.Store(0)
			p.started <- b
		}
		b.results[filled] = result
		filled++
		b.filled.Store(int64(filled))
	}
}

// stop ends the sequence and waits for it to return.
func (p *prefetcher[R]) stop() {
	p.stopped.Store(true)
	p.free <- new(block[R]) // The sequence may be waiting for a block, and will need no more than one.
	for range p.started {
		continue
	}
}

// drainAhead runs the sequence on its own goroutine, so that finding and printing
// use a core each. It does not return before the sequence has.
func drainAhead[R any](e *Encoder, results iter.Seq2[R, error], write func(*R) error) (count int64, _ error) {
	blockSize := blockRows
	if e.style.Bulky {
		blockSize = bulkyBlockRows
	}
	p := &prefetcher[R]{started: make(chan *block[R], prefetchedBlocks), free: make(chan *block[R], prefetchedBlocks+1)}
	for range prefetchedBlocks - 1 { // The other one is current.
		p.free <- new(block[R])
	}
	go p.run(results, blockSize)

	current, written := new(block[R]), int64(0)
	defer p.stop()
	writeFilled := func() error {
		for filled := current.filled.Load(); written < filled; written++ {
			if err := write(&current.results[written]); err != nil {
				return err
			}
			count++
		}
		return nil
	}
	for ticks := time.Tick(flushEvery); ; {
		select {
		case <-ticks:
			if err := writeFilled(); err != nil {
				return count, err
			}
			if err := e.Show(); err != nil {
				return count, err
			}
		case next, more := <-p.started:
			if err := writeFilled(); err != nil {
				return count, err
			}
			if !more {
				return count, p.err
			}
			p.free <- current
			current, written = next, 0
		}
	}
}
