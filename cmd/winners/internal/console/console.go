// Package console writes messages and progress for a person at a terminal.
package console

import (
	"cmp"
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

	mu        sync.Mutex
	barLength int       // Of the bar that is showing, or 0.
	typing    bool      // The user is typing the input, so no bar may show.
	lastText  time.Time // When text last went to the terminal.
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

// inPlaceOfBar runs write, which writes to the terminal, with no bar in its way.
func (c *Console) inPlaceOfBar(write func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.barLength > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", c.barLength, "")
		c.barLength = 0
	}
	write()
	c.lastText = time.Now()
}

// Say writes messages to standard error, a line each.
func (c *Console) Say(messages ...string) {
	var text strings.Builder
	for _, message := range messages {
		text.WriteString("winners: " + Printable(message) + "\n")
	}
	if text.Len() > 0 {
		c.inPlaceOfBar(func() { fmt.Fprint(os.Stderr, text.String()) })
	}
}

// Sayf writes one message.
func (c *Console) Sayf(format string, args ...any) {
	c.Say(fmt.Sprintf(format, args...))
}

// Warnf writes a message about something that may be wrong.
func (c *Console) Warnf(format string, args ...any) {
	c.Sayf("warning: "+format, args...)
}

// Summarize ends a job that began at start with one line, unless told to be quiet.
func (c *Console) Summarize(start time.Time, parts ...string) {
	if !c.Quiet {
		c.Sayf("%s, in %.2f s", strings.Join(parts, ", "), time.Since(start).Seconds())
	}
}

// Counted returns a number of things, such as "1 row" or "250,000 rows".
func Counted(n int64, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return humanize.Comma(n) + " " + thing
}

// AwaitTyping says that the input is the keyboard, and keeps any bar out of its way.
func (c *Console) AwaitTyping() {
	c.inPlaceOfBar(func() { c.typing = true })
	switch {
	case c.Quiet:
	case runtime.GOOS == "windows":
		c.Say("reading from standard input; press Ctrl-Z and then Enter to finish")
	default:
		c.Say("reading from standard input; press Ctrl-D to finish")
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
		s.console.inPlaceOfBar(func() { n, err = os.Stdout.Write(p) })
	} else {
		n, err = os.Stdout.Write(p)
	}
	s.Err = cmp.Or(s.Err, err)
	return n, err
}
