package files

import (
	"context"
	"fmt"
	"io/fs"
	"os"
)

// An Input is a file to read.
type Input struct {
	Name string // The name to use in messages.
	Path string // Empty for standard input.
	Size int64  // -1 if it is not a regular file, such as a pipe or a terminal.
}

// FindInput returns the input with the given name, where "-" means standard
// input. It returns an error if the file does not exist, or is the cache or the
// output.
func (o Output) FindInput(name string) (in Input, err error) {
	var info fs.FileInfo
	in = Input{Name: name, Size: -1}
	if name == "-" {
		in.Name = "stdin"
		info, err = os.Stdin.Stat()
	} else if in.Path, err = Resolve(name); err == nil {
		info, err = os.Stat(in.Path)
	}
	if err != nil {
		return in, fmt.Errorf("cannot read %s: %w", in.Name, stripPath(err))
	}
	out, _ := os.Stdout.Stat()
	switch {
	case info.IsDir():
		return in, fmt.Errorf("cannot read %s: it is a directory", in.Name)
	case in.Path != "" && containsFile(in.Path, databaseFiles(o.cache)):
		return in, conflictf("cannot use %s as input because it is the cache; use 'winners export' to print its rows", name)
	case o.IsFile() && refersTo(o.path, info):
		return in, conflictf("--output would overwrite the input (%s); choose another file", in.Name)
	case !o.IsFile() && isRegular(info.Mode()) && os.SameFile(out, info):
		return in, conflictf("standard output is redirected to the input (%s); redirect it to another file", in.Name)
	case isRegular(info.Mode()):
		in.Size = info.Size()
	}
	return in, nil
}

// IsStdin reports whether name is "-" or another name for standard input, such
// as /dev/stdin.
func IsStdin(name string) bool {
	stdin, _ := os.Stdin.Stat()
	info, _ := os.Stat(name)
	return name == "-" || os.SameFile(stdin, info)
}

// Open opens the input, and returns a function that closes it.
func (in Input) Open() (_ *os.File, done func(), _ error) {
	if in.Path == "" {
		return os.Stdin, func() {}, nil
	}
	file, err := os.Open(in.Path)
	return file, func() { _ = file.Close() }, err
}

// Await calls wait and returns its result, or returns early if ctx is done. A
// blocked read cannot be canceled, so in that case wait is left running in its
// goroutine.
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
