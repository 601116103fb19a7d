package batch

import "github.com/winners/winners/cmd/winners/internal/files"

// A Meter turns a batch's progress into one figure: bytes of its files, or rows if any
// input is a pipe.
type Meter struct {
	Report func(done, total int64)

	total         int64 // 0 if it is not known.
	read, rows    int64 // By the reader.
	before, after int64 // The positions around the chunk that is being answered.
}

func (m *Meter) start(inputs []files.Input) {
	for _, input := range inputs {
		if input.Size < 0 {
			m.total = 0
			return
		}
		m.total += input.Size
	}
}

// position returns how far the reader has come, with some more rows.
func (m *Meter) position(rows int) int64 {
	m.rows += int64(rows)
	if m.total == 0 {
		return m.rows
	}
	return m.read
}

func (m *Meter) advance(position int64) { m.before, m.after = m.after, position }

// Within reports progress on the questions of one chunk, which may take most of the time.
func (m *Meter) Within(done, total int64) {
	m.Report(m.before+int64(float64(m.after-m.before)*float64(done)/float64(total)), m.total)
}
