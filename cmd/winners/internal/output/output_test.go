package output

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func encode(t *testing.T, style Style, names string, write func(*Encoder)) string {
	t.Helper()
	var out bytes.Buffer
	columns := strings.Split(names, ",")
	e := NewEncoder(&out, style, len(columns), func(i int) string { return columns[i] })
	write(e)
	if err := e.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	rows := func(e *Encoder) {
		e.Ints([]int64{1, -5})
		e.Bool(true)
		e.EmptyRow()
		e.Big(new(big.Int).Lsh(big.NewInt(1), 64))
		e.Null()
	}
	const objects = `{"a":[1,-5],"b":true}` + "|" + `{"a":null,"b":null}` + "|" + `{"a":18446744073709551616,"b":null}`
	for style, want := range map[Style][2]string{ // With rows, and with none.
		{Format: Text}:                {"[1,-5] true\n\n18446744073709551616 \n", ""},
		{Format: CSV}:                 {"a,b\n\"[1,-5]\",true\n,\n18446744073709551616,\n", "a,b\n"},
		{Format: TSV, NoHeader: true}: {"[1,-5]\ttrue\n\t\n18446744073709551616\t\n", ""},
		{Format: JSON}:                {"[\n" + strings.ReplaceAll(objects, "|", ",\n") + "\n]\n", "[]\n"},
		{Format: JSONL}:               {strings.ReplaceAll(objects, "|", "\n") + "\n", ""},
	} {
		if got := [2]string{encode(t, style, "a,b", rows), encode(t, style, "a,b", func(*Encoder) {})}; got != want {
			t.Errorf("%+v gives %q, want %q", style, got, want)
		}
	}
}

func TestAnEmptyRowOfOneColumnIsStillARowOfCSV(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(encode(t, Style{Format: CSV}, "a", (*Encoder).EmptyRow))).ReadAll()
	if err != nil || len(rows) != 2 {
		t.Errorf("got %q, %v", rows, err)
	}
}

func TestTextStaysOneCell(t *testing.T) {
	const text = "a,\"b\"\t\n\x1b[2J é"
	write := func(e *Encoder) { e.String(text) }
	var object struct{ A string }
	if err := json.Unmarshal([]byte(encode(t, Style{Format: JSON, Single: true}, "a", write)), &object); err != nil || object.A != text {
		t.Errorf("JSON gives %q, %v", object.A, err)
	}
	if cells, err := csv.NewReader(strings.NewReader(encode(t, Style{Format: CSV, NoHeader: true}, "a", write))).Read(); err != nil || cells[0] != text {
		t.Errorf("CSV gives %q, %v", cells, err)
	}
	if got, want := encode(t, Style{Format: Text}, "a", write), `a,"b"\t\n\x1b[2J é`+"\n"; got != want {
		t.Errorf("text gives %q, want %q", got, want)
	}
}

