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

const (
	pieceBytes  = 1 << 20 // The length from which a line may come in pieces, and is no header.
	maxRowBytes = 64 << 20
)

var errLongRow = errors.New("this row is longer than the limit of 64 MiB")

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
	reader *Reader
	file   io.Reader
	block  []byte
	read   strings.Builder // It ends with rest.
	rest   string
	err    error

	ended   int64 // Lines.
	afterCR bool
	midLine bool
}

func (s *scanner) next() (line, error) {
	for s.afterCR && (s.rest == "" || s.rest == "\r") && s.err == nil { // The last line was passed on at its CR.
		s.fill()
	}
	if s.afterCR && (strings.HasPrefix(s.rest, "\n") || strings.HasPrefix(s.rest, "\r\n")) {
		_, s.rest, _ = strings.Cut(s.rest, "\n")
	}
	for end := 0; ; s.fill() {
		rest, at := s.rest, s.ended+1
		for end < len(rest) && (rest[end] > '\r' || rest[end] != '\n' && rest[end] != '\r') {
			end++
		}
		switch {
		case end > maxRowBytes:
			return line{}, &Error{at, errLongRow}
		case end < len(rest) || end > 0 && errors.Is(s.err, io.EOF):
			s.rest, s.ended, s.afterCR, s.midLine = rest[min(end+1, len(rest)):], at, strings.HasPrefix(rest[end:], "\r"), false
			return line{text: strings.TrimPrefix(rest[:end], "\ufeff"), number: at}, nil
		case s.err != nil:
			return line{}, s.err
		case end >= pieceBytes && (s.midLine || end < 2*pieceBytes && s.reader.mayCut(rest)):
			end = pieceLength(rest)
			s.rest, s.afterCR, s.midLine = rest[end:], false, true
			return line{text: rest[:end], number: at, goesOn: true}, nil
		}
	}
}

func (s *scanner) fill() {
	n, err := s.file.Read(s.block)
	s.err = readFault(err)
	if at := bytes.IndexByte(s.block[:n], 0); at >= 0 && !s.reader.Lines { // No text holds NUL.
		n, s.err = at, Errorf(0, "this is binary data, such as a workbook, an archive, or UTF-16 without a byte-order mark; save it as CSV or text in UTF-8")
	}
	if s.read.Len()+n > s.read.Cap() {
		s.read.Reset()
		s.read.Grow(2*len(s.rest) + 4*n)
		s.read.WriteString(s.rest)
	}
	s.read.Write(s.block[:n])
	s.rest = s.read.String()[s.read.Len()-len(s.rest)-n:]
}

// readFault words an error that is neither the system's nor the end of the file.
func readFault(err error) error {
	if _, ofSystem := errors.AsType[*fs.PathError](err); err == nil || ofSystem || errors.Is(err, io.EOF) {
		return err
	}
	return Errorf(0, "the gzip data is damaged or cut short (%w)", err)
}

// mayCut reports whether a long line may come in pieces: it is JSON's rows, or part of one list.
func (r *Reader) mayCut(head string) bool {
	return !r.Lines && !r.sawRow && opens(head, "[", "[{") || r.Whole && !r.sawColumns && !strings.ContainsAny(head, `"#/`)
}

// pieceLength returns where to cut a line: after a separator, if possible one that no number holds.
func pieceLength(text string) int {
	for _, separator := range []string{";", "|", "\t", ",", "，", " "} {
		if at := strings.LastIndex(text, separator); at >= 0 {
			return at + len(separator)
		}
	}
	return len(text)
}
