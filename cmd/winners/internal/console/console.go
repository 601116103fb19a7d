// Package console writes messages and progress bars, and escapes text so that
// it is safe to print on a terminal.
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

// A Console writes to standard output and standard error. It erases the
// progress bar before it writes to the terminal, so the two are never mixed.
type Console struct {
	Stdout *Stdout
	Quiet  bool // Do not print progress or summaries.

	mu              sync.Mutex
	barLength       int       // The length of the visible bar, or 0 if there is none.
	readingTerminal bool      // The user is typing the input, so no bar is drawn.
	lastWrite       time.Time // When text was last written to the terminal.
}

// New returns a Console for the process's standard streams.
func New() *Console {
	c := new(Console)
	c.Stdout = &Stdout{console: c, IsTerminal: IsTerminal(os.Stdout)}
	return c
}

// IsTerminal reports whether file is a terminal.
func IsTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0 && term.IsTerminal(int(file.Fd()))
}

// withBarCleared erases the progress bar and calls write. The bar is not
// redrawn while write is running.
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

// Log writes each message to standard error on its own line, prefixed with the
// program's name.
func (c *Console) Log(messages ...string) {
	var text strings.Builder
	for _, message := range messages {
		text.WriteString("winners: " + Printable(message) + "\n")
	}
	if text.Len() > 0 {
		c.withBarCleared(func() { fmt.Fprint(os.Stderr, text.String()) })
	}
}

// Logf formats a message and writes it to standard error.
func (c *Console) Logf(format string, args ...any) {
	c.Log(fmt.Sprintf(format, args...))
}

// Warnf formats a warning and writes it to standard error.
func (c *Console) Warnf(format string, args ...any) {
	c.Logf("warning: "+format, args...)
}

// Summarize prints a one-line summary of a job, including the time elapsed
// since start. It prints nothing if c.Quiet is set.
func (c *Console) Summarize(start time.Time, parts ...string) {
	if !c.Quiet {
		c.Logf("%s, in %.2f s", strings.Join(parts, ", "), time.Since(start).Seconds())
	}
}

// Pluralize formats a count and a noun, such as "1 row" or "250,000 rows".
func Pluralize(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(n) + " " + noun
}

// PromptForInput tells the user that the program is reading from the terminal,
// and disables the progress bar so that it does not overwrite what they type.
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

// Stdout is a writer for standard output that records its first error in Err.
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
