package batch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/records"
)

const (
	// A writer that has just sent bulkBytes at once is probably not waiting for an answer,
	// so it has bulkPause to send more. That keeps the chunks of a fast pipe whole.
	bulkBytes = 4096
	bulkPause = 2 * time.Millisecond
)

// An openInput counts what is read from a file, and gives notice of a read that would wait.
type openInput struct {
	files.Input
	file       *os.File
	beforeWait func()
	records    *records.Reader // Of the file, once its top is read.
	lastRead   int
	total      *int64
}

func (in *openInput) Read(p []byte) (n int, err error) {
	in.releaseHeld()
	if in.Size < 0 && (in.lastRead < bulkBytes || !becomesReadable(in.file, bulkPause)) {
		in.beforeWait()
	}
	in.lastRead, err = in.file.Read(p)
	*in.total += int64(in.lastRead)
	return in.lastRead, err
}

// releaseHeld releases the rows that are held back, if a pipe has nothing more yet.
func (in *openInput) releaseHeld() {
	if in.Size >= 0 || in.records == nil || in.records.Holder == nil {
		return
	}
	if in.records.Holder.IsHolding() && !becomesReadable(in.file, bulkPause) {
		_ = in.records.Holder.Release() // It returns the same error when it is next given a row.
	}
}

// WithPosition words an error from reading an input, and names its place.
func WithPosition(in files.Input, err error) error {
	// A fault of the claims has its position already, though it comes while the questions are read.
	if _, hasPosition := errors.AsType[positionError](err); hasPosition {
		return err
	}
	if fault, ok := errors.AsType[*records.Error](err); ok {
		return at(in.Name, fault.Line, fault)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot read %s: %w", in.Name, failed.Err)
	}
	return err
}

// A positionError words a fault as FILE:LINE: cause, or without the line if that is 0.
type positionError struct {
	file string
	line int64
	err  error
}

func at(file string, line int64, err error) error { return positionError{file, line, err} }

func (e positionError) Error() string {
	if e.line == 0 {
		return fmt.Sprintf("%s: %v", e.file, e.err)
	}
	return fmt.Sprintf("%s:%d: %v", e.file, e.line, e.err)
}

func (e positionError) Unwrap() error { return e.err }
