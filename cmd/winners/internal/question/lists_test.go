package question

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/records"
)

func TestNames(t *testing.T) {
	check(t, names, []example{
		{"Ann\nBo, Jr.\n\n#2\n# a remark\n\"Cy;D\"\nEd,", "Ann Bo, Jr. #2 Cy;D Ed", ""},
		{"```text\nAnn\n~~~Bo~~~\n```", "Ann ~~~Bo~~~", ""},
		{"Name\nAnn\nName\nBo", "Ann Bo", ""},
		{"Class 3a,\nid,Pupil\n1,Ann\n2,\"Fox, Di\"\n,", "Ann Fox, Di", "skipped the title"},
		{"| # | 姓名 |\n|--|--|\n| 1 | A\\*B |\n| 2 | 小明 |", "A*B 小明", ""},
		{"id  name\n1   Ann Lee\n2   Bo", "Ann Lee Bo", ""},
		{"Ann, \"Fox, Di\"，Cy", "Ann Fox, Di Cy", ""},
		{"[\n \"Ann\",\n \"Bo\"\n]", "Ann Bo", ""},
		{`{"name":"Ann"}` + "\n" + `{"name":"Bo"}`, "Ann Bo", ""},
		{"id,name,age\n1,\"Ann\nLee\",9", "Ann\nLee", ""},
		{"Player A\nPlayer B", "Player A Player B", ""},

		{"Nr;Kind\n1;Ann", "STOP", "for example --field name=1 or --field name=2"},
		{"Name,Email\nAnn,a@x\nName,Joined\nAnn,9:00", "STOP", "3: this row looks like the header of a second table"},
		{"Name,Email\nAnn,a@x\nName,Email\nBo,b@x", "Ann Bo", ""},
		{"Student,Role\nAnn,Student", "Ann", ""},
		{"Ann\nName\nBo", "STOP", "comes before the header"},
		{"Student list\nAnn", "STOP", "looks like a header"},
		{"name,points\nAnn,1\nSum,2\nTotal,3", "Ann Sum", `skipped line 4 ("Total")`},
		{"id,name\n1,Ann\nTotal,", "Ann", "skipped line 3"},
		{"Name,Mark\nAnn,5\nAverage,5\nMean: 5.5,", "Ann", `skipped line 3 ("Average")`},
		{"Mean Joe\nAverage Jo", "Mean Joe Average Jo", ""},
		{"Nombre\nAna\nBo", "Ana Bo", ""},
		{"id;Имя\n1;Анна", "Анна", ""},
		{"Nom;Prénom\nAsh;Ann", "Ann Ash", ""},
		{"Front row:\nAnn\n\nBack row:\nBo\nTotal: 2", "Ann Bo", "does not look like a player's name"},
		{"Student,Quiz\n,Manual Posting\n  Points Possible,10\n\"Ash, Ann\",9", "Ash, Ann", "Points Possible"},
		{"Student,Quiz\n,8\nAnn,9", "STOP", "2: name 1 is empty"},
		{"Class 7b\n\nAnn\nBo\nCy", "Ann Bo Cy", "skipped the title"},
		{"Email\n\na@x\nb@x\nc@x", "a@x b@x c@x", "skipped the title"},
		{"Chess club\n---\nAnn\n---\nBo", "Ann Bo", "skipped the title"},
		{"Chess club\n\nAnn\nBo", "STOP", "might not be a player"},
		{"Room 12\nAnn\nBo\nCy", "STOP", "might not be a player"},
		{"R2D2\nAnn\nBo", "R2D2 Ann Bo", ""},
		{"Ann\n\nBo\n\nCy", "Ann Bo Cy", ""},
		{"Players today:\n\"Ann\",Bo、Cy", "Ann Bo Cy", "does not look like a player's name"},
		{"# Team\nAnn, Bo and Cy", "STOP", `2: "Bo and Cy" could be one name or two`},
		{"# Team\nAnn, \"Bo and Cy\"", "Ann Bo and Cy", ""},
		{"Ann Bo Cy", "STOP", "separate the names with commas"},
		{"name\nAnn Lee", "Ann Lee", ""},
		{"Ann, Bo, Cy,\nDi, Ed", "STOP", `1: "Ann, Bo, Cy" contains several values`},
		{"Fox, Di, Jr.\nAsh, Ann", "Fox, Di, Jr. Ash, Ann", ""},
		{`["Jos\u00e9 2", "Bo \"B\"", "# x", "Total", "Cy:"]`, `José 2 Bo "B" # x Total Cy:`, ""},
		{`"Jos\u00e9"` + "\n" + `"a\b"`, `José a\b`, ""},
		{"['Ann', 'Fox, Di']", "Ann Fox, Di", ""},
		{"Chess club\n[\"Ann\", \"Bo\"]", "Ann Bo", "skipped the title"},
		{"[\n\"Ann\",\n// a remark\n/* late */ \"Bo\"\n]", "Ann Bo", ""},
		{`["Ann", /* late */ "Bo"]`, "STOP", "if this is a comment"},
		{`["Ann", null]`, "STOP", "name 2 is empty"},
		{`["Ann", ""]`, "STOP", "name 2 is empty"},
		{`[["Ann"], ["Bo"]]`, "STOP", "must be a string"},
		{`{"name": {"first": "Ann"}}`, "STOP", "must be a string"},
		{"Full name\nAnn", "Ann", ""},
		{"Students\nAnn\nBo", "Ann Bo", ""},
		{"Class 7b\n\n学生姓名\n====\nAnn", "Ann", "skipped the title"},
		{"Chess club\n\nname\nAnn", "Ann", "skipped the title"},
		{"Ann\nUsername\nBo", "Ann Username Bo", ""},
		{"Username", "Username", ""},
		{"## Class\nAnn\nBo", "Ann Bo", ""},
		{"Kaname\nBo", "Kaname Bo", ""},
		{"Last Name,First Name,Username\nAsh,Ann,a1\n,Bo,b2", "Ann Ash Bo", ""},
		{"Team name,Player\nA,Ann", "Ann", ""},
		{"Teacher name,Student name\nFlo,Ann", "STOP", `--field name="Teacher name" or --field name="Student name"`},
		{"Username,What is your name?\na1,Ann", "STOP", "could be used for name; rename one"},
		{"Time,What is your name?\n9:00,Ann", "Ann", ""},
		{"Player,Pupil\nAnn,a1", "Ann", ""},
		{"Students,25\n\nid,name\n1,Ann", "Ann", "skipped the title"},
		{"name,2026\nAnn,5\nname,2026\nBo,7", "Ann Bo", ""},
		{"1,Ann,Student\n2,Bo,Student", "STOP", "contains several values"},
		{"2\nAnn\nBo", "STOP", "the number of lines after it"},
		{"id,name\n1,Ann\n2,", "STOP", "3: name 2 is empty"},
		{"name", "STOP", "no names were found"},
		{"name\n\"Ann\nLee\"\nBo", "STOP", "2: missing closing quote on this line"},
		{"Ann\n\"Bo\nLee\"", "STOP", "2: missing closing quote on this line"},
	})
}