func TestAppendIntAgreesWithStrconv(t *testing.T) {
	values := []int64{math.MinInt64, math.MaxInt64}
	for value := int64(-200); value < 11_000; value++ {
		values = append(values, value)
	}
	for _, value := range values {
		if got, want := string(appendInt([]byte("x"), value)), "x"+strconv.FormatInt(value, 10); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func BenchmarkAppendInt(b *testing.B) {
	r, values := rand.New(rand.NewPCG(1, 1)), make([]int64, 1000)
	for i := range values {
		values[i] = 100 + r.Int64N(900)
	}
	for name, write := range map[string]func([]byte, int64) []byte{
		"direct":  appendInt,
		"strconv": func(text []byte, value int64) []byte { return strconv.AppendInt(text, value, 10) },
	} {
		b.Run(name, func(b *testing.B) {
			var text []byte
			for b.Loop() {
				text = text[:0]
				for _, value := range values {
					text = write(text, value)
				}
			}
		})
	}
}

func TestUserTextIsEscaped(t *testing.T) {
	csvStyle, tsvStyle := Style{Format: CSV, NoHeader: true}, Style{Format: TSV, NoHeader: true}
	for _, c := range []struct {
		style      Style
		text, want string
	}{
		{csvStyle, "=1+1", "'=1+1"},
		{csvStyle, "@home", "'@home"},
		{csvStyle, "-5 +4", "'-5 +4"},
		{csvStyle, "-5 4 -9", "-5 4 -9"},
		{csvStyle, "-5 4 +A1", "'-5 4 +A1"},
		{csvStyle, "-", "'-"},
		{csvStyle, "＝1+1", "'＝1+1"},
		{csvStyle, "－5", "'－5"},
		{csvStyle, "\n=1", "\"'\n=1\""},
		{csvStyle, "-2+3", "'-2+3"},
		{csvStyle, "-inf", "'-inf"},
		{csvStyle, "\r=1", "\"'\r=1\""},
		{csvStyle, "-5 -4 -9", "'-5 -4 -9"},
		{csvStyle, "-5,-4", `"'-5,-4"`},
		{csvStyle, "-5 +4", "'-5 +4"},
		{csvStyle, "-5 4 -9", "-5 4 -9"},
		{csvStyle, "-5 4 +A1", "'-5 4 +A1"},
		{csvStyle, "-", "'-"},
		{csvStyle, "-5", "-5"},
		{csvStyle, "+4.5e-3", "+4.5e-3"},
		{tsvStyle, "-1.234,5", "-1.234,5"},
		{csvStyle, "-1,5", `"-1,5"`},
		{csvStyle, "a;=1", `"a;=1"`},
		{csvStyle, "Gr\xf6\a", "Gr\xf6\a"},
		{Style{Format: CSV, NoHeader: true, RawText: true}, "=1", "=1"},
		{Style{Format: CSV, NoHeader: true, OneLine: true}, "a\r\nb", `a\r\nb`},
		{Style{Format: CSV, NoHeader: true, Terminal: true}, "\x1b\u202e\xf6", `\x1b\u202e\xf6`},
		{tsvStyle, "\t=1\a\u009b👩\u200d🔬", `'\t=1\x07\x9b` + "👩\u200d🔬"},
		{tsvStyle, `"=1"`, `"""=1"""`},
		{Style{Format: Text}, "=1\n", `=1\n`},
		{Style{Format: JSONL}, "<ö\n", `{"a":"<ö\n"}`},
		{Style{Format: JSONL, Terminal: true}, "\u009b", `{"a":"\u009b"}`},
	} {
		if got := encode(t, c.style, "a", func(e *Encoder) { e.UserText(c.text) }); got != c.want+"\n" {
			t.Errorf("%q in %+v is %q, want %q", c.text, c.style, got, c.want)
		}
	}
}

func TestWriteAllWritesEveryResultBeforeAnError(t *testing.T) {
	for _, c := range []struct {
		length int
		single bool
	}{{0, true}, {1, true}, {0, false}, {1, false}, {largeBlockRows, false}, {5*largeBlockRows + 1, false}} {
		e, length := NewEncoder(io.Discard, Style{LargeRows: true, Single: c.single}, 1, nil), c.length
		for _, failure := range []error{nil, errors.New("failed")} {
			finished := false
			seq := func(yield func(int, error) bool) {
				defer func() { finished = true }()
				for i := range length {
					if !yield(i, nil) {
						return
					}
				}
				if failure != nil {
					yield(0, failure)
				}
			}
			var got []int
			count, err := writeAll(e, seq, func(i *int) error { got = append(got, *i); return nil })
			if len(got) != length || !slices.IsSorted(got) || count != int64(length) || !errors.Is(err, failure) {
				t.Errorf("of %d, got %v and %v", length, got, err)
			}
			finished = false
			_, _ = writeAll(e, seq, func(*int) error { return io.ErrClosedPipe })
			if !finished {
				t.Errorf("a sequence of %d still runs after the printing has failed", length)
			}
		}
	}
}

func TestTheResultsOfASlowSequenceAreShownAsTheyCome(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		slow := func(yield func(int64, error) bool) {
			for i := int64(0); yield(i, nil); i++ {
				time.Sleep(time.Minute)
			}
		}
		go func() { _, _ = Print(w, Style{Format: Text}, []Column[int64]{IndexColumn[int64]()}, slow) }()
		start, lines := time.Now(), bufio.NewScanner(r)
		for i := range 5 {
			if !lines.Scan() || time.Since(start) > time.Duration(i)*time.Minute+time.Second {
				t.Errorf("row %d came after %v", i+1, time.Since(start))
			}
		}
		_ = r.Close()
		time.Sleep(time.Hour) // For Print to notice.
	})
}

func TestTextThatIsNotUTF8IsNeverGarbled(t *testing.T) {
	for _, style := range []Style{{Format: JSON}, {Format: JSONL}, {Format: Markdown}, {Format: CSV, BOM: true}} {
		for _, cells := range [][2]string{{"name", "Zo\xeb"}, {"Zo\xeb", "name"}} {
			var written strings.Builder
			table := NewRowWriter(&written, style, []Column[string]{{cells[0], func(e *Encoder, text *string) { e.UserText(*text) }}})
			err := errors.Join(table.WriteRow(&cells[1]), table.Close())
			if !errors.Is(err, ErrNotUTF8) || !strings.Contains(err.Error(), `"Zo\xeb"`) || written.Len() > 0 {
				t.Errorf("%+v writes %q as %q, %v", style, cells, &written, err)
			}
		}
	}
}

// A timedWriter records when each write happens.
type timedWriter struct {
	start  time.Time
	writes map[string]time.Duration
}

func (w timedWriter) Write(p []byte) (int, error) {
	w.writes[string(p)] = time.Since(w.start)
	return len(p), nil
}

func TestAResultIsShownWhileTheNextIsStillBeingFound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		results := func(yield func(int64, error) bool) {
			for i := range int64(5) {
				if i == 4 {
					time.Sleep(time.Hour)
				}
				yield(i, nil)
			}
		}
		w := timedWriter{time.Now(), map[string]time.Duration{}}
		_, err := Print(w, Style{Format: Text}, []Column[int64]{IntColumn("i", func(i *int64) int64 { return *i })}, results)
		if err != nil || w.writes["0\n1\n2\n3\n"] != flushInterval || len(w.writes) != 2 {
			t.Errorf("got %q, %v", w.writes, err)
		}
	})
}
