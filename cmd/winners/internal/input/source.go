package input

import (
	"errors"
	"io"
	"strings"
)

// maxRowBytes is the limit on one row.
const maxRowBytes = 64 << 20

// A source is a window on a stream of text, which a reader can look through
// before taking from it. It reads only when asked for a byte that it lacks.
type source struct {
	text string // Read, and not yet taken.
	line int64  // The line on which text starts.
	err  error  // Why no more can be read.

	r     io.Reader
	block []byte
	// backing ends with text. It is only appended to, so rows are slices of it
	// and cost no allocation.
	backing strings.Builder
}

func newSource(r io.Reader) (*source, error) {
	text, err := decode(r)
	return &source{line: 1, r: text, block: make([]byte, blockBytes)}, err
}

// has reads until text[i] exists, and reports whether it does.
func (s *source) has(i int) bool {
	return i < len(s.text) || s.readPast(i)
}

func (s *source) readPast(i int) bool {
	for i >= len(s.text) && s.err == nil {
		if len(s.text) > maxRowBytes {
			s.err = errorAt(s.line, "this row is longer than the limit of 64 MiB")
			break
		}
		var n int
		n, s.err = s.r.Read(s.block)
		size := len(s.text) + n
		if s.backing.Cap()-s.backing.Len() < n {
			s.backing.Reset()
			s.backing.Grow(min(2*size, maxRowBytes) + 2*blockBytes)
			s.backing.WriteString(s.text)
		}
		s.backing.Write(s.block[:n])
		s.text = s.backing.String()[s.backing.Len()-size:]
	}
	return i < len(s.text)
}

// failure returns the error, other than the end of input, that stopped reading.
func (s *source) failure() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// find returns the index of the first c at or after from. If there is none before
// limit or the end of input, it returns the lesser of those.
func (s *source) find(c byte, from, limit int) int {
	for from < limit && s.has(from) {
		window := s.text[from:min(limit, len(s.text))]
		if i := strings.IndexByte(window, c); i >= 0 {
			return from + i
		}
		from += len(window)
	}
	return from
}

// lineEnd returns the index of the end of the line that holds index from.
func (s *source) lineEnd(from int) int {
	return s.find('\n', from, 2*maxRowBytes)
}

// skip returns the index of the first byte at or after from that is not in set.
func (s *source) skip(from int, set string) int {
	for s.has(from) && strings.IndexByte(set, s.text[from]) >= 0 {
		from++
	}
	return from
}

// take removes and returns the first n bytes.
func (s *source) take(n int) string {
	taken := s.text[:n]
	s.text = s.text[n:]
	s.line += int64(strings.Count(taken, "\n"))
	return taken
}

// takeLine is take for n bytes that end a line, and also removes the line end.
func (s *source) takeLine(n int) string {
	taken := s.take(n)
	if s.text != "" {
		s.text = s.text[1:]
		s.line++
	}
	return taken
}
