package question

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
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

// readAll reads a file as one kind of question.
func readAll[Q any](file io.Reader, kind Parser[Q], show func(Q) string) (r reading) {
	options := kind.Options(records.Column{})
	options.Log = r.note
	reader, err := records.Open("file", file, options)
	if err != nil {
		return r.end(err)
	}
	return r.end(kind.ReadRows(reader, func(row *Row[Q]) error {
		if row.Err != nil {
			r.rows = append(r.rows, fmt.Sprintf("!%d", row.Line))
			r.note(row.Err.Error())
		} else {
			r.rows = append(r.rows, show(row.Question))
		}
		return nil
	}))
}

func named(names ...string) IntegerField {
	return IntegerField{Field: records.Field{Name: names[0], First: records.Column{Names: names}, Hint: "use --field"}}
}

// integers reads questions of the given fields, and shows each as 5/2.
func integers(fields ...IntegerField) reader {
	return func(file io.Reader) reading {
		kind := &IntegerParser[string]{Fields: slices.Clone(fields), Build: func(values []int64) (string, error) {
			return strings.NewReplacer(" ", "/", "[", "", "]", "").Replace(fmt.Sprint(values)), nil
		}}
		return readAll(file, kind, func(shown string) string { return shown })
	}
}

var circles = integers(named("n", "players", "people"), named("k", "step"))

func listed(scores []int64) string { return strings.ReplaceAll(fmt.Sprint(scores), " ", ",") }

func arrays(layout Layout) reader {
	return func(file io.Reader) reading {
		return readAll(file, ArrayParser{Field: ScoresField(), Layout: layout, OutputColumn: "first_wins", MaxPrinted: 10_000}, listed)
	}
}

func oneArray(layout Layout) reader {
	return func(file io.Reader) (r reading) {
		scores, err := File{"file", file, r.note}.Array(layout)
		if err == nil {
			r.rows = []string{listed(scores)}
		}
		return r.end(err)
	}
}

func namesOf(n int64) reader {
	return func(file io.Reader) (r reading) {
		var err error
		r.rows, err = File{"file", file, r.note}.Names(records.Column{}, NameCount{n, "N"})
		return r.end(err)
	}
}

var names = namesOf(0)

func steps(file io.Reader) (r reading) {
	steps, err := File{"file", file, r.note}.Steps()
	if err == nil {
		r.rows = []string{listed(steps)}
	}
	return r.end(err)
}

// An example is a file, its reading, and part of a message; or "" for silence.
type example struct {
	file, want, says string
}

// check reads each example as it is, and as other systems would deliver it.
func check(t *testing.T, read reader, examples []example) {
	t.Helper()
	for _, e := range examples {
		for form, file := range map[string]io.Reader{
			"as it is":         strings.NewReader(e.file),
			"a byte at a time": iotest.OneByteReader(strings.NewReader(e.file)),
			"with a line end":  strings.NewReader(e.file + "\n"),
			"CRLF and a mark":  iotest.OneByteReader(strings.NewReader("\ufeff" + strings.ReplaceAll(e.file, "\n", "\r\n"))),
			"CR":               strings.NewReader(strings.ReplaceAll(e.file, "\n", "\r")),
			"CR CR LF":         iotest.OneByteReader(strings.NewReader(strings.ReplaceAll(e.file, "\n", "\r\r\n"))),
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
		"is a workbook":        strings.NewReader("PK\x03\x04\x14\x00"),
		"save it as CSV":       strings.NewReader("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00"),
		"corrupt or truncated": strings.NewReader("\x1f\x8b\x08"),
		"without a byte-order": strings.NewReader("5\x00 \x002\x00"),
		"NUL byte":             endless(0),
		"the limit is 64 MiB":  endless('7'),
		"nested too deeply":    endless('['),
	} {
		got := circles(file)
		if got.String() != "STOP" || !strings.Contains(got.messages[0], says) {
			t.Errorf("got %v, saying %q; want a stop, saying %q", got, got.messages, says)
		}
	}
}

func TestARowCutByAReadErrorIsNotAQuestion(t *testing.T) {
	file := io.MultiReader(strings.NewReader("5 2\n41 3"), iotest.ErrReader(&fs.PathError{Op: "read", Err: errors.New("unplugged")}))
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
		file := io.MultiReader(strings.NewReader(c.file), iotest.ErrReader(&fs.PathError{Op: "read", Err: errors.New("still open")}))
		if asked := c.read(file); asked.String() != c.want+" FAILED" {
			t.Errorf("%q: got %v, want %s before the next read", c.file, asked, c.want)
		}
	}
}

// FuzzRows checks that no file crashes a reader, that messages are short and printable, that it does
// not matter how the bytes arrive, and that a row at the end is never lost without a word.
func FuzzRows(f *testing.F) {
	for _, seed := range []string{
		"n,k\n5,2\n", "3\n5 2\n0 0\n", "sep=;\nK;N;x\n2,0;5;\"a\nb\"\n", "[\n{\"n\":5,\"k\":2},\n[6,5]]", "n = 5, k = 2",
		"nums = [1,\n 5]\n{1,2}\n", "id,scores\n7,\"[1,5]\"\n", "2\n1 5\n0\n", "1,234 5,678\n", "１，２\n# c\n```", "1\n\"\"\n(2)\n",
		"A\nInput: n = 5, k = 2\nOutput:\n3\n", "id  n  k\na b 5  2\n", "| n | k |\n|-|-|\n| 5 | 2 |", "# k n\n2 5", "id,name\n1,Ann\nBo",
		"a = {\n(5, 2), # c\n[1 5\n 2],}", "Sample Input\n5 2\nOutput\n3", "1. x: [1,\n\n5]", "Class 7\n\nStudents\n==\nAnn\nTotal: 1",
		"['a', \"b\"]", "id\t\tn\tk\na\t5\t2", "n,k,J(n,k),2026\n5,2,3,x", "answer\n3 31",
	} {
		f.Add(seed)
	}
	byPosition := integers(placed(named("n"), records.Column{Position: 2}), named("k"))
	f.Fuzz(func(t *testing.T, file string) {
		for _, read := range []reader{circles, byPosition, arrays(Unknown), arrays(CountLength), oneArray(Unknown), oneArray(Length), names, steps, claimed(false)} {
			whole := read(strings.NewReader(file))
			for _, message := range whole.messages {
				if len(message) > 5000 || strings.ContainsAny(message, "\n\r\x1b") || strings.Contains(message, "%!w(") && !strings.Contains(file, "%") {
					t.Fatalf("the message %q is not one short line", message)
				}
			}
			if slow := read(iotest.OneByteReader(strings.NewReader(file))); whole.String() != slow.String() && file[0] != 0x1f {
				t.Fatalf("read whole it is %v, but a byte at a time %v", whole, slow)
			}
		}
		got := circles(strings.NewReader(file + "\n987654321,987654321\n"))
		if !strings.Contains(got.String(), "987654321") && got.messages == nil && file[0] < 0xfe {
			t.Fatalf("the last line is lost: %v", got)
		}
	})
}
