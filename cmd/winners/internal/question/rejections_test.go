package question

import (
	"fmt"
	"strings"
	"testing"
)

func TestAmbiguousCirclesAreRejected(t *testing.T) {
	check(t, circles, []example{
		{"step size,group size\n3,41", "STOP", `1: the header has no column "n"; use --field`},
		{"# of steps,people\n2,5", "STOP", `no column "k"`},
		{"{'n': 5, 'k': 2}\n{'n': 41, 'k': 3}", "STOP", "write it as JSON with double quotes"},
		{"gap size\n3 41", "STOP", "start it with #"},
		{"step size  group size\n3          41", "STOP", `no column "n"`},
		{"hash,length,scores\nab12,3,\"[1,5,2]\"", "STOP", `no column "n"`},
		{"Values of k and n\n5,2", "STOP", "column order other than n and k"},
		{"41/3\n5 2", "!1 5/2", "too few values"},
		{"m = 3, n = 5\n5 2", "!1 5/2", "expected name = value"},
		{"x,5\n5,2", "STOP", "if it is a row"},
		{"oops", "!1", "too few values"},
		{"1. 41\n5 2", "!1 5/2", "numbered list"},
		{"Ann,41,3\nname,n,k\nCy,6,5", "STOP", `1: "Ann,41,3" looks like a row, but comes before the header`},
		{"Warm up: 5, 2\nn,k\n41,3", "STOP", "looks like a row, but comes before the header"},
		{"Class: 7,,\nn,k\n41,3", "41/3", "skipped the title"},
		{"41,3\nk,n\n2,5", "41/3 STOP", "2: this header comes after some rows"},
		{"n,k\n\"\"\n5,2", "!2 5/2", "n is empty"},
		{"n\tk\tnote\n5\t2\t\"\n7\t3\t\"\n9\t2\tx", "!2 !3 9/2", "ditto mark"},
		{"id,n,k,x\n1,7,41,3,", "!2", "row name"},
		{"5 2\nOutput:\n3 1", "5/2 STOP", "2: cannot tell whether the lines after \"Output:\" are answers or questions"},
		{strings.Repeat("7 x\n", 100) + "5 2", "STOP", `1: invalid value "x" for k: must be a whole number (no valid row was found in the first 100 lines)`},
	})
}

func TestAnObjectHasALimitOnItsKeys(t *testing.T) {
	got := circles(strings.NewReader(`{"n":5,"k":2` + strings.Repeat(`,"":0`, 1<<20) + "}\n6 5"))
	if got.String() != "!1 6/5" || !strings.Contains(got.messages[0], "too many keys") {
		t.Errorf("got %v, saying %.99q", got, got.messages)
	}
}

func TestColumnThatMayChangeTheGameIsRejected(t *testing.T) {
	firstOut := IntegerField{Optional: true}
	firstOut.Name = "first_out"
	check(t, integers(named("n"), named("k"), firstOut), []example{
		{"n,k,First out\n8,5,3", "STOP", `use --field first_out="First out" to apply it, or --start 1 to ignore it`},
		{"n,k,first_out\n5,2,\n8,5,3", "5/2/0 STOP", "3: cannot tell whether the column"},
		{`{"n":8,"k":5,"first_out":3}`, "STOP", "is part of the game"},
		{"n,k,first_out\n5,2,Ann\n8,5,3", "5/2/0 8/5/0", ""},
	})
}

