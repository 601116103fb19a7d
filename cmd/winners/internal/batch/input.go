package batch

import (
	"os"
	"time"
)

// An Input is a file of questions.
type Input struct {
	Name string // For messages, and the file column.
	Path string // Empty for standard input.
	Size int64  // -1 for a pipe or a terminal.
}

const (
	// A writer that has just sent bulkBytes at once is probably not waiting for an answer,
	// so it has bulkPause to send more. That keeps the chunks of a fast pipe whole.
	bulkBytes = 4096
	bulkPause = 2 * time.Millisecond
)

// An openInput counts what is read from a file.
type openInput struct {
	Input
	file     *os.File
	lastRead int
	total    *int64
}

func (in Input) open(total *int64) (_ *openInput, err error) {
	file := os.Stdin
	if in.Path != "" {
		file, err = os.Open(in.Path)
	}
	return &openInput{Input: in, file: file, total: total}, err
}

func (in *openInput) Read(p []byte) (n int, err error) {
	in.lastRead, err = in.file.Read(p)
	*in.total += int64(in.lastRead)
	return in.lastRead, err
}

// ready reports whether a read would return without waiting.
func (in *openInput) ready() bool {
	if in.Size >= 0 {
		return true
	}
	return in.lastRead >= bulkBytes && becomesReadable(in.file, bulkPause)
}

func (in *openInput) close() {
	if in.Path != "" {
		_ = in.file.Close() // It was only read.
	}
}
