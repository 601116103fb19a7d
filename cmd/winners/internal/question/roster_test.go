package question

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/records"
)

const (
	class    = "Ann Ash\nBo Birch\nCy Cedar"
	ourClass = "Ann Ash Bo Birch Cy Cedar"
)

// settles checks that a file is refused for a cause, and that each N which the message offers works.
func settles(t *testing.T, file, cause string, all int64, withThem string) {
	t.Helper()
	lines := "this line"
	if all > 4 {
		lines = "these lines"
	}
	offer := fmt.Sprintf("3 to skip %s, or %d to keep every line", lines, all)
	check(t, names, []example{{file, "STOP", cause}, {file, "STOP", offer}})
	check(t, namesOf(9), []example{{file, "STOP", offer}})
	check(t, namesOf(3), []example{{file, ourClass, "because N is 3"}})
	check(t, namesOf(all), []example{{file, withThem, ""}})
}

func TestCountResolvesAmbiguousFirstLine(t *testing.T) {
	for first, cause := range map[string]string{
		"Room 12": "only line with a digit", "Élève": "a single word", "- Chess club": "list marker", "3": "the number of", "Student list": "like a header",
		"Team members": "like a header",
	} {
		settles(t, first+"\n"+class, cause, 4, first+" "+ourClass)
	}
	settles(t, "Chess club\n\n"+class, `1: "Chess club" might not be a player, because it is followed by the only blank`, 4, "Chess club "+ourClass)
	check(t, names, []example{
		{"Cher\nAnn Ash\nBo Birch", "Cher Ann Ash Bo Birch", ""},
		{"Mary Ann\nBo\nCy\nDi", "Mary Ann Bo Cy Di", ""},
		{"Class 7b\n\nÉlève\n" + class, "STOP", `3: "Élève" might not be a player`},
	})
}

func TestCountCanMakeGuessedHeaderAPlayer(t *testing.T) {
	check(t, namesOf(2), []example{{"Kids\nAdults\nTeens", "Adults Teens", ""}})
	check(t, namesOf(3), []example{{"Kids\nAdults\nTeens", "Kids Adults Teens", ""}, {"name\nAnn\nBo", "Ann Bo", ""}})
}

func TestCountResolvesAmbiguousTableRow(t *testing.T) {
	const rows = "Ann Ash,a@x,7\nBo Birch,b@x,9\nCy Cedar,c@x,8\n"
	settles(t, "Name,Email,Mark\n"+rows+"Class mean,,8", `5: "Class mean" might not be a player, because its cell in column "Email" is empty`,
		4, ourClass+" Class mean")
	settles(t, "Name,Email,Mark\nDue,,4 May\nOut of,,10\n"+rows, `also ambiguous: "Out of" on line 3`, 5, "Due Out of "+ourClass)
	settles(t, "Name,Email,Mark\n"+rows+"ann ash,A@x,7", "an earlier row has the same name", 4, ourClass+" ann ash")
	settles(t, "No,Name\n8,Ann Ash\n9,Bo Birch\n10,Cy Cedar\n,Trial", `in column "No"`, 4, ourClass+" Trial")

	settles(t, "Name,Email,Mark\n\n"+rows+"\n\nClass mean,,8", `8: "Class mean"`, 4, ourClass+" Class mean")

	nameless := "Name,Email,Mark\n" + rows + ",,8"
	check(t, namesOf(3), []example{{nameless, ourClass, "the row with no name on line 5"}})
	for _, n := range []int64{0, 4} {
		got := namesOf(n)(strings.NewReader(nameless))
		if got.String() != "STOP" || !strings.HasSuffix(got.messages[0], "3 to skip this line") {
			t.Errorf("with N = %d: got %v, saying %q", n, got, got.messages)
		}
	}
}

func TestOrdinaryTableIsNotAmbiguous(t *testing.T) {
	check(t, names, []example{
		{"Name,Mark\nAnn,7.5\nBo,9\nCy,8%\nDi,", "Ann Bo Cy Di", ""},
		{"Name,Group\nAnn,A\nBo,B\nCy,A\nDi,", "Ann Bo Cy Di", ""},
		{"Name,Note\nAnn,late\nBo,ill\nCy,\nDi,", "Ann Bo Cy Di", ""},
		{"Name,Email\nAnn,a@x\nBo,\nAnn,c@x", "Ann Bo Ann", ""},
		{"Name,Email\nAnn Ash,a@x\nAnn Ash,b@x", "Ann Ash Ann Ash", ""},
		{"Name,Email\nAnn Ash,\nAnn Ash,a@x\nAnn Ash,b@x", "STOP", "or 3 to keep every line"},
		{"Name,Email\nAnn,a@x\n,b@x\nCy,c@x", "STOP", "3: name 2 is empty"},
	})
}

func TestLastRowOfLongTableCanBeAmbiguous(t *testing.T) {
	var file strings.Builder
	file.WriteString("id,name\n")
	for i := range comparedCells {
		fmt.Fprintf(&file, "%d,Ann\n", i)
	}
	got := names(strings.NewReader(file.String() + ",Overall"))
	if want := fmt.Sprintf(`%d: "Overall" might not be a player`, comparedCells+2); !strings.HasPrefix(got.messages[0], want) {
		t.Errorf("got %q", got.messages)
	}
}

func TestListMarkersAreRemovedFromNames(t *testing.T) {
	check(t, names, []example{
		{"1. Ann\n2) Bo\n3.Cy", "Ann Bo Cy", ""},
		{"Students\n- Ann\n• Bo", "Ann Bo", ""},
		{"- Ann\nBo", "- Ann Bo", ""},
		{"1.5\n2.5", "1.5 2.5", ""},
		{"\"- Ann\"\n\"- Bo\"", "- Ann - Bo", ""},
	})
	check(t, namesOf(3), []example{{"Team\n* Ann\n* Bo\n* Cy", "Ann Bo Cy", `skipped "Team" on line 1`}})
}

func TestNamesByPosition(t *testing.T) {
	second := func(n int64) reader {
		return func(file io.Reader) (r reading) {
			var err error
			r.rows, err = File{"file", file, r.note}.Names(records.Column{Position: 2}, NameCount{n, "N"})
			return r.end(err)
		}
	}
	const rows = "001,Ann Ash,12\n002,Bo Birch,13\n003,Cy Cedar,12"
	for _, separator := range []string{",", ";", "\t", "   "} {
		rows, header := strings.ReplaceAll(rows, ",", separator), strings.ReplaceAll("Nr,Wer,Alter\n", ",", separator)
		check(t, second(3), []example{{rows, ourClass, ""}, {header + rows, ourClass, `skipped "Wer" on line 1`}})
		check(t, second(0), []example{{rows, "STOP", "may be a header"}, {header + rows, "STOP", "may be a header"}})
	}
	check(t, second(3), []example{
		{rows + "\n,Average,12", ourClass, "skipped line 4"},
		{"Ann Ash\nBo Birch\nCy Cedar", "STOP", "too few values"},
		{`[1,"Ann"]` + "\n" + `[2,"Bo"]`, "STOP", "printed output"},
	})
}
