package batch

import (
	"slices"

	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// The weight of a chunk estimates the memory that it needs in bytes. It
// includes the chunk itself, the same again for the chunk that is filled
// concurrently, and the memory that is used to answer it.
const (
	// chunkRows is small enough that reading and answering overlap. It is also large
	// enough that a cold cache is not rewritten too often, since the commit for each
	// chunk may touch every page.
	chunkRows   = 1 << 17
	chunkWeight = 64 << 20

	// sharingWeight is the only limit on a chunk whose questions may share work. Work
	// can be shared only within a chunk, so larger chunks are faster.
	sharingWeight = 100 << 20

	rowWeight        = 320
	cellWeight       = 2 * 16
	submissionWeight = 2 * 40
	errorWeight      = 1024
)

// A chunk is a group of consecutive input rows that are answered together.
type chunk[Q any] struct {
	records     []records.Record
	questions   []Q                   // One for each record whose Err is nil.
	submissions []question.Submission // One for each record, if answers are being checked.
	cells       []string              // Backing storage for the cells of the latest records.
	weight      int
	sharesWork  bool
	end         int64 // The progress position at the end of the chunk.
}

// add appends a row to the current chunk, along with its submitted answer if
// answers are being checked.
func (p *pipeline[Q, A]) add(row *question.Row[Q]) error {
	c, record := p.filling, row.Record
	record.Cells = nil
	c.weight += rowWeight
	text := 0 // Roughly the size of the line, which stays in memory while any cell refers to it.
	for _, cell := range row.Cells {
		text += len(cell)
	}
	if p.submissions != nil {
		submission, err := p.submissions.next(&row.Record)
		if err != nil {
			return err
		}
		c.submissions, c.weight = append(c.submissions, submission), c.weight+submissionWeight+2*(text+len(submission.Text))
	}
	if p.Keep || p.wanted != nil {
		if cap(c.cells)-len(c.cells) < len(row.Cells) {
			// Allocate a new array instead of growing this one, because earlier
			// records would keep every old copy alive.
			c.cells = make([]string, 0, max(len(row.Cells), min(8*cap(c.cells), 1<<18)))
		}
		start := len(c.cells)
		c.cells = append(c.cells, row.Cells...)
		record.Cells = c.cells[start:]
		c.weight += 2*text + cellWeight*len(row.Cells)
	}
	if last := len(c.records) - 1; last >= 0 && c.records[last].Header != row.Header && row.Names != nil {
		for _, name := range row.Names { // A JSON object with different keys has its own header.
			c.weight += 2*len(name) + cellWeight
		}
		c.weight += rowWeight + 2*text
	}
	if len(c.records) == cap(c.records) && len(c.records) >= 1024 {
		// This is a large batch, so grow to the full size at once to avoid repeated copying.
		c.records, c.questions = slices.Grow(c.records, chunkRows), slices.Grow(c.questions, chunkRows)
		if p.submissions != nil {
			c.submissions = slices.Grow(c.submissions, chunkRows)
		}
	}
	c.records = append(c.records, record)
	if row.Err != nil {
		c.weight += errorWeight
	} else {
		c.questions = append(c.questions, row.Question)
	}
	if row.Err == nil && p.Weight != nil {
		bytes, sharesWork := p.Weight(row.Question)
		c.weight, c.sharesWork = c.weight+2*bytes, c.sharesWork || sharesWork
	}
	return nil
}

func (c *chunk[Q]) isFull() bool {
	if c.sharesWork {
		return c.weight >= sharingWeight
	}
	return c.weight >= chunkWeight || len(c.records) >= chunkRows
}

// reset empties the chunk. It keeps the slices for reuse, but clears them so
// that the data they referred to can be garbage collected.
func (c *chunk[Q]) reset() {
	clear(c.records)
	clear(c.questions)
	clear(c.submissions)
	clear(c.cells)
	*c = chunk[Q]{records: c.records[:0], questions: c.questions[:0], submissions: c.submissions[:0], cells: c.cells[:0]}
}
