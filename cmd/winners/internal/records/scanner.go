package records

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxRowBytes is the limit on the length of one row.
const MaxRowBytes = 64 << 20

// fragmentBytes is the length from which a line may come in pieces, and is no header.
const fragmentBytes = 1 << 20

var (
	errLongRow = errors.New("row is too long (the limit is 64 MiB)")
	errBinary  = errors.New("unexpected NUL byte; if the file is a workbook, an archive or UTF-16 without a byte-order mark, " +
		"save it as CSV or text in UTF-8; otherwise remove the byte")
)

// decode unpacks gzip, and follows a byte-order mark. It looks past the first byte only if that may
// start either, since a program that asks and waits may have sent no more than a line end.
func decode(file io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(file)
	head, err := buffered.Peek(1)
	switch {
	case err != nil:
		return nil, err
	case head[0] == 0x1f:
		unpacked, err := gzip.NewReader(buffered)
		return transform.NewReader(unpacked, unicode.BOMOverride(transform.Nop)), err
	case head[0] >= 0xef:
		return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), nil
	}
	return buffered, nil
}

// A scanner splits a file into lines. They are slices of what it read, and so cost no allocation each.
type scanner struct {
	file        io.Reader
	allowsNUL   bool
	mayFragment func(head string) bool // Whether a long line that starts so may come in pieces.
	beforeRead  func() error           // It may be nil.

	block []byte
	read  strings.Builder // It ends with rest.
	rest  string          // What is read, and in no line yet.
	err   error

	lineCount int64 // Lines.
	afterCR   bool
	midLine   bool
}

func newScanner(file io.Reader, allowsNUL bool, mayFragment func(head string) bool) *scanner {
	decoded, err := decode(file)
	return &scanner{file: decoded, allowsNUL: allowsNUL, mayFragment: mayFragment, block: make([]byte, 64<<10), err: wrapReadError(err)}
}

// next returns the next line, or the next piece of a long one.
func (s *scanner) next() (line, error) {
	if s.afterCR {
		s.finishLineEnd()
	}
	at := s.lineCount + 1
	for end := 0; ; s.fill() {
		end += lineLength(s.rest[end:])
		switch {
		case end > MaxRowBytes:
			return line{}, &Error{at, errLongRow}
		case end < len(s.rest), end > 0 && errors.Is(s.err, io.EOF):
			text := s.rest[:end]
			s.afterCR = strings.HasPrefix(s.rest[end:], "\r")
			s.rest = s.rest[min(end+1, len(s.rest)):]
			s.lineCount = at
			s.midLine = false
			return line{text: strings.TrimPrefix(text, "\ufeff"), number: at}, nil
		case errors.Is(s.err, errBinary):
			return line{}, &Error{at, errBinary}
		case s.err != nil:
			return line{}, s.err
		case end >= fragmentBytes && s.shouldFragment():
			text := s.rest[:fragmentLength(s.rest)]
			s.rest = s.rest[len(text):]
			s.midLine = true
			return line{text: text, number: at, continues: true}, nil
		}
	}
}

// finishLineEnd drops the rest of a CR LF or a CR CR LF. Its line was passed on at the first CR, since a
// program that asks and waits may send no more.
func (s *scanner) finishLineEnd() {
	for (s.rest == "" || s.rest == "\r") && s.err == nil {
		s.fill()
	}
	if strings.HasPrefix(s.rest, "\n") || strings.HasPrefix(s.rest, "\r\n") {
		_, s.rest, _ = strings.Cut(s.rest, "\n")
	}
	s.afterCR = false
}

// lineLength returns the index of the first CR or LF in text, or its length.
func lineLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c <= '\r' && (c == '\n' || c == '\r') { // One comparison settles nearly every byte.
			return i
		}
	}
	return len(text)
}

// shouldFragment reports whether the long line in rest is to be cut. Only its first 2 MiB can decide that,
// or the time to ask would grow with the square of its length.
func (s *scanner) shouldFragment() bool {
	return s.midLine || len(s.rest) < 2*fragmentBytes && s.mayFragment(s.rest)
}

// fill adds a block of the file to rest.
func (s *scanner) fill() {
	if s.beforeRead != nil {
		if s.err = s.beforeRead(); s.err != nil {
			return
		}
	}
	n, err := s.file.Read(s.block)
	s.err = wrapReadError(err)
	if at := bytes.IndexByte(s.block[:n], 0); at >= 0 && !s.allowsNUL {
		n = at
		s.err = errBinary
	}
	if s.read.Len()+n > s.read.Cap() {
		s.read.Reset()
		s.read.Grow(2*len(s.rest) + 4*n)
		s.read.WriteString(s.rest)
	}
	s.read.Write(s.block[:n])
	s.rest = s.read.String()[s.read.Len()-len(s.rest)-n:]
}

// wrapReadError words an error that is neither the system's nor the end of the file.
func wrapReadError(err error) error {
	_, isSystemError := errors.AsType[*fs.PathError](err)
	if err == nil || isSystemError || errors.Is(err, io.EOF) {
		return err
	}
	return Errorf(0, "the gzip data is corrupt or truncated (%w)", err)
}

// fragmentLength returns where to cut a line: after a separator, if possible one that no number holds.
func fragmentLength(text string) int {
	for _, separator := range []string{";", "|", "\t", ",", "，", " "} {
		if at := strings.LastIndex(text, separator); at >= 0 {
			return at + len(separator)
		}
	}
	return len(text)
}
