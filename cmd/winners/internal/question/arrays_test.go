package question

import (
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

func TestOneArrayPerLine(t *testing.T) {
	check(t, arrays(Unknown), []example{
		{"1 5\n1,5\n[1,5]\n{1, 5};\n(1, 5)\nnums = [1,5]\nScores = {1,5,};\n１，５\n\"1 5\"\n[\"1\", \"5\"]", strings.TrimSpace(strings.Repeat("[1,5] ", 10)), ""},
		{"1,5,2,,\n-4,,,,\n1e3,2^4,−1,+05", "[1,5,2] [-4] [1000,16,-1,5]", ""},
		{"1,0;5,0;;\n1.000.000;1\u00a0000\n7,0", "[1,5] [1000000,1000] [7]", ""},
		{"1\t5\t\n1,000\t2\n1,\t5", "[1,5] [1000,2] [1,5]", ""},
		{"\"1,234\",\"5\"\n100,200,300\n1, 000", "[1234,5] [100,200,300] [1,0]", ""},
		{"[\n  1, // one\n  5\n]\n[100,200,\n 300,400]\n[1. 5.\n 2.]", "[1,5] [100,200,300,400] [1,5,2]", ""},
		{"nums = {1,5};\n1,5", "[1,5] [1,5]", ""},
		{"piles = [5,3]\nint[] a = {1,\n 5};\nAnn: \\[1,5\\]\n1. [7]\n- [8]\n2) Bo: [9]", "[5,3] [1,5] [1,5] [7] [8] [9]", ""},
		{"My games\nAnn: [1,5]\nOutput: [1]\n# a = [2]\nBo: [4,9]", "[1,5] [4,9]", "skipped the title"},
		{"A game\ndp = [0,0]\nInput: piles = [5,3]\nTake: [5]", "[5,3]", "only its sample inputs are read"},
		{"[[1 5\n  2]\n [4. 9. 1.]]", "[1,5,2] [4,9,1]", ""},
		{"[5]\n7\n(5,)", "[5] [7] [5]", ""},
		{"Input: nums = [1,5]\nOutput: true", "[1,5]", ""},

		{"[]\n1,,2\n,1\n1\t\t2\n[1,,2]\n1 5", "!1 !2 !3 !4 !5 [1,5]", "score 2 is empty"},
		{"1,000,2\n1,234 5,678\n5 1,234\n[1,234, 5,678]\n5 1\u00a0234", "!1 !2 !3 !4 !5", "part of a number with thousands separators"},
		{"1;5\n2,5\n1 000;5\n1,500;2", "[1,5] !2 !3 !4", "mixes different separators"},
		{"[1,5\n2 3\n[1,5)\n7 [1,5]\n[1] [2]\n[1,[2]]", "!1 [2,3] !3 !4 !5 !6", "missing closing ]"},
		{"1 5\n(4)\n\"1,234\"", "[1,5] !2 !3", "one score or several"},
		{"2^63-1 1\n1 2.5", "!1 !2", "exceeds 2^63-1"},
		{"3\n1 5 2", "STOP", "--layout"},
		{"Sample\n3,,\n1,5,2", "STOP", "--layout"},
	})
}

func TestArraysInAColumn(t *testing.T) {
	check(t, arrays(Unknown), []example{
		{"scores,,\n1,5,2\n7\n\"10,20\"\nscores,,\n1 5", "[1,5,2] [7] [10,20] [1,5]", ""},
		{"id,Nums\n7,\"[1,5]\"\n8,1 5\n9,[1,5]\n10,\"1,5\"", "[1,5] [1,5] [1,5] [1,5]", ""},
		{" scores\n-------\n {1,5}\n(1 row)", "[1,5]", ""},
		{"scores\tmargin\n[1,5]\t4", "[1,5]", ""},
		{"| scores |\n|-|\n| [1,5] |", "[1,5]", ""},
		{"name,scores,2026\nAnn,\"[1,5]\",3", "[1,5]", ""},
		{"game scores\n7 [1, 5]", "[1,5]", ""},
		{`{"id":4,"scores":[1,"5"]}` + "\n" + `{"nums":"1 5"}`, "[1,5] [1,5]", ""},
		{"[[1,5],\n {\"scores\": [\n2,\n3]}]", "[1,5] [2,3]", ""},

		{"scores,1,5\n7,8,9", "STOP", "could be either a title or a header"},
		{"id,scores\n7,1,5\n8,", "!2 !3", "too many cells"},
		{`[[1,5],7,{"scores":null},{"id":1}]`, "[1,5] !1 !1 !1", `no key "scores"`},
		{"id,s1,s2\n7,1,5", "STOP", `no column "scores"`},
		{"Title\nid;a\n7;1", "STOP", `no column "scores"`},
		{"id,1,2\n7,1,5", "STOP", `no column "scores"`},
		{"#,a,b\n7,1,5", "STOP", `no column "scores"`},
		{",0,1\n0,1,5", "STOP", `no column "scores"`},
	})
}

func TestJudgesArrays(t *testing.T) {
	check(t, arrays(Plain), []example{{"3\n1 5 2", "[3] [1,5,2]", ""}})
	check(t, arrays(Length), []example{
		{"3 1 5 2\n4\n1 0\n0 7 1\n9\n0", "[1,5,2] [1,0,0,7] [9]", ""},
		{"2\n1 x\n1 7", "STOP", `"x"`},
		{"1 7\n3\n1 5", "[7] !2", "has only 2 of its 3 numbers"},
		{"1 7\nx\n1 5", "[7] STOP", "cannot split the rest of the input"},
		{"1 7\n0\n1 5", "[7] STOP", "after the length of 0"},
		{"-1 7", "STOP", "check --layout"},
		{"1e9 7", "STOP", "from 0 to 10^8"},
	})
	check(t, arrays(CountLength), []example{
		{"2\n2\n1 5\n1 7", "[1,5] [7]", ""},
		{"2\n0\n1 7", "!2 [7]", "empty"},
		{"3\n1 7", "[7] !1", "of 3, but the number of questions is 1"},
		{"1\n1 7\n1 8", "[7] [8] !1", "of 1, but the number of questions is 2"},
	})
}

func TestOneArrayInAFile(t *testing.T) {
	check(t, oneArray(Unknown), []example{
		{"1 5 2", "[1,5,2]", ""},
		{"0", "[0]", ""},
		{"1\n5\n\n2,\n\"1,234\"", "[1,5,2,1234]", ""},
		{"scores\n2\n5\nscores\n2", "[2,5,2]", ""},
		{"nums = [\n\t2, 5,\n\t# more\n\t2\n];", "[2,5,2]", ""},
		{"[[1,5]]", "[1,5]", ""},
		{"{\n \"scores\": [1,\n5]\n}", "[1,5]", ""},
		{"points\n2\n5\n2", "[2,5,2]", "skipped the title"},
		{"Week 3 results\n7\n8", "[7,8]", "skipped the title"},
		{"name scores\nAnn 7\nBo 8", "[7,8]", ""},
		{" score\n------\n     8\n    15\n(2 rows)", "[8,15]", ""},
		{"8\n15\n(2 rows)", "[8,15]", ""},
		{"name,score\nAnn,7\nBo,8", "[7,8]", ""},
		{"score,nums\n1,7\n2,8", "[7,8]", ""},
		{"id;scores\n1;5,0", "[5,0]", ""},
		{"id,scores\n1,7\n2,8", "[7,8]", ""},

		{"2\n5 2", "STOP", "--layout length"},
		{"2\n5\n2", "STOP", "--layout length"},
		{"1 5\n2 3", "STOP", "batch"},
		{"[1]\n[2]", "STOP", "batch"},
		{"[[1],[2]]", "STOP", "batch"},
		{"\"100,200\"", "STOP", "one score or several"},
		{"1\nx\n2", "STOP", `2: invalid value "x" for score 2`},
		{"1\n\"\"\n2", "STOP", "2: score 2 is empty"},
		{"id,scores\n1,\n2,8", "STOP", "2: score 1 is empty"},
		{"[1,\n,2]", "STOP", "empty"},
		{"[1,5", "STOP", "closing ]"},
		{"[]", "STOP", "empty"},
	})
	check(t, oneArray(Plain), []example{{"2\n5 2\n[1]", "[2,5,2,1]", ""}, {"id,scores\nA,1\nB,5\nC,2\nD,8", "[1,5,2,8]", ""}})
	check(t, oneArray(Length), []example{
		{"2\n5 0", "[5,0]", ""},
		{"2\n5\n2\n0", "[5,2]", ""},
		{"3\n5 2", "STOP", "has only 2 of its 3 numbers"},
		{"1 5\n1 2", "STOP", "batch"},
	})
	check(t, oneArray(Count), []example{
		{"1\n1 5 2", "[1,5,2]", ""},
		{"1\n[1,\n5\n]", "[1,5]", ""},
		{"1\n3\n1 5 2", "STOP", "of 1, but the number of questions is 2"},
		{"2\n3\n1 5 2", "STOP", "batch"},
		{"1 3\n1 5 2", "STOP", "contain only the number of rows"},
	})
	check(t, oneArray(CountLength), []example{{"1\n2\n5 2", "[5,2]", ""}, {"2\n1 5\n1 2", "STOP", "batch"}})
}

func TestLongLineIsReadInFragments(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	want, cells := make([]int64, 150_000), make([]string, 150_000)
	for i := range want {
		want[i] = r.Int64N(2e13) - 1e13
		cells[i] = strconv.FormatInt(want[i], 10)
	}
	for _, file := range []string{
		strings.Join(cells, " "), strings.Join(cells, ",0;"), strings.Join(cells, "，"),
		"nums = [" + strings.Join(cells, ", ") + "]\n", `"` + strings.Join(cells, `","`) + `"`,
	} {
		if got, err := (File{"file", strings.NewReader(file), func(string) {}}).Array(Unknown); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s is misread: %v", number.Quote(file), err)
		}
	}
	// A fault must be seen wherever the cut falls.
	for pad := range 6 {
		for _, fault := range []string{",,2", ",000"} {
			file := strings.Repeat("1", pad+1) + strings.Repeat(",1", 1<<19-2) + fault + ",1,1,1"
			if _, err := (File{"file", strings.NewReader(file), func(string) {}}).Array(Unknown); err == nil {
				t.Errorf("%q was missed, %d bytes on", fault, pad)
			}
		}
	}
}

