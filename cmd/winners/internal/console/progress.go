package console

import (
	"fmt"
	"iter"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"
)

// The progress bar does not use a library. It is a single line of ASCII, and
// the usual library links net/http and crypto/tls, which add 2.3 MB and slow
// down every start. The bar needs only carriage returns, so it also works where
// ANSI escape codes are disabled, as they may be on Windows.

const (
	// barDelay is how long the terminal must be idle before the bar appears.
	barDelay      = time.Second
	frameInterval = 100 * time.Millisecond
	barWidth      = 30
)

// A Progress tracks the progress of a job. Set may be called from any goroutine.
type Progress struct {
	// Stop removes the bar permanently.
	Stop func()
	// IsVisible reports whether the bar can be displayed. If it cannot, the job need
	// not compute a total.
	IsVisible bool

	label       string
	done, total atomic.Int64
}

// Set updates the progress. If total is 0, a spinner is shown instead of a bar.
func (p *Progress) Set(done, total int64) {
	p.done.Store(done)
	p.total.Store(total)
}

// ShowProgress displays a progress bar if standard error is a terminal and the
// job runs for longer than barDelay. The caller must call Stop on the result.
func (c *Console) ShowProgress(label string) *Progress {
	p := &Progress{label: label, Stop: func() {}}
	if c.Quiet || !IsTerminal(os.Stderr) || os.Getenv("TERM") == "dumb" {
		return p
	}
	p.IsVisible = true
	start, stopping, stopped := time.Now(), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for wait := barDelay; ; wait = frameInterval {
			select {
			case <-time.After(wait):
				c.drawBar(p.line(time.Since(start)))
			case <-stopping:
				return
			}
		}
	}()
	p.Stop = func() {
		close(stopping)
		<-stopped
		c.withBarCleared(func() {})
	}
	return p
}

func (p *Progress) line(elapsed time.Duration) string {
	done, total, clock := p.done.Load(), p.total.Load(), elapsed.Truncate(time.Second)
	if total > 0 {
		percent := min(int(100*float64(done)/float64(total)), 99)
		return fmt.Sprintf("%s %2d%% [%-*s] %v",
			p.label, percent, barWidth, strings.Repeat("=", percent*barWidth/100), clock)
	}
	label := p.label
	if done > 0 {
		label += " " + humanize.Comma(done)
	}
	return fmt.Sprintf("%c %s %v", `|/-\`[elapsed/frameInterval%4], label, clock)
}

func (c *Console) drawBar(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.readingTerminal || time.Since(c.lastWrite) < barDelay {
		return
	}
	line = fmt.Sprintf("%-*s", c.barLength, line)
	if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 0 {
		line = line[:min(len(line), width-1)] // A line that wraps could not be redrawn in place.
	}
	fmt.Fprint(os.Stderr, "\r", line)
	c.barLength = len(line)
}

// TrackProgress returns a sequence that yields the values of seq and updates
// progress as it goes. If the bar is not visible or there is only one value, it
// returns seq itself to avoid the overhead.
func TrackProgress[T any](seq iter.Seq2[T, error], progress *Progress, total int64) iter.Seq2[T, error] {
	if !progress.IsVisible || total == 1 {
		return seq
	}
	return func(yield func(T, error) bool) {
		var done int64
		for value, err := range seq {
			done++
			if done%(total>>12+1) == 0 {
				progress.Set(done, total)
			}
			if !yield(value, err) {
				return
			}
		}
	}
}
