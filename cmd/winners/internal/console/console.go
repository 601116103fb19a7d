// Package console writes messages and progress for a person at a terminal.
package console

import (
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"
)

// A Console owns standard output and standard error, and keeps a progress bar
// out of the way of both.
type Console struct {
	Stdout *Stdout
	Quiet  bool // It shows no progress or summary.

	mu              sync.Mutex
	barLength       int       // Of the bar that is showing, or 0.
	readingTerminal bool      // The user is typing the input, so no bar may show.
	lastWrite       time.Time // When text last went to the terminal.
}

// New returns the console of this process.
func New() *Console {
	c := new(Console)
	c.Stdout = &Stdout{console: c, IsTerminal: IsTerminal(os.Stdout)}
	return c
}

// IsTerminal reports whether a person is at the other end of a file.
func IsTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0 && term.IsTerminal(int(file.Fd()))
}

// withBarCleared runs write, which writes to the terminal, with no bar in its way.
func (c *Console) withBarCleared(write func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.barLength > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", c.barLength, "")
		c.barLength = 0
	}
	write()
	c.lastWrite = time.Now()
}

// Log writes messages to standard error, a line each.
func (c *Console) Log(messages ...string) {
	var text strings.Builder
	for _, message := range messages {
		text.WriteString("winners: " + Printable(message) + "\n")
	}
	if text.Len() > 0 {
		c.withBarCleared(func() { fmt.Fprint(os.Stderr, text.String()) })
	}
}

// Logf writes one message.
func (c *Console) Logf(format string, args ...any) {
	c.Log(fmt.Sprintf(format, args...))
}

// Warnf writes a message about something that may be wrong.
func (c *Console) Warnf(format string, args ...any) {
	c.Logf("warning: "+format, args...)
}

// Summarize ends a job that began at start with one line, unless told to be quiet.
func (c *Console) Summarize(start time.Time, parts ...string) {
	if !c.Quiet {
		c.Logf("%s, in %.2f s", strings.Join(parts, ", "), time.Since(start).Seconds())
	}
}

// Pluralize returns a number of things, such as "1 row" or "250,000 rows".
func Pluralize(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(n) + " " + noun
}

// PromptForInput says that the input is the keyboard, and keeps any bar out of its way.
func (c *Console) PromptForInput() {
	c.withBarCleared(func() { c.readingTerminal = true })
	switch {
	case c.Quiet:
	case runtime.GOOS == "windows":
		c.Log("reading from standard input; press Ctrl-Z and then Enter to finish")
	default:
		c.Log("reading from standard input; press Ctrl-D to finish")
	}
}

// Stdout is standard output. It remembers its first error.
type Stdout struct {
	console    *Console
	IsTerminal bool
	Err        error
}

func (s *Stdout) Write(p []byte) (n int, err error) {
	if s.IsTerminal {
		s.console.withBarCleared(func() { n, err = os.Stdout.Write(p) })
	} else {
		n, err = os.Stdout.Write(p)
	}
	if s.Err == nil {
		s.Err = err
	}
	return n, err
}
