package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/input"
)

var layouts = []input.Layout{input.Plain, input.Length, input.CountLength}

var layoutFlag = newValue("layout", "read arrays as a judge frames them, by `NAME`: "+either(layouts))

// A source is a file of questions, or standard input.
type source struct {
	file *os.File
	name string // For messages.
	size int64  // 0 for a pipe or a terminal.
	call *call
}

// withSource opens the file at path, or for - standard input, for the length of use.
func (c *call) withSource(typed string, use func(*source) error) error {
	path, info, err := c.findInput(typed)
	if err != nil {
		return err
	}
	s := &source{file: os.Stdin, name: stdinName, call: c}
	if path != "" {
		file, err := os.Open(path)
		if err != nil {
			return cannotRead(typed, err)
		}
		defer func() { _ = file.Close() }() // It was only read.
		s.file, s.name = file, typed
	}
	if info.Mode().IsRegular() {
		s.size = info.Size()
	}
	if console.IsTerminal(s.file) {
		c.AwaitTyping()
	}
	return use(s)
}

// reader returns a reader that ends with ctx. It calls paused, unless that is nil,
// when the input has nothing ready, which a file never does.
func (s *source) reader(ctx context.Context, paused func(resumed <-chan struct{})) io.Reader {
	if s.size > 0 {
		paused = nil
	}
	return input.Watch(ctx, s.file, paused)
}

// note reports what was passed over.
func (s *source) note(text string) {
	s.call.Sayf("note: %s: %s", s.name, text)
}

// at words a fault as FILE:LINE: cause.
func (s *source) at(line int64, err error) error {
	if line == 0 {
		return fmt.Errorf("%s: %w", s.name, err)
	}
	return fmt.Errorf("%s:%d: %w", s.name, line, err)
}

// explain words an error from one of package input's readers.
func (s *source) explain(err error) error {
	if fault, ok := errors.AsType[*input.Error](err); ok {
		return usage(s.at(fault.Line, fault.Err))
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return cannotRead(s.name, err)
	}
	return err
}
