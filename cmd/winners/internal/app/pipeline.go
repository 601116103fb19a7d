package app

import (
	"cmp"
	"context"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/input"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/store"
)

const (
	// chunkWeight bounds the rows that are answered together, in units of the
	// memory that one circle takes on its way through. The larger a chunk, the
	// more repeats it looks up only once.
	chunkWeight = 1 << 20

	// batchMemory is what the collector aims to stay under. The chunks in flight
	// take over half of it, and by default the heap may grow to twice those.
	batchMemory = 180 << 20

	// badRowWeight allows for a bad row's message.
	badRowWeight = 16
)

// A pipeline answers a batch. One goroutine reads questions of type Q into
// chunks, while another asks the store for their answers, A, and prints them as
// rows, R. Each game supplies the functions.
type pipeline[Q, A, R any] struct {
	printer *printer[R]
	read    func(r io.Reader, note func(string), emit func(input.Row[Q]) error) error
	check   func(Q) error // An error makes the question a bad row.
	weigh   func(Q) int
	ask     func(*store.Store, context.Context, []Q) ([]A, error)
	show    func(ctx context.Context, row *R, answer *A, line int64) (cached bool, err error)

	answered, cached, bad int64
}

// A chunk is some consecutive rows of the input.
type chunk[Q any] struct {
	questions []Q
	lines     []int64 // One for each row; 0 for a bad row, which has no question.
	faults    []string
	weight    int
	end       int64 // How many bytes had been read when it was complete.
}

func (c *chunk[Q]) add(question Q, line int64, weight int) {
	// A chunk that has come this far will probably fill. Making room once spares
	// the repeated copying that append would do.
	const many = 1 << 14
	if len(c.questions) == many {
		room := max(chunkWeight-c.weight, 0)/(c.weight/many) + 1
		c.questions, c.lines = slices.Grow(c.questions, room), slices.Grow(c.lines, room)
	}
	c.questions, c.lines = append(c.questions, question), append(c.lines, line)
	c.weight += weight
}

func (c *chunk[Q]) addBad(fault string) {
	c.faults, c.lines = append(c.faults, fault), append(c.lines, 0)
	c.weight += badRowWeight
}

func (p *pipeline[Q, A, R]) run(c *call, path string) error {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(batchMemory)
	}
	start := time.Now()
	err := c.withSource(path, func(from *source) error {
		return p.printer.print(func(table output.Table[R]) error { return p.answerAll(c, from, table) })
	})
	if err != nil {
		return err
	}
	summary := []string{console.Counted(p.answered, "row") + " answered", humanize.Comma(p.cached) + " from the cache"}
	if p.bad == 0 {
		c.Summarize(start, summary...)
		return nil
	}
	c.Summarize(start, append(summary, console.Counted(p.bad, "bad row"))...)
	return &exitError{status: statusBadRows}
}

func (p *pipeline[Q, A, R]) answerAll(c *call, from *source, table output.Table[R]) error {
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	chunks := make(chan chunk[Q])
	var readErr error // Valid once chunks is closed.
	go func() {
		defer close(chunks)
		readErr = p.readChunks(ctx, from, chunks)
	}()

	progress := c.ShowProgress("answering")
	defer progress.Stop()
	// Progress is in bytes of a file, and in rows of a pipe. Within a chunk it
	// follows the misses, since they may take most of the time.
	var before, after int64
	report := func(done, total int64) {
		progress.Set(before+int64(float64(after-before)*float64(done)/float64(total)), from.size)
	}

	err := c.withAnswers(report, func(s *store.Store) error {
		for next := range chunks {
			if before, after = after, next.end; from.size == 0 {
				after = before + int64(len(next.lines))
			}
			c.Say(next.faults...)
			if err := p.answerChunk(ctx, s, next, table); err != nil {
				return err
			}
			progress.Set(after, from.size)
		}
		return from.explain(readErr)
	})
	if err == nil && p.answered+p.bad == 0 {
		c.Warnf("%s holds no questions", from.name)
	}
	return err
}

// readChunks sends a chunk when it is full, when the input ends or fails, and
// when the input pauses while the receiver is idle.
func (p *pipeline[Q, A, R]) readChunks(ctx context.Context, from *source, chunks chan<- chunk[Q]) error {
	var filling chunk[Q]
	var bytes byteCounter
	send := func(unless <-chan struct{}) {
		if filling.end = int64(bytes); len(filling.lines) == 0 {
			return
		}
		select {
		case chunks <- filling:
			filling = chunk[Q]{}
		case <-unless:
		case <-ctx.Done():
		}
	}

	err := p.read(io.TeeReader(from.reader(ctx, send), &bytes), from.note, func(row input.Row[Q]) error {
		if row.Err == nil {
			row.Err = p.check(row.Question)
		}
		if row.Err == nil {
			filling.add(row.Question, row.Line, p.weigh(row.Question))
		} else {
			filling.addBad(from.at(row.Line, row.Err).Error())
		}
		if filling.weight < chunkWeight {
			return nil
		}
		send(nil)
		return ctx.Err()
	})
	send(nil)
	return cmp.Or(err, ctx.Err()) // If ctx has ended, the last chunk may not have gone.
}

func (p *pipeline[Q, A, R]) answerChunk(ctx context.Context, s *store.Store, rows chunk[Q], table output.Table[R]) error {
	answers, err := p.ask(s, ctx, rows.questions)
	if err != nil {
		return err
	}
	var row R
	for _, line := range rows.lines {
		if line == 0 {
			p.bad++
			table.EmptyRow()
			continue
		}
		cached, err := p.show(ctx, &row, &answers[0], line)
		if err == nil {
			err = table.Row(&row)
		}
		if err != nil {
			return err
		}
		answers = answers[1:]
		if p.answered++; cached {
			p.cached++
		}
	}
	return table.Flush()
}

type byteCounter int64

func (b *byteCounter) Write(p []byte) (int, error) {
	*b += byteCounter(len(p))
	return len(p), nil
}
