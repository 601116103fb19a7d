package app

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/winners/winners/cmd/winners/internal/records"
)

// readFile returns what read makes of the file that the user named, or for - of standard input.
func readFile[T any](c *call, typed string, read func(name string, file io.Reader) (T, error)) (value T, _ error) {
	input, err := c.findInput(typed)
	if err != nil {
		return value, err
	}
	value, err = await(c.ctx, func() (none T, _ error) {
		if input.Path == "" {
			return read(input.Name, os.Stdin)
		}
		file, err := os.Open(input.Path)
		if err != nil {
			return none, err
		}
		defer func() { _ = file.Close() }() // It was only read.
		return read(input.Name, file)
	})
	return value, inputError(input.Name, err)
}

// await returns what wait does, unless ctx ends first. Nothing can end a read that is
// waiting, so that leaves it behind.
func await[T any](ctx context.Context, wait func() (T, error)) (none T, _ error) {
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

// inputError words an error from reading a file, and gives it its exit status.
func inputError(name string, err error) error {
	if fault, ok := errors.AsType[*records.Error](err); ok {
		return usage(records.At(name, fault.Line, fault.Err))
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return cannotRead(name, err)
	}
	return err
}
