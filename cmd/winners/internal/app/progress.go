package app

import (
	"os"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
)

const (
	// barDelay is how long the terminal must have been still for a bar to appear.
	barDelay = time.Second
	barFrame = 100 * time.Millisecond
)

// A progress is how far a job has come. The job may set it from any goroutine.
type progress struct {
	done, total atomic.Int64
	stop        func() // Removes the bar for good.
}

// set records progress. With a total of 0, there is a spinner in place of a bar.
func (p *progress) set(done, total int64) {
	p.done.Store(done)
	p.total.Store(total)
}

// showProgress shows a job's progress, if standard error is a terminal and the
// job turns out to be long. The caller must call its stop.
func (c *console) showProgress(label string) *progress {
	p := &progress{stop: func() {}}
	if c.quiet || !isTerminal(os.Stderr) || os.Getenv("TERM") == "dumb" {
		return p
	}
	const barSteps = 1000
	bar, spinner := newBar(label, barSteps), newBar(label, -1)
	draw := func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.typing || time.Since(c.lastText) < barDelay {
			return
		}
		// A bar that cannot be drawn is no reason to fail.
		if done, total := p.done.Load(), p.total.Load(); total > 0 {
			_ = bar.Set(min(int(barSteps*float64(done)/float64(total)), barSteps-1))
			_ = bar.RenderBlank()
			c.erase = func() { _ = bar.Clear() }
		} else {
			if done > 0 {
				spinner.Describe(label + " " + humanize.Comma(done))
			}
			_ = spinner.Add(1)
			c.erase = func() { _ = spinner.Clear() }
		}
	}

	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for wait := barDelay; ; wait = barFrame {
			select {
			case <-time.After(wait):
				draw()
			case <-stopping:
				return
			}
		}
	}()
	p.stop = func() {
		close(stopping)
		<-stopped
		c.inPlaceOfBar(func() {})
	}
	return p
}

func newBar(label string, steps int) *progressbar.ProgressBar {
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(true),
		progressbar.OptionUseANSICodes(true),
		progressbar.OptionSetSpinnerChangeInterval(0), // It would draw from a goroutine of its own.
	)
	bar.StartWithoutRender() // Its clock runs from now, not from its first showing.
	return bar
}