func TestPrintedOutputIsNotAListOfNames(t *testing.T) {
	check(t, names, []example{
		{"[Ann Ash, Bo Birch]", "STOP", "printed output"},
		{"('Ann Ash', 'Bo Birch')", "STOP", "printed output"},
		{"[1] \"Ann\" \"Bo\"", "STOP", "printed output"},
		{"0     Ann Ash\n1    Bo Birch", "STOP", "printed output"},
		{"       name\n0   Ann Ash\n1  Bo Birch", "STOP", "printed output"},
		{"name = Ann\nname = Bo", "STOP", "printed output"},
		{"│ Ann │\n│ Bo  │", "STOP", "printed output"},
		{"┌──────┐\n│ name │\n│ text │\n├──────┤\n│ Ann  │\n└──────┘", "STOP", "3: this row is between the header and"},
		{"│ name │\n│ ---  │\n│ str  │\n╞══════╡\n│ Ann  │", "STOP", "column types"},

		{"\"(Ann)\"\n=Bo", "(Ann) =Bo", ""},
		{"┌──────┐\n│ name │\n├──────┤\n│ Ann  │\n├──────┤\n│ Bo   │\n└──────┘", "Ann Bo", ""},
		{"name\nAnn\nBo\nCy\n---\nDi", "Ann Bo Cy Di", ""},
	})
}