func TestAmbiguousArraysAreRejected(t *testing.T) {
	check(t, arrays(Unknown), []example{
		{"#id,s1,s2\n1,1,5", "STOP", "--field scores=s1..s2"},
		{"game s1 s2 s3\n1 1 5 2", "STOP", "start it with #"},
		{"Game Coin A Coin B\n101 1 5", "STOP", "--field"},
		{"Ann,1,5,2\nBo,4,9,1", "STOP", "if it is a row, keep only its values"},
		{"Game  Round 1  Round 2\n1 1 5", "STOP", "--field"},
		{"# id a b c d\n1 1 5", "STOP", "--field"},
		{"# id a b\n[1,5]", "[1,5]", ""},
		{"# s1 s2\n# Tests week 3 part 2\n1 5", "[1,5]", ""},
		{"// [1,2,3]\n[1,5,2]", "[1,5,2]", ""},
		{"Predict the Winner\n1,5,2", "[1,5,2]", "skipped the title"},
		{"Warm up game: 4 9\n1,5,2", "!1 [1,5,2]", `invalid value "Warm" for score 1`},
		{"[x,\nscores\n1 5", "[1,5]", `skipped the title "[x,"`},
		{"Case of the week\n1 5 2", "STOP", "start it with #"},
		{"Test scores\n4 9", "STOP", "could be either a title or a header"},
		{"id scores\n7 [1 5]\n8 9", "[1,5] !3", "put any list in brackets"},
		{"3 1 5 2\n4 1 5 233 7", "STOP", "1: the first number on each line equals the count of the numbers after it; use --layout length"},
		{"2 1 5\nx\n2 4 9\n0", "STOP", "--layout plain"},
		{"1 1\n1 2", "[1,1] [1,2]", ""},
		{"2 1 5\n1 7\n9 9", "[2,1,5] [1,7] [9,9]", ""},
		{"1,5 2,5 3,5\n[1 5; 4 9]\n[1,0;2,0]\n1 5", "!1 !2 !3 [1,5]", `invalid value "5 2" for score 2: the line mixes different separators`},
		{"1 000 000", "!1", `invalid value "000" for score 2: it looks like part of a number with thousands separators`},
		{"1. 4 9\n1. 5. 2.", "!1 [1,5,2]", "numbered list"},
		{"1 5\n\"\"", "[1,5] !2", "the row is empty"},
		{"1 5\nexpected = [1,5]\n[1,5,2],0\nall of my piles: [1,5]\n7,Ann: [1,5]", "[1,5] !2 !3 !4 !5", "unexpected text outside the brackets"},
		{"name,scores,,,total\nAnn,1,5,2,8\nBo,7,,,7\nCy,1 5,6,,", "!2 [7] [1,5]", "--field scores=scores..4 "},
		{"name;scores;;\nAnn;1;5;2", "!2", "use --field scores=scores.."},
		{"id,scores,\n7,1,5", "!2", "quote any cell"},
		{"hash,scores,first_wins\nab12,,true", "!2", "more than 10,000"},
	})
	check(t, oneArray(Unknown), []example{
		{"name,scores\nA,1\n#2 seed,5\nTotal,6", "STOP", "4: this row is labeled as a total"},
		{"scores, name\n1, A\n5, B\n6, Total", "STOP", "4: this row is labeled as a total"},
		{"| name | scores |\n|---|---|\n| A | 1 |\n| **Total** | 1 |", "STOP", "4: this row is labeled as a total"},
		{"name,scores\nA,1\n# B,5", "STOP", "3: this line could be either a comment or a row"},
		{"name,scores\nA,1\n// B,5", "STOP", "3: this line could be either a comment or a row"},
		{"name,scores\nA,1\nB,5\nC,2\nAll,8", "STOP", "5: this number is the sum of the scores above it"},
		{"name,scores\nA,4\nB,8\nAverage,6", "STOP", "4: this row is labeled as a total or an average"},
		{"name,scores\nA,4\nB,8\nMean:,6", "STOP", "4: this row is labeled"},
		{"Scores\n\n4\n9\n5\n\n18", "STOP", "7: this number is the sum"},
		{"4\n\n9\n\n5\n\n18", "[4,9,5,18]", ""},
		{"4\n\n9\n5\n18", "[4,9,5,18]", ""},
		{"name,scores\nA,1\nB,5\nC,6", "[1,5,6]", ""},
		{"name,scores\nA,1\nB,-3\nC,2\nD,0", "[1,-3,2,0]", ""},
		{"scores\n1\n5\n2\n8", "[1,5,2,8]", ""},
		{"id,s1\n1,5", "STOP", `no column "scores"; give that name to the column`},
	})
}

