package batch

import (
	"os"
	"time"

	"github.com/winners/winners/cmd/winners/internal/files"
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
	lastRead   int
	total      *int64
}

func (in *openInput) Read(p []byte) (n int, err error) {
	if in.Size < 0 && (in.lastRead < bulkBytes || !becomesReadable(in.file, bulkPause)) {
		in.beforeWait()
	}
	in.lastRead, err = in.file.Read(p)
	*in.total += int64(in.lastRead)
	return in.lastRead, err
}
