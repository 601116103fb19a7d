package question

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/records"
)

// labelWords make labels that look like the lines which are skipped.
var labelWords = []string{
	"Ann", "de", "Lee", "Zoë", "Round", "Table", "of", "n", "k", "scores", "Total", "7", "2b", "#", "#4", "//", "/", "Input:", "Output:",
	"Team:", "```", "--", "==", "(new)", "[A]", "x=1", "a;b", "a|b", "sep=", "Input", "Josephus",
}

func randomLabel(r *rand.Rand) string {
	words := make([]string, 1+r.IntN(3))
	for i := range words {
		words[i] = labelWords[r.IntN(len(labelWords))]
	}
	return strings.Join(words, " ")
}

// A sample is a file, and for each of its rows the readings that would account for it.
type sample struct {
	lines []string
	rows  [][]string
}

// addRow adds a line that holds a row with the values a and b.
func (s *sample) addRow(text string, a, b int) {
	s.lines = append(s.lines, text)
	circle, array, bad := fmt.Sprintf("%d/%d", a, b), fmt.Sprintf("[%d,%d]", a, b), fmt.Sprintf("!%d", len(s.lines))
	s.rows = append(s.rows, []string{circle, array, bad})
}

// check fails unless each row is answered or reported, or the file is refused.
func (s *sample) check(t *testing.T, read reader) {
	t.Helper()
	file := strings.Join(s.lines, "\n")
	got := read(strings.NewReader(file))
	if slices.Contains(got.rows, "STOP") {
		return
	}
	for _, readings := range s.rows {
		if !slices.ContainsFunc(readings, func(reading string) bool { return slices.Contains(got.rows, reading) }) {
			t.Errorf("%q gives %v, and loses %s", file, got, readings[0])
			return
		}
	}
}

func TestNoRowOfATableIsLost(t *testing.T) {
	second, third := records.Column{Position: 2}, records.Column{Position: 3}
	byPosition := integers(placed(named("n"), second), placed(named("k"), third))
	spanned := func(file io.Reader) reading {
		return readAll(file, ArrayParser{Field: records.Field{Name: "scores", First: second, Last: third, Explicit: true}}, listed)
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		separator := []string{",", "\t", ";"}[r.IntN(3)]
		var s sample
		hasHeader := r.IntN(2) == 0
		if hasHeader {
			s.lines = []string{strings.Join([]string{"who", "n", "k"}, separator)}
		}
		for i := range 1 + r.IntN(4) {
			cells := []string{randomLabel(r), strconv.Itoa(100 + i), strconv.Itoa(200 + i)}
			if r.IntN(5) == 0 {
				slips := [][]string{{"", cells[2]}, {"absent", cells[2]}, {cells[1], "absent"}}
				copy(cells[1:], slips[r.IntN(len(slips))])
			}
			if strings.Contains(cells[0], separator) {
				cells[0] = `"` + cells[0] + `"`
			}
			s.addRow(strings.Join(cells, separator), 100+i, 200+i)
		}
		s.check(t, byPosition)
		s.check(t, spanned)
		if hasHeader {
			s.check(t, circles)
		}
	}
}

func TestNoRowOfADocumentIsLost(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 3000 {
		s := sample{lines: []string{"[", "[5, 2],"}}
		for i := range 1 + r.IntN(4) {
			label := randomLabel(r)
			row := fmt.Sprintf("[%d, %d],", 100+i, 200+i)
			object := fmt.Sprintf(`{"who": %q, "n": %d, "k": %d, "scores": [%[2]d, %[3]d]},`, label, 100+i, 200+i)
			forms := []string{row, object, "/* " + label + " */ " + row, row + " // " + label, "/ " + row, "Ann " + row}
			s.addRow(strings.Repeat(" ", r.IntN(3))+forms[r.IntN(len(forms))], 100+i, 200+i)
			if r.IntN(4) == 0 {
				s.lines = append(s.lines, "// "+label)
			}
		}
		s.lines = append(s.lines, "]")
		s.check(t, circles)
		s.check(t, arrays(Unknown))
	}
}

func TestDataIsNotSkippedAsATitleCommentOrProse(t *testing.T) {
	check(t, oneArray(Unknown), []example{
		{"$5\n4\n9", "STOP", `1: invalid value "$5" for score 1`},
		{"R$5\n4\n9", "STOP", `1: invalid value "R$5" for score 1`},
		{"5%\n4\n9", "STOP", `1: invalid value "5%" for score 1`},
		{"Q1\n4\n9", "[4,9]", "skipped the title"},
	})
	check(t, arrays(Unknown), []example{
		{"warm up game 4 9\n1,5,2", "!1 [1,5,2]", `invalid value "warm" for score 1`},
		{"Input: nums = [1,5]\nOutput: false\nExample 2: Input: nums = [2,7]", "[1,5] [2,7]", ""},
		{"**Example 1.** Input: nums = [1,5]\n示例 2：输入：nums = [2,7]", "[1,5] [2,7]", ""},
		{"Input: [1,5]\nAbout the input: it is short", "[1,5]", "skipped other text"},
		{"id,scores\n7,1 5\n# scores\n8,9", "[1,5] [9]", ""},
	})
	check(t, circles, []example{
		{"n,k\n5,2\n# k,n\n3,41", "5/2 41/3", ""},
		{"n,k,note\n5,2,a\n# k n\n3 41", "5/2 41/3", ""},
		{"n,k,note\n5,2,a\n# n,k\n41,3,b", "5/2 41/3", ""},
	})
	const commented = "id,name\n# 1,Ann\n2,Bo\n# late, sadly\n3,Cy"
	check(t, names, []example{{commented, "STOP", "starts like a comment"}})
	check(t, namesOf(3), []example{{commented, "Ann Bo Cy", ""}})
	check(t, namesOf(2), []example{{commented, "Bo Cy", `skipped "Ann"`}})
}
