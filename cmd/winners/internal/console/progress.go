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

// The bar is drawn by hand: it is one line of ASCII, and the usual library for it
// links net/http and crypto/tls, 2.3 MB that slow every start. It needs only a
// carriage return, so it also works where ANSI codes are off, as on Windows.

const (
	// barDelay is how long the terminal must have been still for a bar to appear.
	barDelay      = time.Second
	frameInterval = 100 * time.Millisecond
	barWidth      = 30
)

// A Progress is how far a job has come. The job may set it from any goroutine.
type Progress struct {
	// Stop removes the bar for good.
	Stop func()
	// IsVisible reports whether anyone can see it, and so whether a total is worth finding.
	IsVisible bool

	label       string
	done, total atomic.Int64
}

// Set records progress. With a total of 0, there is a spinner in place of a bar.
func (p *Progress) Set(done, total int64) {
	p.done.Store(done)
	p.total.Store(total)
}

// ShowProgress shows a job's progress, if standard error is a terminal and the
// job turns out to be long. The caller must call its Stop.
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
		line = line[:min(len(line), width-1)] // A line that wraps cannot be drawn over.
	}
	fmt.Fprint(os.Stderr, "\r", line)
	c.barLength = len(line)
}

// TrackProgress yields what seq does, and reports each as one of total. If no bar can be seen, or
// one would only jump to its end, it is seq itself, and costs nothing.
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
