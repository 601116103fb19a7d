package question

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"

	"github.com/winners/winners/cmd/winners/internal/records"
)

func TestRandomLinedUpTablesReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	texts := []string{"", "", "", "x", "7", "12", "2 pm", "Round 1", "a b c", "1 2", "Zoë"}
	for range 3000 {
		names := append([]string{"n", "k"}, []string{"id", "note", "room no"}[:1+r.IntN(3)]...)
		r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		var file strings.Builder
		var want []string
		table := tabwriter.NewWriter(&file, 0, 0, 2+r.IntN(2), ' ', []uint{0, tabwriter.AlignRight}[r.IntN(2)])
		must(fmt.Fprintln(table, strings.Join(names, "\t")+"\t"))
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
				must(fmt.Fprint(table, cell, "\t"))
			}
			must(fmt.Fprintln(table))
		}
		must(0, table.Flush())
		if got := circles(strings.NewReader(file.String())); !slices.Equal(got.rows, want) {
			t.Fatalf("\n%sgot %v, want %v; %q", &file, got, want, got.messages)
		}
	}
}

func must(_ int, err error) {
	if err != nil {
		panic(err)
	}
}

func TestAHeaderOfOtherColumnsStopsTheRun(t *testing.T) {
	check(t, arrays(Unknown), []example{
		{"id s1 s2 s3\n1 1 5 2", "STOP", "--field"},
		{"Case of the week\n1 5 2", "[1,5,2]", "title"},
	})
	check(t, circles, []example{
		{"hash,length,scores\nab12,3,\"[1,5,2]\"", "STOP", "no column n"},
		{"Week 3,Monday,draft\n5,2", "5/2", "title"},
	})
}

func TestADoubtfulReadingIsNeverSilent(t *testing.T) {
	check(t, circles, []example{
		{"n\tk\tnote\n5\t2\t\"\n7\t3\t\"\n9\t2\tx", "5/2 9/2", "line 2 opens a quote"},
		{"n,note,k\n5,\",2\n7,\",3", "5/3", "line 2 opens a quote"},
		{"# of steps,people\n2,5", "2/5", "line 1 is taken for a comment"},
		{"id,n,k,x\n1,7,41,3,", "7/41", "row name"},
		{"n,k\n5,2,", "5/2", ""},
		{"# my circles\n5,2", "5/2", ""},
	})
	check(t, arrays(Unknown), []example{
		{"#id,s1,s2,s3\n1,1,5,2", "[1,1,5,2]", "line 1 is taken for a comment"},
		{"1. 1 5 2\n2. 4 9", "[1,1,5,2] [2,4,9]", `line 1 starts with "1."`},
		{"1. 5. 2.\n[1. 5.]", "[1,5,2] [1,5]", ""},
	})
	if got := circles(strings.NewReader("note,n,k\n\"a\nb\",5,2")); strings.Contains(fmt.Sprint(got.messages), "warning") {
		t.Errorf("a clean file gets %q", got.messages)
	}
}

func TestAnObjectHasALimitOnItsKeys(t *testing.T) {
	got := circles(strings.NewReader(`{"n":5,"k":2` + strings.Repeat(`,"":0`, 1<<20) + "}\n6 5"))
	if got.String() != "!1 6/5" || !strings.Contains(got.messages[0], "more keys") {
		t.Errorf("got %v, saying %.99q", got, got.messages)
	}
}

func TestAMessageNamesTheRealCause(t *testing.T) {
	check(t, arrays(Unknown), []example{
		{"[1,5,2],0", "!1", "more beside the array's brackets"},
		{"hash,scores,first_wins\nab12,,true", "!2", "over 10,000"},
	})
	check(t, oneArray(Unknown), []example{{"id,s1\n1,5", "STOP", "(or nums); rename one"}})
	span := records.Field{Name: "scores", Placed: true, First: records.Column{Names: []string{"s1"}}, Last: records.Column{Names: []string{"s4"}}}
	check(t, func(file io.Reader) reading { return readAll(file, Scores{Field: span}, listed) }, []example{{"s4,s1\n1,5", "STOP", `"s4" after "s1"`}})
}
