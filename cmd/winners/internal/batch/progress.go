package batch

import "github.com/winners/winners/cmd/winners/internal/files"

// A Progress turns a batch's progress into one figure: bytes of its files, or rows if any
// input is a pipe.
type Progress struct {
	Report func(done, total int64)

	total         int64 // 0 if it is not known.
	read, rows    int64 // By the reader.
	before, after int64 // The positions around the chunk that is being answered.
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

// position returns how far the reader has come, with some more rows.
func (p *Progress) position(rows int) int64 {
	p.rows += int64(rows)
	if p.total == 0 {
		return p.rows
	}
	return p.read
}

func (p *Progress) advance(position int64) { p.before, p.after = p.after, position }

// ReportChunk reports progress on the questions of one chunk, which may take most of the time.
func (p *Progress) ReportChunk(done, total int64) {
	p.Report(p.before+int64(float64(p.after-p.before)*float64(done)/float64(total)), p.total)
}