func TestScoresAsArguments(t *testing.T) {
	for _, args := range [][]string{{"1", "-5", "2"}, {"1,-5,2"}, {"[1,", "-05,", "+2]"}, {"nums", "=", "[1,-5,2]"}, {"1\n-5\n2"}} {
		if got, err := Arguments(args, Unknown); err != nil || listed(got) != "[1,-5,2]" {
			t.Errorf("Scores(%q) = %v, %v", args, got, err)
		}
	}
	for _, args := range [][]string{{"1", "", "2"}, {"1,234", "5,678"}, {"[]"}, {"[1]", "[2]"}, {"1.000"}} {
		if got, err := Arguments(args, Unknown); err == nil {
			t.Errorf("Scores(%q) = %v, want an error", args, got)
		}
	}
}

func TestArraysThatLookLikeSomethingElse(t *testing.T) {
	check(t, arrays(Unknown), []example{
		{"scores\n\"1,234\"\n\"[1,234]\"", "!2 [1,234]", "one score or several"},
		{"id,scores\n7,\"1,234\"", "!2", "one score or several"},
		{"id;scores\n7;100,200", "!2", "one score or several"},
		{`{"scores":[1,234, 5.000]}`, "[1,234,5]", ""},
		{"#\tscores\n1\t1 5 2", "[1,5,2]", ""},
		{"# test scores\n5 7", "[5,7]", ""},
		{"1|5|2\n| 4 | 9 |", "[1,5,2] [4,9]", ""},
	})
	check(t, oneArray(Unknown), []example{
		{"1\n---\n5", "STOP", `invalid value "---" for score 2`},
	})
}

