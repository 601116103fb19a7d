package records

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	blockBytes  = 64 << 10
	pieceBytes  = 1 << 20 // The length from which a line may come in pieces, and is no header.
	maxRowBytes = 64 << 20
)

var errLongRow = errors.New("this row is longer than the limit of 64 MiB")
var errBinary = Errorf(0, "this is binary data, such as a workbook, an archive, or UTF-16 without a byte-order mark; save it as CSV or text in UTF-8")

// A line is a line of a file, a piece of a long one, or a row of a JSON document.
type line struct {
	text   string
	number int64
	goesOn bool  // It is a piece, and not the last.
	err    error // It is a bad row, whatever it holds.
}

// A text is a queue of lines, in which a reader can look ahead.
type text struct {
	read  func() (line, error)
	ahead []line
	err   error // Why there are no more.
}

// peek returns the line at an index of the queue, or nil. It is valid until the queue changes.
func (t *text) peek(i int) *line {
	for i >= len(t.ahead) && t.err == nil {
		var next line
		if next, t.err = t.read(); t.err == nil {
			t.ahead = append(t.ahead, next)
		}
	}
	if i >= len(t.ahead) {
		return nil
	}
	return &t.ahead[i]
}

// drop removes the first n lines of the queue.
func (t *text) drop(n int) {
	if n == len(t.ahead) {
		t.ahead = t.ahead[:0]
	} else {
		t.ahead = t.ahead[n:]
	}
}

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

// scanLines returns a function that reads the next line of a file.
func (r *Reader) scanLines(file io.Reader) func() (line, error) {
	decoded, err := decode(file)
	lines, s := bufio.NewScanner(decoded), &scanner{reader: r, number: 1}
	lines.Buffer(make([]byte, blockBytes), maxRowBytes+len("\r\n\n"))
	lines.Split(s.split)
	var block strings.Builder // Lines are slices of it, so that they cost no allocation each.
	return func() (line, error) {
		at := s.number
		if err == nil && lines.Scan() && lines.Err() == nil {
			if block.Len()+len(lines.Bytes()) > block.Cap() {
				block.Reset()
				block.Grow(blockBytes)
			}
			block.Write(lines.Bytes())
			return line{text: strings.TrimPrefix(block.String()[block.Len()-len(lines.Bytes()):], "\ufeff"), number: at, goesOn: s.midLine}, nil
		}
		err = cmp.Or(err, lines.Err(), io.EOF)
		switch _, ofSystem := errors.AsType[*fs.PathError](err); {
		case ofSystem, errors.Is(err, io.EOF), errors.Is(err, errBinary):
			return line{}, err
		case errors.Is(err, bufio.ErrTooLong):
			return line{}, &Error{at, errLongRow}
		}
		return line{}, Errorf(0, "the gzip data is damaged or cut short (%w)", err)
	}
}

// A scanner is the state of a [bufio.SplitFunc] for lines.
type scanner struct {
	reader   *Reader
	number   int64
	searched int // The bytes of this line that hold no line end.
	afterCR  bool
	midLine  bool
}

func (s *scanner) split(data []byte, atEOF bool) (advance int, token []byte, _ error) {
	switch { // A line that ends with CR was passed on at once, so LF or CR LF may still belong to it.
	case !s.afterCR:
	case string(data) == "\r" && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(data, []byte("\n")), bytes.HasPrefix(data, []byte("\r\n")):
		advance = bytes.IndexByte(data, '\n') + 1
	}
	data, end := data[advance:], s.searched
	for end < len(data) && (data[end] > '\r' || data[end] != '\n' && data[end] != '\r') {
		end++
	}
	if bytes.IndexByte(data[s.searched:end], 0) >= 0 && !s.reader.Lines { // No text holds NUL.
		return 0, nil, errBinary
	}
	switch {
	case end < len(data) || atEOF && end > 0:
		*s = scanner{reader: s.reader, number: s.number + 1, afterCR: end < len(data) && data[end] == '\r'}
		return advance + min(end+1, len(data)), data[:end], nil
	case end >= pieceBytes && (s.midLine || s.reader.mayCut(string(data[:pieceBytes]))):
		*s = scanner{reader: s.reader, number: s.number, midLine: true}
		end = pieceLength(data)
		return advance + end, data[:end], nil
	}
	s.searched = end
	return 0, nil, nil
}

// mayCut reports whether a long line may come in pieces: it is JSON's rows, or part of one list.
func (r *Reader) mayCut(head string) bool {
	return !r.Lines && !r.sawRow && opens(head, "[", "[{") || r.Whole && !r.sawColumns && !strings.ContainsAny(head, `"#/`)
}

// pieceLength returns where to cut a line: after a separator, if possible one that no number holds.
func pieceLength(data []byte) int {
	for _, separator := range []string{";", "|", "\t", ",", "，", " "} {
		if at := bytes.LastIndex(data, []byte(separator)); at >= 0 {
			return at + len(separator)
		}
	}
	return len(data)
}
