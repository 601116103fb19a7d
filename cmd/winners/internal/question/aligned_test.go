package question

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
)

func TestRandomAlignedTablesReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	texts := []string{"", "", "", "x", "7", "12", "2 pm", "Round 1", "a b c", "1 2", "Zoë"}
	for range 3000 {
		names := append([]string{"n", "k"}, []string{"id", "note", "room no"}[:1+r.IntN(3)]...)
		r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		var file strings.Builder
		var want []string
		table := tabwriter.NewWriter(&file, 0, 0, 2+r.IntN(2), ' ', []uint{0, tabwriter.AlignRight}[r.IntN(2)])
		write := func(text string) {
			if _, err := io.WriteString(table, text); err != nil {
				t.Fatal(err)
			}
		}
		write(strings.Join(names, "\t") + "\t\n")
		for line := range 1 + r.IntN(5) {
			cells := map[string]string{"n": fmt.Sprint(1 + r.IntN(150)), "k": fmt.Sprint(1 + r.IntN(12))}
			want = append(want, cells["n"]+"/"+cells["k"])
			if r.IntN(8) == 0 {
				cells["n"], want[line] = "", fmt.Sprint("!", line+2)
			}
			for _, name := range names {
				cell, isField := cells[name]
				if !isField {
					cell = texts[r.IntN(len(texts))]
				}
				write(cell + "\t")
			}
			write("\n")
		}
		if err := table.Flush(); err != nil {
			t.Fatal(err)
		}
		if got := circles(strings.NewReader(file.String())); !slices.Equal(got.rows, want) {
			t.Fatalf("\n%sgot %v, want %v; %q", &file, got, want, got.messages)
		}
	}
}
