package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// blockBytes is how much is read at a time.
const blockBytes = 64 << 10

// signatures are the first bytes of files that people mistake for text.
var signatures = []struct{ prefix, problem string }{
	{"PK\x03\x04", "this is a workbook or a zip archive; save the sheet as CSV, or unpack the archive"},
	{"\xd0\xcf\x11\xe0", "this is a workbook or another Office file; save the sheet as CSV"},
	{"\x1f\x8b", "this is a gzip archive; unpack it, or pipe it through zcat"},
	{"BZh91AY", "this is a bzip2 archive; unpack it first"},
	{"%PDF-", "this is a PDF file; copy the numbers to a text file"},
	{"SQLite format 3", "this is a SQLite database; export it as CSV"},
}

const binaryProblem = "this is binary data, or UTF-16 without a byte-order mark; save it as UTF-8 text or CSV"

// decode returns the text of r as UTF-8 with LF line ends. Bytes that are not
// UTF-8 pass through. It never waits for more than the first line of r.
func decode(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, blockBytes)
	head, err := buffered.Peek(1)
	if err == nil && head[0] >= 0xfe { // Perhaps half of a byte-order mark.
		_, err = buffered.Peek(2)
	}
	if errors.Is(err, io.EOF) {
		return io.LimitReader(buffered, int64(buffered.Buffered())), nil // A terminal would be read again.
	}
	if err != nil {
		return nil, err
	}
	head, _ = buffered.Peek(buffered.Buffered())
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		utf16 := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder()
		return &lineEnds{r: transform.NewReader(buffered, utf16)}, nil
	}
	if problem := sniff(string(head[:min(len(head), 1024)])); problem != "" {
		return nil, errorAt(0, "%s", problem)
	}
	return &lineEnds{r: buffered}, nil
}

// sniff returns why a file that starts with head is not text, or "".
func sniff(head string) (problem string) {
	for _, s := range signatures {
		if strings.HasPrefix(head, s.prefix) {
			return s.problem
		}
	}
	controls := 0
	for _, c := range []byte(head) {
		if c < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1a\x1b", rune(c)) {
			controls++
		}
	}
	if controls > 4+len(head)/32 { // Random bytes have one in ten.
		return binaryProblem
	}
	return ""
}

// lineEnds turns CRLF and CR into LF, and refuses NUL, which no text has.
type lineEnds struct {
	r       io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	if bytes.IndexByte(p[:n], 0) >= 0 {
		return 0, errorAt(0, "%s", binaryProblem)
	}
	if !l.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		switch {
		case c == '\r':
			kept = append(kept, '\n')
		case c != '\n' || !l.afterCR:
			kept = append(kept, c)
		}
		l.afterCR = c == '\r'
	}
	return len(kept), err
}
