package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// An Input is a file to be read.
type Input struct {
	Name string // For messages.
	Path string // Empty for standard input.
	Size int64  // -1 for a pipe or a terminal.
}

// FindInput finds the file that the user named, or for - standard input. It must exist, and be
// neither the cache nor the output.
func (o Output) FindInput(typed string) (in Input, err error) {
	var info fs.FileInfo
	in = Input{Name: typed, Size: -1}
	if typed == "-" {
		in.Name = "stdin"
		info, err = os.Stdin.Stat()
	} else if in.Path, err = Resolve(typed); err == nil {
		info, err = os.Stat(in.Path)
	}
	if err != nil {
		return in, fmt.Errorf("cannot read %s: %w", in.Name, cause(err))
	}
	out, _ := os.Stdout.Stat()
	switch {
	case info.IsDir():
		return in, fmt.Errorf("cannot read %s: it is a folder", in.Name)
	case in.Path != "" && isAmong(in.Path, databaseFiles(o.cache)):
		return in, cmdline.Usagef("%s is the cache, and not a file of questions; winners export writes out its rows", typed)
	case o.IsFile() && leadsTo(o.path, info):
		return in, cmdline.Usagef("--output would overwrite the input, %s; choose another file", in.Name)
	case !o.IsFile() && info.Mode().IsRegular() && os.SameFile(out, info):
		return in, cmdline.Usagef("standard output is the input, %s; send it to another file", in.Name)
	case info.Mode().IsRegular():
		in.Size = info.Size()
	case typed == "-" && console.IsTerminal(os.Stdin):
		o.terminal.AwaitTyping()
	}
	return in, nil
}

// IsStdin reports whether a file that the user named is standard input, by any name.
func IsStdin(typed string) bool {
	stdin, _ := os.Stdin.Stat()
	named, _ := os.Stat(typed)
	return typed == "-" || os.SameFile(stdin, named)
}

// Open opens the input, and returns a function that closes it.
func (in Input) Open() (_ *os.File, done func(), _ error) {
	if in.Path == "" {
		return os.Stdin, func() {}, nil
	}
	file, err := os.Open(in.Path)
	return file, func() { _ = file.Close() }, err // It is only read.
}

// Blame words an error from reading the input, and gives it its exit status.
func (in Input) Blame(err error) error {
	if fault, ok := errors.AsType[*records.Error](err); ok {
		return cmdline.Usage(At(in.Name, fault.Line, fault.Err))
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot read %s: %w", in.Name, failed.Err)
	}
	return err
}

// At words a fault as FILE:LINE: cause, or without the line if that is 0.
func At(file string, line int64, err error) error {
	if line == 0 {
		return fmt.Errorf("%s: %w", file, err)
	}
	return fmt.Errorf("%s:%d: %w", file, line, err)
}

// Read returns what read makes of the file that the user named, as [Output.FindInput] finds it.
func Read[T any](ctx context.Context, o Output, typed string, read func(name string, file io.Reader) (T, error)) (value T, _ error) {
	in, err := o.FindInput(typed)
	if err != nil {
		return value, err
	}
	value, err = Await(ctx, func() (none T, _ error) {
		file, done, err := in.Open()
		if err != nil {
			return none, err
		}
		defer done()
		return read(in.Name, file)
	})
	return value, in.Blame(err)
}

// Await returns what wait does, unless ctx ends first. Nothing can end a read that is
// waiting, so that leaves it behind.
func Await[T any](ctx context.Context, wait func() (T, error)) (none T, _ error) {
	var value T
	finished := make(chan error, 1)
	go func() {
		var err error
		value, err = wait()
		finished <- err
	}()
	select {
	case err := <-finished:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
