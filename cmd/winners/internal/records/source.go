package records

import (
	"errors"
	"io"
	"strings"
)

// maxRowBytes is the limit on one row.
const maxRowBytes = 64 << 20

// A source is a window on a stream of text, which a reader looks through before it
// takes a row. It reads only when asked for a byte that it lacks. A line ends with
// LF, CRLF or CR.
type source struct {
	text    string // Read, and not yet taken.
	line    int64  // The line on which text starts.
	afterCR bool   // What was taken last ended with CR, so an LF may still belong to it.

	err error // Why no more can be read.
	// starved is why a byte was lacking, unless the text had ended. What was looked
	// at may then be only the start of a row, so it must not be taken.
	starved error
	// ready, if set, is asked before each read. If it says no, the source starves.
	ready func() bool

	r           io.Reader
	read, taken int64 // The bytes read in all, and those that Taken has reported.
	block       []byte
	// backing ends with text. It is only appended to, so cells are slices of it
	// and cost no allocation.
	backing strings.Builder
}

const byteOrderMark = "\ufeff"

func newSource() source { return source{line: 1, block: make([]byte, blockBytes)} }

// open starts on the text of a file, after any byte-order mark.
func (s *source) open(file io.Reader) (err error) {
	if s.r, err = Text(file); err != nil {
		return err
	}
	if s.has(0) && s.text[0] == byteOrderMark[0] && s.has(len(byteOrderMark)-1) {
		s.text = strings.TrimPrefix(s.text, byteOrderMark)
	}
	return nil
}

// Taken returns the bytes of text that have been used since it was last called.
func (s *source) Taken() int {
	before := s.taken
	s.taken = s.read - int64(len(s.text))
	return int(s.taken - before)
}

func (s *source) isStarved() bool { return s.starved != nil }

// has reads until text[i] exists, and reports whether it does.
func (s *source) has(i int) bool {
	return i < len(s.text) || s.readPast(i)
}

func (s *source) readPast(i int) bool {
	for i >= len(s.text) {
		switch {
		case s.starved != nil, errors.Is(s.err, io.EOF):
			return false
		case s.err != nil:
			s.starved = s.err
		case len(s.text) > maxRowBytes:
			s.err = Errorf(s.line, "this row is longer than the limit of 64 MiB")
		case s.ready != nil && !s.ready():
			s.starved = ErrPaused
		default:
			s.readBlock()
		}
	}
	return true
}

func (s *source) readBlock() {
	var n int
	n, s.err = s.r.Read(s.block)
	s.read += int64(n)
	size := len(s.text) + n
	if s.backing.Cap()-s.backing.Len() < n {
		s.backing.Reset()
		s.backing.Grow(min(2*size, maxRowBytes) + 4*blockBytes)
		s.backing.WriteString(s.text)
	}
	s.backing.Write(s.block[:n])
	s.text = s.backing.String()[s.backing.Len()-size:]
}

// more reports whether any text is left, and moves to its start.
func (s *source) more() bool {
	if s.afterCR && s.has(0) {
		s.text, s.afterCR = strings.TrimPrefix(s.text, "\n"), false
	}
	return s.has(0)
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
func (s *source) lineEnd(from int) int { return s.lineEndWithin(from, 2*maxRowBytes) }

// lineEndWithin is lineEnd, or limit if that is less.
func (s *source) lineEndWithin(from, limit int) int {
	for from < limit && s.has(from) {
		window := s.text[:min(limit, len(s.text))]
		for ; from < len(window); from++ {
			if isLineEnd(window[from]) {
				return from
			}
		}
	}
	return from
}

func isLineEnd(c byte) bool { return c <= '\r' && (c == '\n' || c == '\r') }

// nextLine returns the index of the start of the line after the one that ends at end.
func (s *source) nextLine(end int) int {
	if s.has(end+1) && s.text[end:end+2] == "\r\n" {
		return end + 2
	}
	return end + 1
}

// skip returns the index of the first byte at or after from that is not in set.
func (s *source) skip(from int, set string) int {
	for s.has(from) && strings.IndexByte(set, s.text[from]) >= 0 {
		from++
	}
	return from
}

// lineOf returns the line that holds an index.
func (s *source) lineOf(index int) int64 {
	text := s.text[:index]
	return s.line + int64(strings.Count(text, "\n")+strings.Count(text, "\r")-strings.Count(text, "\r\n"))
}

// take removes and returns the first n bytes.
func (s *source) take(n int) string {
	taken := s.text[:n]
	s.line, s.text, s.afterCR = s.lineOf(n), s.text[n:], strings.HasSuffix(taken, "\r")
	return taken
}

// takeLine is take for n bytes that end a line, and also removes the line end.
func (s *source) takeLine(n int) string {
	taken := s.take(n)
	s.dropLine(0)
	return taken
}

// dropLine removes one line of n bytes, with its end.
func (s *source) dropLine(n int) {
	if n == len(s.text) {
		s.text = ""
		return
	}
	s.text, s.afterCR = s.text[n+1:], s.text[n] == '\r'
	s.line++
}