func TestAScoreInEachCell(t *testing.T) {
	span := func(first, last records.Column) reader {
		field := records.Field{Name: "scores", First: first, Last: last, Explicit: true}
		return func(file io.Reader) reading { return readAll(file, ArrayParser{Field: field}, listed) }
	}
	check(t, span(records.Column{Names: []string{"a"}}, records.Column{Names: []string{"c"}}), []example{
		{"id,a,b,c,note\n#7,1,5,,9\n8,\"1,234\",2,3\n9,1,,2\n10,,,", "[1,5] [1234,2,3] !4 !5", "score 2 is empty"},
		{`{"a":1,"b":"5","c":null}`, "[1,5]", ""},
		{"id,a,b\n7,1,5", "STOP", `no column "a"`},
	})
	check(t, span(records.Column{Position: 2}, records.Column{Position: math.MaxInt32}), []example{
		{"Ann,1\nBo,1,5,2", "[1] [1,5,2]", ""},
		{"Ann Lee,1,5,2\nBo Birch,4,9,1", "[1,5,2] [4,9,1]", ""},
		{"Lee; Ann,1,5\nBo,4,9", "[1,5] [4,9]", ""},
		{"Ann,absent,5\nBo,4,9", "!1 [4,9]", `invalid value "absent" for score 1`},
		{"name,2024,2025\nAnn,1,5\nname,2024,2025\nid,4,9", "[1,5] [4,9]", ""},
		{"Student name,2024,2025\nAnn,4,9", "[4,9]", ""},
		{"pupil_id,2024,2025\nAnn,4,9", "[4,9]", ""},
		{"ID 1,1,5\nID 2,4,9", "[1,5] [4,9]", ""},
		{"Kaname,1,5\nIda,4,9", "[1,5] [4,9]", ""},
		{",0,1\n0,1,5\n1,4,9", "[1,5] [4,9]", ""},
		{",0,1\n,1,5", "[0,1] [1,5]", ""},
		{"id\ta\tb\n7\t1\t5", "[1,5]", ""},
	})
}

