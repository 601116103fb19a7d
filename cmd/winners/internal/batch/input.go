package batch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/records"
)

const (
	// A writer that has just sent at least bulkBytes is probably not waiting for an
	// answer, so the batch waits up to bulkPause for more input before it answers.
	// This prevents a fast pipe from being split into small chunks.
	bulkBytes = 4096
	bulkPause = 2 * time.Millisecond
)

// An openInput is an open file that counts the bytes that are read from it.
type openInput struct {
	file     *os.File
	lastRead int
	total    *int64
}

func (in *openInput) Read(p []byte) (n int, err error) {
	in.lastRead, err = in.file.Read(p)
	*in.total += int64(in.lastRead)
	return in.lastRead, err
}

// answerIfIdle answers the rows that have been read from a pipe, unless more
// input is about to arrive. r is the pipe's reader, or nil if it has not found
// a row yet.
func (p *pipeline[Q, A]) answerIfIdle(ctx context.Context, in *openInput, r *records.Reader) error {
	if r != nil && r.RowBuffer != nil && r.RowBuffer.CanFlush() && !becomesReadable(in.file, bulkPause) {
		if err := r.RowBuffer.Flush(); err != nil {
			return err
		}
	}
	if in.lastRead < bulkBytes || !becomesReadable(in.file, bulkPause) {
		p.flushChunk(ctx, false)
	}
	return nil
}

// WithPosition adds the input's name, and the line number if it is known, to an
// error from reading that input.
func WithPosition(in files.Input, err error) error {
	// An error in the file of submitted answers is returned while the questions are
	// being read, but it already has its own position.
	if _, hasPosition := errors.AsType[positionError](err); hasPosition {
		return err
	}
	if inputErr, ok := errors.AsType[*records.Error](err); ok {
		return errorAt(in.Name, inputErr.Line, inputErr)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot read %s: %w", in.Name, pathErr.Err)
	}
	return err
}

// A positionError formats an error as "FILE:LINE: message", or as "FILE:
// message" if the line is 0.
type positionError struct {
	file string
	line int64
	err  error
}

func errorAt(file string, line int64, err error) error { return positionError{file, line, err} }

func (e positionError) Error() string {
	if e.line == 0 {
		return fmt.Sprintf("%s: %v", e.file, e.err)
	}
	return fmt.Sprintf("%s:%d: %v", e.file, e.line, e.err)
}

func (e positionError) Unwrap() error { return e.err }
