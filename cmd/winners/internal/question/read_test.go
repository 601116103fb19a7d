package question

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf16"

	"github.com/winners/winners/cmd/winners/internal/records"
)

// A reading is what became of a file.
type reading struct {
	rows     []string // A question, or !LINE for a bad row; then STOP if the run was stopped.
	messages []string
}

func (r *reading) note(text string) { r.messages = append(r.messages, text) }

func (r *reading) end(err error) reading {
	if fault, ok := errors.AsType[*records.Error](err); ok {
		r.rows = append(r.rows, "STOP")
		r.note(fmt.Sprintf("%d: %v", fault.Line, fault))
	} else if err != nil {
		r.rows = append(r.rows, "FAILED")
	}
	return *r
}

func (r reading) String() string { return strings.Join(r.rows, " ") }

type reader func(io.Reader) reading

// readAll reads a file as one kind of question. If it is choppy, it pauses before every read.
func readAll[Q any](file io.Reader, kind Kind[Q], show func(Q) string) (r reading) {
	options := kind.Options()
	if options.Say = r.note; isChoppy(file) {
		options.Ready = func() bool { return false }
	}
	reader, err := records.Open("file", file, options)
	if err != nil {
		return r.end(err)
	}
	for row, err := range kind.Rows(reader) {
		switch {
		case errors.Is(err, records.ErrPaused):
		case err != nil:
			return r.end(err)
		case row.Err != nil:
			r.rows = append(r.rows, fmt.Sprintf("!%d", row.Line))
			r.note(row.Err.Error())
		default:
			r.rows = append(r.rows, show(row.Question))
		}
	}
	return r
}

func isChoppy(file io.Reader) bool {
	_, isWhole := file.(*strings.Reader)
	return !isWhole
}

func named(names ...string) Integer {
	return Integer{Field: records.Field{Name: names[0], First: records.Column{Names: names}}}
}

// integers reads questions of the given fields, and shows each as 5/2.
func integers(fields ...Integer) reader {
	return func(file io.Reader) reading {
		kind := &Integers[string]{Fields: fields, Build: func(values []int64) (string, error) {
			return strings.NewReplacer(" ", "/", "[", "", "]", "", fmt.Sprint(Absent), "-").Replace(fmt.Sprint(values)), nil
		}}
		return readAll(file, kind, func(shown string) string { return shown })
	}
}

var circles = integers(named("n", "players", "people"), named("k", "step"))

func listed(scores []int64) string { return strings.ReplaceAll(fmt.Sprint(scores), " ", ",") }

func arrays(layout Layout) reader {
	return func(file io.Reader) reading {
		return readAll(file, Scores{Field: ScoresField(), Layout: layout}, listed)
	}
}

func oneArray(layout Layout) reader {
	return func(file io.Reader) (r reading) {
		scores, err := Array("file", file, layout, r.note)
		if err == nil {
			r.rows = []string{listed(scores)}
		}
		return r.end(err)
	}
}

// An example is a file, its reading, and part of a message; or "" for silence.
type example struct {
	file, want, says string
}

// check reads each example as it is, and as other systems would deliver it. A
// byte at a time, no line is ever in the window, so the fast path is not taken.
func check(t *testing.T, read reader, examples []example) {
	t.Helper()
	for _, e := range examples {
		for form, file := range map[string]io.Reader{
			"as it is":         strings.NewReader(e.file),
			"a byte at a time": iotest.OneByteReader(strings.NewReader(e.file)),
			"with a line end":  strings.NewReader(e.file + "\n"),
			"CRLF and a mark":  iotest.OneByteReader(strings.NewReader("\ufeff" + strings.ReplaceAll(e.file, "\n", "\r\n"))),
			"CR":               strings.NewReader(strings.ReplaceAll(e.file, "\n", "\r")),
			"UTF-16LE":         strings.NewReader(inUTF16(e.file, 0)),
			"UTF-16BE":         iotest.OneByteReader(strings.NewReader(inUTF16(e.file, 8))),
		} {
			got := read(file)
			said := strings.Join(got.messages, "\n")
			if got.String() != e.want || !strings.Contains(said, e.says) || e.says == "" && said != "" {
				t.Errorf("%q, %s:\n got %v, saying %q\nwant %s, saying %q", e.file, form, got, said, e.want, e.says)
				break
			}
		}
	}
}

