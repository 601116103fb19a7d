package input

import (
	"context"
	"io"
	"time"
)

// pause is how long a read may take before the input counts as paused.
const pause = 2 * time.Millisecond

// Watch returns a reader of r, which may be a pipe or a terminal, whose reads
// end when ctx does. When a read has to wait, it first calls paused, if that is
// not nil, with a channel that is closed once the wait is over.
func Watch(ctx context.Context, r io.Reader, paused func(resumed <-chan struct{})) io.Reader {
	return &watcher{ctx: ctx, r: r, paused: paused, block: make([]byte, blockBytes)}
}

type watcher struct {
	ctx    context.Context
	r      io.Reader
	paused func(resumed <-chan struct{})
	block  []byte // Not the caller's buffer, since an abandoned read still writes.
}

func (w *watcher) Read(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	var (
		n    int
		err  error
		done = make(chan struct{})
	)
	go func(block []byte) {
		defer close(done)
		n, err = w.r.Read(block)
	}(w.block[:min(len(p), len(w.block))])

	for waited := time.After(pause); ; {
		select {
		case <-done:
			return copy(p, w.block[:n]), err
		case <-w.ctx.Done():
			return 0, w.ctx.Err()
		case <-waited:
			if w.paused != nil {
				w.paused(done)
			}
		}
	}
}