func TestSteps(t *testing.T) {
	check(t, steps, []example{
		{"3, 2\n1 -3,\n-1", "[3,2,1,-3,-1]", ""},
		{"Step\n2\n3\n5", "[2,3,5]", ""},
		{"who;card\nAnn;\"1,000\"\nBo;-2", "STOP", "1000 or 1"},
		{"who,card\nAnn,\"1,000\"\nBo,-2", "[1000,-2]", ""},
		{"2\n3\n5", "STOP", "remove it if it is a count, or add the header \"step\" above it"},
		{"1,2,\n,3", "STOP", "2: item 3 is empty"},
		{"", "STOP", "the list is empty"},
	})
}

func TestFirstLineInAnotherEncodingMayBeAHeader(t *testing.T) {
	for file, want := range map[string]string{"\xd0\xd5\xc3\xfb\n\xd5\xc5\xc8\xfd": "STOP", "Zo\xeb\nBo": "Zo\xeb Bo"} {
		if got := names(strings.NewReader(file)); got.String() != want || want == "STOP" && !strings.Contains(got.messages[0], "save the file as UTF-8") {
			t.Errorf("%q gives %q, saying %q; want %q", file, got, got.messages, want)
		}
	}
}

func TestNamesInAnArgument(t *testing.T) {
	for line, want := range map[string]string{
		"张三、李四，王五": "张三|李四|王五", `Ann, "Fox, Di" ,"Q"`: `Ann|Fox, Di|"Q"`, `"Fox, Di"`: "Fox, Di", "Ann Lee,Bo": "Ann Lee|Bo",
		`Ann, "Bo and Cy"`: "Ann|Bo and Cy", "Ann and Di, Bo and Cy": "Ann and Di|Bo and Cy", "Ann, Bo Brand Jr": "Ann|Bo Brand Jr",
		"Ann, Bo and Cy": "", "Ann, Bo, and Cy": "",
		"Ann Bo": "", "Ann,,Bo": "", "Ann,": "",
	} {
		got, err := SplitNames(line)
		if strings.Join(got, "|") != want || (err != nil) != (want == "") {
			t.Errorf("SplitNames(%q) = %q, %v; want %s", line, got, err, want)
		}
	}
}

func TestTheLimitOnNamesAppliesToOneLine(t *testing.T) {
	if testing.Short() {
		t.Skip("it splits ten million names")
	}
	if _, err := SplitNames(strings.Repeat("a,", maxNames) + "a"); !errors.Is(err, errTooManyNames) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkOneNameOnManyRows(b *testing.B) {
	var file strings.Builder
	file.WriteString("name,email\n")
	for i := range 100_000 {
		fmt.Fprintf(&file, "Guest User,u%d@example.org\n", i)
	}
	for b.Loop() {
		if got := names(strings.NewReader(file.String())); len(got.rows) != 100_000 {
			b.Fatal(got.messages)
		}
	}
}

func BenchmarkNames(b *testing.B) {
	for form, row := range map[string]string{"lines": "name\nAnn Ash\n", "table": "id,name\n7,Ann\n"} {
		header, row, _ := strings.Cut(row, "\n")
		file := header + "\n" + strings.Repeat(row, 1_000_000)
		b.Run(form, func(b *testing.B) {
			for b.Loop() {
				if _, err := (File{"file", strings.NewReader(file), func(string) {}}).Names(records.Column{}, NameCount{0, "N"}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
