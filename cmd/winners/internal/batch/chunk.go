package batch

import (
	"slices"

	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A chunk's weight is about the bytes that it causes: its own, as much again for the chunk
// being filled meanwhile, and what answering it takes.
const (
	// chunkRows is small enough for reading and answering to overlap, and large enough that
	// a cold cache is not rewritten too often: each chunk's commit may touch every page.
	chunkRows   = 1 << 17
	chunkWeight = 64 << 20

	// sharingWeight is the only bound on a chunk whose questions may share work, since
	// they gain only within a chunk.
	sharingWeight = 100 << 20

	rowWeight        = 320
	cellWeight       = 2 * 16
	submissionWeight = 2 * 40
	errorWeight      = 1024
)

// A chunk is some consecutive rows of the input.
type chunk[Q any] struct {
	records     []records.Record
	questions   []Q                   // One for each record that has no Err.
	submissions []question.Submission // One for each record, if they are checked.
	cells       []string              // What the latest records' cells are slices of.
	weight      int
	sharesWork  bool
	end         int64 // The meter's position when it was complete.
}

// add adds a row, and its claim if those are checked.
func (p *pipeline[Q, A]) add(row *question.Row[Q]) error {
	c, record := p.filling, row.Record
	record.Cells = nil
	c.weight += rowWeight
	text := 0 // About the bytes of its line, which any of its cells holds on to.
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
		if cap(c.cells)-len(c.cells) < len(row.Cells) { // Growing it would leave each old copy in use.
			c.cells = make([]string, 0, max(len(row.Cells), min(8*cap(c.cells), 1<<18)))
		}
		start := len(c.cells)
		c.cells = append(c.cells, row.Cells...)
		record.Cells = c.cells[start:]
		c.weight += 2*text + cellWeight*len(row.Cells)
	}
	if last := len(c.records) - 1; last >= 0 && c.records[last].Header != row.Header && row.Names != nil {
		for _, name := range row.Names { // An object with other keys has a header of its own.
			c.weight += 2*len(name) + cellWeight
		}
		c.weight += rowWeight + 2*text
	}
	if len(c.records) == cap(c.records) && len(c.records) >= 1024 { // Bulk: skip the copies on the way.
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

// reset empties the chunk, and keeps its memory but nothing that it pointed to.
func (c *chunk[Q]) reset() {
	clear(c.records)
	clear(c.questions)
	clear(c.submissions)
	clear(c.cells)
	*c = chunk[Q]{records: c.records[:0], questions: c.questions[:0], submissions: c.submissions[:0], cells: c.cells[:0]}
}