func TestFragmentIsNeverACodeFence(t *testing.T) {
	const rows = 100_000
	file := "[" + strings.Repeat(`{"n":5,"k":2,"note":"a;`+"```"+`b"},`, rows) + "]"
	if got := circles(strings.NewReader(file)); got.String() != strings.TrimSpace(strings.Repeat("5/2 ", rows)) {
		t.Errorf("got %d rows, saying %.200q", len(got.rows), got.messages)
	}
}

func TestAnArrayOverManyLinesHasTheLimitOfARow(t *testing.T) {
	line := " " + strings.Repeat("100000000, ", 1000) + "\n"
	file := "[1,2]\n[\n" + strings.Repeat(line, 64<<20/len(line)) + strings.Repeat("\n", len(line)) + "1]\n[3]"
	got := arrays(Unknown)(strings.NewReader(file))
	if got.String() != "[1,2] STOP" || !strings.Contains(got.messages[0], "2: row is too long") {
		t.Errorf("got %.99v, saying %.200q", got, got.messages)
	}
}

func TestAnotherRowProvesThatCommasSeparateScores(t *testing.T) {
	const grouped, plain = "a,\"510,633\"\n", "b,\"7,402,19\"\n"
	between := func(rows int) (file, want string) {
		return strings.Repeat("c,1 5\n", rows), strings.Repeat("[1,5] ", rows)
	}
	near, nearArrays := between(commaRows - 2)
	far, farArrays := between(commaRows - 1)
	check(t, arrays(Unknown), []example{
		{"id,scores\n" + grouped + plain + grouped, "[510,633] [7,402,19] [510,633]", ""},
		{"id,scores\n" + grouped + near + plain, "[510,633] " + nearArrays + "[7,402,19]", ""},
		{"id,scores\n" + grouped + far + plain, "!2 " + farArrays + "[7,402,19]", "one score or several"},
		{"id,scores\n" + grouped + "b,\"3,450\"", "!2 !3", "one score or several"},
		{"id,scores\n" + plain + "a,\"1,000\"", "[7,402,19] !3", "part of a number with thousands separators"},
	})
}

func TestBufferedRowsAreLimitedBySize(t *testing.T) {
	const scores = maxBufferedBytes / 32 // Each takes 10 bytes: 2 as text, and 8 once parsed.
	for rows, want := range map[int]string{3: "2", 4: "!2"} {
		file := "scores\n\"1,234\"\n" + strings.Repeat(strings.Repeat("7 ", scores)+"\n", rows) + "\"7,402,19\""
		got := readAll(strings.NewReader(file), ArrayParser{Field: ScoresField()}, func(s []int64) string { return strconv.Itoa(len(s)) })
		if got.rows[0] != want || len(got.rows) != rows+2 {
			t.Errorf("with %d long rows: got %v, want %s first", rows, got, want)
		}
	}
}