func inUTF16(text string, firstShift int) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		encoded = append(encoded, byte(unit>>firstShift), byte(unit>>(8-firstShift)))
	}
	return string(encoded)
}

// An endless repeats one byte for ever.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestFilesThatAreNotText(t *testing.T) {
	for says, file := range map[string]io.Reader{
		"save the sheet as CSV": strings.NewReader("PK\x03\x04\x14\x00"),
		"another Office file":   strings.NewReader("\xd0\xcf\x11\xe0\xa1\xb1"),
		"damaged or cut short":  strings.NewReader("\x1f\x8b\x08"),
		"without a byte-order":  strings.NewReader("5\x00 \x002\x00"),
		"binary":                endless(0),
		"binary data":           endless(1),
		"limit of 64 MiB":       endless('7'),
		"nested deeper":         endless('['),
	} {
		got := circles(file)
		if got.String() != "STOP" || !strings.Contains(got.messages[0], says) {
			t.Errorf("got %v, saying %q; want a stop, saying %q", got, got.messages, says)
		}
	}
}

func TestARowCutByAReadErrorIsNotAQuestion(t *testing.T) {
	file := io.MultiReader(strings.NewReader("5 2\n41 3"), iotest.ErrReader(errors.New("unplugged")))
	if got := circles(file).String(); got != "5/2 FAILED" {
		t.Errorf("got %s", got)
	}
}

// A program that keeps a batch open must get each answer before it asks again.
func TestNoReaderLooksPastAValidRow(t *testing.T) {
	for _, c := range []struct {
		read       reader
		file, want string
	}{
		{circles, "5 2\n", "5/2"},
		{circles, "n,k\r5,2\r", "5/2"},
		{circles, "\"5\",\"2\"\n[6,5]\n", "5/2 6/5"},
		{circles, "{\"n\":5,\"k\":2}\n", "5/2"},
		{circles, "5 2\n5 x\n", "5/2 !2"},
		{arrays(Unknown), "[1,5]\n2 3\n", "[1,5] [2,3]"},
		{arrays(Length), "2\n1 5\n", "[1,5]"},
	} {
		file := io.MultiReader(strings.NewReader(c.file), iotest.ErrReader(errors.New("still open")))
		if asked := c.read(file); asked.String() != c.want+" FAILED" {
			t.Errorf("%q: got %v, want %s before the next read", c.file, asked, c.want)
		}
	}
}

// FuzzRows checks that no file crashes a reader, that messages are short and
// printable, and that the fast paths, which need whole lines, change nothing.
func FuzzRows(f *testing.F) {
	for _, seed := range []string{
		"n,k\n5,2\n", "3\n5 2\n0 0\n", "sep=;\nK;N;x\n2,0;5;\"a\nb\"\n", "[\n{\"n\":5,\"k\":2},\n[6,5]]", "n = 5, k = 2",
		"nums = [1,\n 5]\n{1,2}\n", "id,scores\n7,\"[1,5]\"\n", "2\n1 5\n0\n", "1,234 5,678\n", "１，２\n# c\n```", "1\n\"\"\n(2)\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		for _, read := range []reader{circles, arrays(Unknown), arrays(Length), arrays(CountLength), oneArray(Unknown), oneArray(Length)} {
			whole := read(strings.NewReader(file))
			for _, message := range whole.messages {
				if len(message) > 5000 || strings.ContainsAny(message, "\n\r\x1b") {
					t.Fatalf("the message %q is not one short line", message)
				}
			}
			if strings.ContainsFunc(file, func(c rune) bool { return c < ' ' && !unicode.IsSpace(c) }) || strings.Contains(fmt.Sprint(whole.messages), "this is a") || len(file) > 1024 {
				continue // How much is read before binary data is seen depends on the blocks.
			}
			if slow := read(iotest.OneByteReader(strings.NewReader(file))); whole.String() != slow.String() && file[0] < 0xfe {
				t.Fatalf("read whole it is %v, but a byte at a time %v", whole, slow)
			}
		}
	})
}
