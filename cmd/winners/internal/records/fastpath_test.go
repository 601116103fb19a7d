package records

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// Whatever the fast path takes, the usual path reads in the same way, and does not skip.
func TestFastPathAgreesWithGeneralPath(t *testing.T) {
	x, y := Field{Name: "x", First: Column{Names: []string{"x"}}}, Field{Name: "y", First: Column{Names: []string{"y"}}}
	second := Field{Name: "x", First: Column{Position: 2}, Explicit: true}
	absent := Field{Name: "x", First: Column{Names: []string{"absent"}}, Explicit: true}
	random := rand.New(rand.NewPCG(1, 1))
	cells := []string{"5", "5", "5", "41", "41", "", "a", "#", "# 1", `"`, `"7"`, "[1", "2]", " 7", "7 ", "-", "2.5"}
	for _, c := range []struct {
		fields         []Field
		lists          bool
		top, separator string
		isPlain        bool
	}{
		{[]Field{x, y}, false, "5 2", " ", true},
		{[]Field{x, y}, false, "x,y\n5,2", ",", true},
		{[]Field{x, y}, false, "id;x;y;note\na;5;2;b", ";", true},
		{[]Field{x, y}, false, "id x y\na 5 2", " ", true},
		{[]Field{second}, false, "a,5", ",", true},
		{[]Field{x}, true, "1 5", " ", true},
		{[]Field{x}, true, "id,x\na,5", ",", false},
		{[]Field{x, y}, false, "id  x  y\na   5  2", " ", false},
		{[]Field{x, y}, false, "| id | x | y |\n| a | 5 | 2 |", "|", false},
		{[]Field{x, y}, false, "x，y\n5，2", "，", false},
		{[]Field{absent}, false, "", ",", false},
	} {
		syntax := Syntax{OneCell: c.lists, Lists: c.lists, HasNumber: number.HasNumericPrefix}
		syntax.Check = func(field, cell string, how number.Notation) error {
			_, err := how.ParseInt(field, strings.TrimPrefix(cell, "1 "))
			return err
		}
		r, err := Open("file", strings.NewReader(c.top), Options{Fields: c.fields, Syntax: syntax})
		if err != nil {
			t.Fatal(err)
		}
		taken := 0
		for range 5000 {
			row := make([]string, 1+random.IntN(5))
			for i := range row {
				row[i] = cells[random.IntN(len(cells))]
			}
			text := strings.Join(row, c.separator)
			plain, ok := r.splitFast(r.format, nil, text)
			if !ok {
				continue
			}
			taken++
			usual, _ := r.rowAt(&queue{ahead: []line{{text: text}}, err: io.EOF}, 0, r.format, nil)
			if !slices.Equal(plain[:trimmedLen(plain)], usual.Cells[:trimmedLen(usual.Cells)]) || !r.isData(r.format, &usual, text) || usual.Err != nil {
				t.Fatalf("under %q, %q is split as %q, but otherwise as %q, %v", c.top, text, plain, usual.Cells, usual.Err)
			}
		}
		if (taken > 0) != c.isPlain {
			t.Errorf("under %q, %d rows took the fast path", c.top, taken)
		}
	}
}
