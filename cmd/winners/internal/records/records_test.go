package records_test

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/records"
)

var fields = []records.Field{
	{Name: "x", First: records.Column{Names: []string{"x"}}},
	{Name: "y", First: records.Column{Names: []string{"y"}}},
}

var options = records.Options{Fields: fields, Log: func(string) {}, Syntax: records.Syntax{
	HasNumber: number.IsNumeric,
	Check: func(field, cell string, how number.Notation) error {
		_, err := how.ParseInt(field, cell)
		return err
	},
}}

// read returns each record of a file as its names, then its cells; or nil if it has an Err.
func read(file io.Reader) (rows [][]string, _ error) {
	r, err := records.Open("file", file, options)
	for err == nil {
		var record *records.Record
		if record, err = r.Next(); err != nil {
			break
		}
		row := slices.Clone(record.Names)
		for i := range record.Cells {
			text, _ := record.Cell(i)
			row = append(row, text)
		}
		if record.Err != nil {
			row = nil
		}
		rows = append(rows, row)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return rows, err
}

var awkward = []string{
	"#", "#1", "# ", " # ", "//", "Output:", "Input: ", "```", "[", "]", "(", ")", "{", "}", `{"`, `"`, "'", ",", ";", "|", "\t", "\n",
	" ", "  ", "=", "x", "y", "sep=;", "Total", "---", "+-", "(2 rows)", "0", "7", "1,000", `\`, "é", "，", "\u00a0",
}

func randomText(r *rand.Rand) (text string) {
	for range r.IntN(5) {
		text += awkward[r.IntN(len(awkward))]
	}
	return text
}

// randomTable returns a header and rows, with numbers under x and y and awkward text elsewhere.
func randomTable(r *rand.Rand) [][]string {
	names := []string{"x", "y", "id", "note", "#lo", "a, b; c"}[:3+r.IntN(4)]
	r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	table := [][]string{names}
	for range 1 + r.IntN(6) {
		row := make([]string, len(names))
		for i, name := range names {
			if row[i] = randomText(r); name == "x" || name == "y" {
				row[i] = strconv.Itoa(r.IntN(99))
			}
		}
		table = append(table, row)
	}
	return table
}

func asCSV(delimiter rune) func([][]string) []byte {
	return func(table [][]string) []byte {
		var file bytes.Buffer
		w := csv.NewWriter(&file)
		w.Comma = delimiter
		_ = w.WriteAll(table)
		return file.Bytes()
	}
}

// asQuoted quotes every cell, with a space before it, and ends its lines with CRLF.
func asQuoted(table [][]string) (file []byte) {
	for _, row := range table {
		for _, cell := range row {
			file = fmt.Appendf(file, ` "%s",`, strings.ReplaceAll(cell, `"`, `""`))
		}
		file = append(file[:len(file)-1], '\n')
	}
	return bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n"))
}

// asMarkdown writes a table as the program does, which keeps neither control characters nor the
// spaces around a cell.
func asMarkdown(table [][]string) []byte {
	var file bytes.Buffer
	e := output.NewEncoder(&file, output.Style{Format: output.Markdown}, len(table[0]), func(i int) string { return table[0][i] })
	for _, row := range table[1:] {
		for i, cell := range row {
			row[i] = number.Trim(strings.NewReplacer("\t", "").Replace(cell))
			e.UserText(row[i])
		}
	}
	_ = e.Close()
	return file.Bytes()
}

func asObjects(table [][]string) (objects []json.RawMessage) {
	for _, row := range table[1:] {
		var members []string
		for i, cell := range row {
			pair, _ := json.Marshal(map[string]string{table[0][i]: cell})
			members = append(members, string(pair[1:len(pair)-1]))
		}
		objects = append(objects, json.RawMessage("{"+strings.Join(members, ",")+"}"))
	}
	return objects
}

