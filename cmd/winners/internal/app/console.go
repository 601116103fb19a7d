package app

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"github.com/winners/winners/cmd/winners/internal/output"
)

// A console owns standard output and standard error, and keeps a progress bar
// out of the way of both.
type console struct {
	stdout *stdout
	quiet  bool

	mu       sync.Mutex
	erase    func()    // Removes the bar, if one is showing.
	typing   bool      // The user is typing the input, so no bar may show.
	lastText time.Time // When text last went to the terminal.
}

func newConsole() *console {
	c := new(console)
	c.stdout = &stdout{console: c, isTerminal: isTerminal(os.Stdout)}
	return c
}

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0 && term.IsTerminal(int(file.Fd()))
}

// inPlaceOfBar runs write, which writes to the terminal, with no bar in its way.
func (c *console) inPlaceOfBar(write func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.erase != nil {
		c.erase()
		c.erase = nil
	}
	write()
	c.lastText = time.Now()
}

// say writes messages to standard error, a line each.
func (c *console) say(messages ...string) {
	var text strings.Builder
	for _, message := range messages {
		text.WriteString("winners: " + output.Printable(message) + "\n")
	}
	if text.Len() > 0 {
		c.inPlaceOfBar(func() { fmt.Fprint(os.Stderr, text.String()) })
	}
}

func (c *console) sayf(format string, args ...any) {
	c.say(fmt.Sprintf(format, args...))
}

func (c *console) warnf(format string, args ...any) {
	c.sayf("warning: "+format, args...)
}

// summarize ends a job that began at start with one line, unless told to be quiet.
func (c *console) summarize(start time.Time, parts ...string) {
	if !c.quiet {
		c.sayf("%s, in %.2f s", strings.Join(parts, ", "), time.Since(start).Seconds())
	}
}

// counted returns a number of things, such as "1 row" or "250,000 rows".
func counted(n int64, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return humanize.Comma(n) + " " + thing
}

func fromCache(rows int64) string { return humanize.Comma(rows) + " from the cache" }

// stdout is standard output. It remembers its first error.
type stdout struct {
	console    *console
	isTerminal bool
	err        error
}

func (s *stdout) Write(p []byte) (n int, err error) {
	if s.isTerminal {
		s.console.inPlaceOfBar(func() { n, err = os.Stdout.Write(p) })
	} else {
		n, err = os.Stdout.Write(p)
	}
	if s.err == nil {
		s.err = err
	}
	return n, err
}
