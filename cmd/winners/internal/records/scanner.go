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

// MaxRowBytes is the maximum length of a row.
const MaxRowBytes = 64 << 20

// fragmentBytes is the length at which a line may be read in fragments. A line
// of this length is never a header.
const fragmentBytes = 1 << 20

var (
	errLongRow = errors.New("row is too long (the limit is 64 MiB)")
	errBinary  = errors.New("unexpected NUL byte; if the file is a workbook, an archive or UTF-16 without a byte-order mark, " +
		"save it as CSV or text in UTF-8; otherwise remove the byte")
)

// decode returns a reader that decompresses gzip and decodes text with a
// byte-order mark. It reads beyond the first byte only if that byte could start
// one of those, because an interactive client may have sent nothing but a
// newline.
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

// A scanner splits a file into lines. The lines are substrings of a shared
// buffer, so they do not need an allocation each.
type scanner struct {
	file        io.Reader
	allowsNUL   bool
	mayFragment func(head string) bool // Reports whether a long line may be split.
	beforeRead  func() error           // May be nil.

	block []byte
	read  strings.Builder // The buffer. rest is a suffix of it.
	rest  string          // Input that has been read but not yet returned.
	err   error

	lineCount int64 // The number of complete lines returned.
	afterCR   bool
	midLine   bool
}

func newScanner(file io.Reader, allowsNUL bool, mayFragment func(head string) bool) *scanner {
	decoded, err := decode(file)
	return &scanner{file: decoded, allowsNUL: allowsNUL, mayFragment: mayFragment, block: make([]byte, 64<<10), err: wrapReadError(err)}
}

// next returns the next line, or the next fragment of a long line.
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

// finishLineEnd consumes the rest of a CR LF or CR CR LF line ending. The line
// itself was returned at the first CR, because an interactive client may not
// send anything more until it gets an answer.
func (s *scanner) finishLineEnd() {
	for (s.rest == "" || s.rest == "\r") && s.err == nil {
		s.fill()
	}
	if strings.HasPrefix(s.rest, "\n") || strings.HasPrefix(s.rest, "\r\n") {
		_, s.rest, _ = strings.Cut(s.rest, "\n")
	}
	s.afterCR = false
}

// lineLength returns the index of the first CR or LF in text, or len(text) if
// there is none.
func lineLength(text string) int {
	for i := range len(text) {
		// The first comparison rules out almost every byte.
		if c := text[i]; c <= '\r' && (c == '\n' || c == '\r') {
			return i
		}
	}
	return len(text)
}

// shouldFragment reports whether the long line in s.rest should be split into
// fragments. It stops calling mayFragment after the first 2 MiB, because
// rescanning the line after every read would take quadratic time.
func (s *scanner) shouldFragment() bool {
	return s.midLine || len(s.rest) < 2*fragmentBytes && s.mayFragment(s.rest)
}

// fill reads a block of the file and appends it to s.rest.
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

// wrapReadError reports a read error as corrupt gzip data, unless it is io.EOF
// or comes from the file system.
func wrapReadError(err error) error {
	_, isSystemError := errors.AsType[*fs.PathError](err)
	if err == nil || isSystemError || errors.Is(err, io.EOF) {
		return err
	}
	return Errorf(0, "the gzip data is corrupt or truncated (%w)", err)
}

// fragmentLength returns the length of the fragment to cut from text. It ends
// after a separator, preferably one that cannot appear inside a number.
func fragmentLength(text string) int {
	for _, separator := range []string{";", "|", "\t", ",", "，", " "} {
		if at := strings.LastIndex(text, separator); at >= 0 {
			return at + len(separator)
		}
	}
	return len(text)
}