func asLines[T any](rows []T, indent string) (file []byte) {
	for _, row := range rows {
		text, _ := json.Marshal(row)
		if indent != "" {
			text, _ = json.MarshalIndent(row, "", indent[1:])
		}
		file = append(append(file, text...), '\n')
	}
	return file
}

func TestAWellFormedTableReadsBack(t *testing.T) {
	for form, write := range map[string]func([][]string) []byte{
		"commas": asCSV(','), "semicolons": asCSV(';'), "tabs": asCSV('\t'), "bars": asCSV('|'),
		"quotes": asQuoted, "Markdown": asMarkdown,
		"JSON Lines":         func(table [][]string) []byte { return asLines(asObjects(table), "") },
		"unindented objects": func(table [][]string) []byte { return asLines(asObjects(table), " ") },
		"lines of arrays":    func(table [][]string) []byte { return asLines(table, "") },
		"an array":           func(table [][]string) []byte { return asLines([][]json.RawMessage{asObjects(table)}, "   ") },
		"an array of arrays": func(table [][]string) []byte { return asLines([][][]string{table}, "") },
	} {
		r := rand.New(rand.NewPCG(1, 1))
		for i := range 400 {
			table := randomTable(r)
			file := write(table)
			var from io.Reader = bytes.NewReader(file)
			if i%2 == 0 {
				from = iotest.OneByteReader(from)
			}
			got, err := read(from)
			if err != nil || !slices.EqualFunc(got, table[1:], func(got, row []string) bool { return slices.Equal(got, slices.Concat(table[0], row)) }) {
				t.Errorf("%s: %q is read as %q, %v", form, file, got, err)
				break
			}
		}
	}
}

func TestCorruptGzipIsAnError(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := io.WriteString(w, "x,y\n5,2\n41,3\n"); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	whole := packed.Bytes()
	if rows, err := read(bytes.NewReader(slices.Concat(whole, whole))); len(rows) != 4 || err != nil {
		t.Errorf("two whole members give %q, %v", rows, err)
	}
	for size := 2; size <= len(whole); size++ {
		file := slices.Clone(whole[:size])
		if size == len(whole) {
			file[size-5]++ // In the checksum.
		}
		if _, err := read(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), "gzip data is corrupt") {
			t.Errorf("%d bytes give %v", size, err)
		}
	}
}

// Each of these lines opens something that the next seems to continue. Were each followed to the end
// again, the memory that is allocated on the way would grow with the square, as the time would.
func TestRowsThatNeverCloseTakeLinearWork(t *testing.T) {
	const lines, bytesPerLine = 5000, 20 << 10
	for _, line := range []string{"1\",\"2\n", "{\"a\":\n", "{\"a\":[\n", "{\"x\":1,\n"} {
		for _, top := range []string{"x,y\n5,2\n", "5 2\n"} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			rows, err := read(strings.NewReader(top + strings.Repeat(line, lines)))
			runtime.ReadMemStats(&after)
			if allocated := after.TotalAlloc - before.TotalAlloc; len(rows) != lines+1 || err != nil || allocated > lines*bytesPerLine {
				t.Errorf("%q under %q gives %d rows and %v, in %d bytes", line, top, len(rows), err, allocated)
			}
		}
	}
}

// Were each row to cost its header's width, this would not finish.
func TestShortRowsUnderAWideHeaderTakeLinearTime(t *testing.T) {
	const lines = 100_000
	for _, header := range []string{"x  y" + strings.Repeat("  a", 100_000), "x,y" + strings.Repeat(",", 500_000)} {
		r, err := records.Open("file", strings.NewReader(header+strings.Repeat("\n5"+header[1:strings.Index(header, "y")]+"2", lines)), options)
		if err != nil {
			t.Fatal(err)
		}
		cells := 0
		err = r.Each(func(record *records.Record) error {
			cells += len(record.Cells)
			return record.Err
		})
		if cells != 2*lines || err != nil {
			t.Errorf("%.9q gives %d cells, %v", header, cells, err)
		}
	}
}
