package console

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

// A Progress is how far a job has come. The job may set it from any goroutine.
type Progress struct {
	done, total atomic.Int64
	Stop        func() // Removes the bar for good.
}

// Set records progress. With a total of 0, there is a spinner in place of a bar.
func (p *Progress) Set(done, total int64) {
	p.done.Store(done)
	p.total.Store(total)
}

// ShowProgress shows a job's progress, if standard error is a terminal and the
// job turns out to be long. The caller must call its Stop.
func (c *Console) ShowProgress(label string) *Progress {
	p := &Progress{Stop: func() {}}
	if c.Quiet || !IsTerminal(os.Stderr) || os.Getenv("TERM") == "dumb" {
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
	p.Stop = func() {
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
