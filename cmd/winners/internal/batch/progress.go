package batch

import "github.com/winners/winners/cmd/winners/internal/files"

// A Progress reports the progress of a batch. It counts bytes of input, or rows
// if any input is a pipe.
type Progress struct {
	Report func(done, total int64)

	total         int64 // The total size of the inputs, or 0 if it is unknown.
	read, rows    int64 // The bytes and rows that the reading goroutine has read.
	before, after int64 // The start and end positions of the chunk being answered.
}

func (p *Progress) start(inputs []files.Input) {
	for _, input := range inputs {
		if input.Size < 0 {
			p.total = 0
			return
		}
		p.total += input.Size
	}
}

// position adds rows to the row count, and returns the current position in the input.
func (p *Progress) position(rows int) int64 {
	p.rows += int64(rows)
	if p.total == 0 {
		return p.rows
	}
	return p.read
}

func (p *Progress) advance(position int64) { p.before, p.after = p.after, position }

// ReportChunk reports progress within the current chunk, since one chunk may
// take most of the batch's time.
func (p *Progress) ReportChunk(done, total int64) {
	p.Report(p.before+int64(float64(p.after-p.before)*float64(done)/float64(total)), p.total)
}
