package output

import (
	"iter"
	"sync"
	"sync/atomic"
	"time"
)

// The maximum number of results in a block, for ordinary and for large rows.
const (
	blockRows      = 2048
	largeBlockRows = 128
)

// flushInterval is the longest that a result of a slow sequence waits to be written.
const flushInterval = 250 * time.Millisecond

// writeAll calls write for each result, and returns the number of results
// written. It stops at the first error. A single result is written without a
// second goroutine, which would add 10% to the time of one lookup.
func writeAll[R any](e *Encoder, results iter.Seq2[R, error], write func(*R) error) (count int64, _ error) {
	if !e.style.Single {
		return writeAllPrefetching(e, results, write)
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

// A block carries results from the goroutine that computes them to the one that
// writes them.
type block[R any] struct {
	results []R
	flush   bool // flushInterval has elapsed, so the output should be flushed.
}

// A prefetcher runs a sequence on its own goroutine, a few blocks ahead of the writer.
//
// The sequence adds its results to pending. They are copied to a block and sent when
// pending is full, and also by a timer, because the next result may take a long time.
// Filling a block directly is slower, since its memory is cached by the writer's core.
type prefetcher[R any] struct {
	full, free chan block[R]
	stopped    atomic.Bool
	err        error // The sequence's error. It is valid once full is closed.

	pending []R
	added   atomic.Int64 // The number of results in pending.
	mu      sync.Mutex   // Held while sending.
	sent    int64        // The number of results in pending that have been sent.
}

func (p *prefetcher[R]) run(results iter.Seq2[R, error]) {
	defer close(p.full)
	defer p.send(false)
	defer p.startTimer()()
	added := 0
	for result, err := range results {
		if err != nil || p.stopped.Load() {
			p.err = err
			return
		}
		p.pending[added] = result
		added++
		p.added.Store(int64(added))
		if added == len(p.pending) {
			p.send(false)
			added = 0
		}
	}
}

// startTimer sends the pending results every flushInterval, until stop is called.
func (p *prefetcher[R]) startTimer() (stop func()) {
	done := make(chan struct{})
	go func() {
		for ticks := time.Tick(flushInterval); ; {
			select {
			case <-ticks:
				p.send(true)
			case <-done:
				return
			}
		}
	}()
	return func() { done <- struct{}{} }
}

// send passes the unsent results to the writer. Unless the timer called it, it
// also empties pending.
func (p *prefetcher[R]) send(byTimer bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	b, added := <-p.free, p.added.Load()
	p.full <- block[R]{results: append(b.results[:0], p.pending[p.sent:added]...), flush: byTimer}
	p.sent = added
	if !byTimer {
		p.sent = 0
		p.added.Store(0)
	}
}

// stop ends the sequence and waits for it to return.
func (p *prefetcher[R]) stop() {
	p.stopped.Store(true)
	for b := range p.full {
		p.free <- b
	}
}

// writeAllPrefetching calls write for each result while the sequence runs on
// another goroutine, so that computing and printing can each use a core. It
// does not return until the sequence has finished.
func writeAllPrefetching[R any](e *Encoder, results iter.Seq2[R, error], write func(*R) error) (count int64, _ error) {
	const blocks = 3
	size := blockRows
	if e.style.LargeRows {
		size = largeBlockRows
	}
	p := &prefetcher[R]{full: make(chan block[R], blocks), free: make(chan block[R], blocks), pending: make([]R, size)}
	for range blocks {
		p.free <- block[R]{}
	}
	go p.run(results)
	defer p.stop()

	for b := range p.full {
		for i := range b.results {
			if err := write(&b.results[i]); err != nil {
				return count, err
			}
			count++
		}
		if b.flush {
			if err := e.FlushInteractive(); err != nil {
				return count, err
			}
		}
		p.free <- b
	}
	return count, p.err
}