func TestRejectionBoundaries(t *testing.T) {
	pairs := func(count int) string { return strings.Repeat("[1,7] ", count) }
	check(t, arrays(Unknown), []example{
		{strings.Repeat("1 7\n", 19) + "2 1 5\n9 9", "STOP", "the first number on each line equals the count"},
		{strings.Repeat("1 7\n", 18) + "2 1 5\n9 9", pairs(18) + "[2,1,5] [9,9]", ""},
		{strings.Repeat("1 7\n", 20) + "2 1 5", pairs(20) + "[2,1,5]", ""},
	})
	check(t, arrays(CountLength), []example{
		{"1\n1 7\n0", "[7]", ""},
		{"2\n1 7\n0", "[7] !3", "the array is empty"},
		{"2\n1 7\n0\n0", "[7] !3", "the array is empty"},
	})
	check(t, circles, []example{
		{"note,n,k\n\"Prizes:\nup to 1,000,000\nor 2,000,000\nin all\",5,2", "5/2", ""},
		{"note,n,k\n\"Prizes:\nup to 1,010,010\nor 2,010,010\nin all\",5,2", "!2 10/10 10/10 5/2", "ditto mark"},
	})
}

func TestNumbersThatMayNotBeScores(t *testing.T) {
	ids := func(rows int) (file, want string) {
		for id := range rows {
			file += fmt.Sprintf("%d 8 5\n", id+1)
			want += fmt.Sprintf("[%d,8,5] ", id+1)
		}
		return file, want
	}
	three, threeArrays := ids(3)
	nineteen, nineteenArrays := ids(19)
	twenty, _ := ids(20)
	check(t, arrays(Unknown), []example{
		{three + "4 8 5", "STOP", "1: the lines start with consecutive numbers"},
		{"0,8\n1,5\n2,x\n3,7\n4,4", "STOP", "--field scores=2.."},
		{twenty + "9 9", "STOP", "consecutive numbers"},
		{"2 1 5\n2 4 9\n2 7 7", "STOP", "--layout length"},
		{"0,1,2\n8,5,3", "STOP", "pandas"},
		{"    0   1   2\n0  12  40   7\n1   9  31  18", "STOP", "pandas"},

		{three, strings.TrimSpace(threeArrays), ""},
		{nineteen + "9 9", nineteenArrays + "[9,9]", ""},
		{"2 8\n3 8\n4 8\n5 8", "[2,8] [3,8] [4,8] [5,8]", ""},
		{three + "[4,8,5]", threeArrays + "[4,8,5]", ""},
		{"2 1 5\n2 4 9", "[2,1,5] [2,4,9]", ""},
		{"1 5\n1 7\n1 2", "[1,5] [1,7] [1,2]", ""},
		{"0,1,2\n8,5", "[0,1,2] [8,5]", ""},
		{"0,1\n8,5", "[0,1] [8,5]", ""},
	})
	check(t, arrays(Plain), []example{{three + "4 8 5", threeArrays + "[4,8,5]", ""}, {"0,1,2\n8,5,3", "[0,1,2] [8,5,3]", ""}})
}

func TestALengthAtTheStartOfTheOnlyLine(t *testing.T) {
	ten, nine := "10"+strings.Repeat(" 7", 10), "9"+strings.Repeat(" 7", 9)
	bracketed := func(line string) string { return "[" + strings.ReplaceAll(line, " ", ",") + "]" }
	for _, read := range []func(Layout) reader{arrays, oneArray} {
		check(t, read(Unknown), []example{
			{ten, "STOP", "--layout length"},
			{"# coins\n" + ten, "STOP", "--layout length"},
			{nine, bracketed(nine), ""},
			{ten + " 7", bracketed(ten + " 7"), ""},
			{bracketed(ten), bracketed(ten), ""},
		})
		check(t, read(Plain), []example{{ten, bracketed(ten), ""}})
	}
	if got, err := Arguments(strings.Fields(ten), Unknown); len(got) != 11 || err != nil {
		t.Errorf("as arguments: got %v, %v", got, err)
	}
}
