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

// blockBytes is how much is read at a time.
const blockBytes = 64 << 10

// signatures are the first bytes of files that people mistake for text.
var signatures = []struct{ prefix, problem string }{
	{"PK\x03\x04", "this is a workbook or a zip archive; save the sheet as CSV, or unpack the archive"},
	{"\xd0\xcf\x11\xe0", "this is a workbook or another Office file; save the sheet as CSV"},
	{"BZh91AY", "this is a bzip2 archive; unpack it first"},
	{"%PDF-", "this is a PDF file; copy the numbers to a text file"},
	{"SQLite format 3", "this is a SQLite database; export it as CSV"},
}

const binaryProblem = "this is binary data, or UTF-16 without a byte-order mark; save it as UTF-8 text or CSV"

// Text returns the text of r as UTF-8, and refuses what is not text. It unpacks gzip,
// and decodes UTF-16 that has a byte-order mark. Bytes that are not UTF-8 pass through.
func Text(r io.Reader) (io.Reader, error) {
	text, err := decode(r)
	return &textOnly{r: text}, err
}

// decode is Text without the refusal. It never waits for more than r's first line.
func decode(r io.Reader) (io.Reader, error) {
	r, mark, err := peekMark(r)
	if err == nil && mark == "\x1f\x8b" {
		var unpacked io.Reader
		if unpacked, err = gzip.NewReader(r); err != nil {
			return nil, gzipFault(err)
		}
		r, mark, err = peekMark(gzipReader{unpacked})
	}
	if mark == "\xff\xfe" || mark == "\xfe\xff" {
		r = transform.NewReader(r, unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder())
	}
	return r, err
}

// peekMark returns a reader of all of r, and its first two bytes if they may be a mark.
func peekMark(r io.Reader) (_ io.Reader, mark string, _ error) {
	buffered := bufio.NewReaderSize(r, blockBytes)
	head, err := buffered.Peek(1)
	if err == nil && (head[0] >= 0xfe || head[0] == 0x1f) {
		head, err = buffered.Peek(2)
	}
	if errors.Is(err, io.EOF) {
		return bytes.NewReader(head), "", nil // A terminal would be read again.
	}
	return buffered, string(head), err
}

type gzipReader struct{ r io.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.r.Read(p)
	return n, gzipFault(err)
}

func gzipFault(err error) error {
	if _, ofSystem := errors.AsType[*fs.PathError](err); err == nil || ofSystem || errors.Is(err, io.EOF) {
		return err
	}
	return Errorf(0, "the gzip data is damaged or cut short (%w)", err)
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

// textOnly refuses a file that starts like binary data, or holds NUL, which no text does.
type textOnly struct {
	r       io.Reader
	started bool
}

func (t *textOnly) Read(p []byte) (int, error) {
	n, err := t.r.Read(p)
	if !t.started && n > 0 {
		t.started = true
		if problem := sniff(string(p[:min(n, 1024)])); problem != "" {
			return 0, Errorf(0, "%s", problem)
		}
	}
	if bytes.IndexByte(p[:n], 0) >= 0 {
		return 0, Errorf(0, "%s", binaryProblem)
	}
	return n, err
}
