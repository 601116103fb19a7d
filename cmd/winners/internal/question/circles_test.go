package question

import (
	"strings"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/records"
)

func TestCirclesWithoutAHeader(t *testing.T) {
	check(t, circles, []example{
		{"5 2\n6,5\n 41\t3 \n[7, 3]\n(8,1),\n９，２", "5/2 6/5 41/3 7/3 8/1 9/2", ""},
		{"5;2;\n6,0;5,0\n\"41\";\"3\"", "5/2 6/5 41/3", ""},
		{"\"1,000\",3\n1,000 3\n1\u00a0000 3\n5\u00a02", "1000/3 1000/3 1000/3 5/2", ""},
		{"n = 5, k = 2\nk=5 N=6\nn = 1,000,000, k = 3", "5/2 6/5 1000000/3", ""},
		{"Input: n = 5, k = 2\nOutput: 3\n输入：n = 6, k = 5\n输出：1", "5/2 6/5", ""},
		{"```text\n# one\n5 2 # two\n\n,,\n// three\n6 5\n```\n\x1a", "5/2 6/5", ""},
		{"5 2 # a \"note\"\n6,5 // \"b # c", "5/2 6/5", ""},
		{"\t5\t2\n\t41\t\t3", "5/2 41/3", ""},
		{"1. n = 5, k = 2\n2) (6, 5)\n- [41,3]", "5/2 6/5 41/3", ""},
		{"n = [5, 41]\n5 2", "!1 5/2", "expected name = value"},
		{`"5",2 # a` + "\n" + `{"n":6,"k":5,"x":"\" # b"}` + "\n" + `{"n":7,"k":3,"x":"c # d"} // e`, "5/2 6/5 7/3", ""},
		{"", "", ""},

		{"5,x\n6,5", "!1 6/5", `invalid value "x" for k`},
		{"5 x\n6,5", "!1 6/5", `invalid value "x" for k`},
		{"2.5,3.5\n6,5", "!1 6/5", `invalid value "2.5" for n`},
		{"#REF!,#REF!\n#N/A,2\n6,5", "!1 !2 6/5", "#N/A"},
		{"5 2\n0 3\n5 -2\n7\n1 2 3", "5/2 !2 !3 !4 !5", "add a header"},
		{"5;2\n1,500\n1,500;3", "5/2 !2 !3", "1500 or 1.5"},
		{"n = 5, k = x\nn = 5, k = 2, m = 3\nn = 5, n = 2", "!1 !2 !3", "expected name = value"},
		{"5 2\n7 \x1b[2J", "5/2 !2", `"\x1b[2J"`},
	})
}

func TestCirclesUnderAHeader(t *testing.T) {
	check(t, circles, []example{
		{"K,N\n2,5\n5 6\n3\t41\n5;6\n5 6 7", "5/2 6/5 41/3 !5 !6", "n is empty"},
		{" Players ; Step ;\n5,0;2;", "5/2", ""},
		{"k (step),n (size)\n2,5", "5/2", ""},
		{"n k\n5 2\n6,5\n41, 3\n1,000 3", "5/2 6/5 41/3 1000/3", ""},
		{"n\tk\n5 2\n6,5", "5/2 !3", `invalid value "6,5" for n`},
		{"id n k\n1,5,2", "!2", "separate the columns with commas"},
		{"ｎ，ｋ\n５，２", "5/2", ""},
		{"n,k\n5,2\n\ufeffn,k\n6,5\nk,n\n3,41", "5/2 6/5 41/3", ""},
		{"n,k\n5,2\nNow k before n\n41,3", "5/2 !3 41/3", `invalid value "Now k before n" for n`},
		{"k,n,2026\n2,5,x\nn,k,2027\n6,5,y", "5/2 6/5", ""},
		{"Name,n,k,\"If k = 3, who?\"\nAnn,5,2,4", "5/2", ""},
		{"J(n,k),k,n\n3,2,5", "5/2", ""},
		{"n,k,2026", "!1", "too many values"},
		{"n,k", "", ""},
		{"sep=;\nk;n;note\n2;5;a, b", "5/2", ""},
		{",n,k\n0,5.0,2", "5/2", ""},
		{"#,k,n\n1,2,5", "5/2", ""},
		{"id\tn\tk\tx\n\t 5\t 2\t 9", "5/2", ""},
		{"note,n,k\n\"a,\n\"\"b\"\"\n# c\",5,2\n5\" nail,6,5\n[x,7,x\n甲，乙 # 1,41,3", "5/2 6/5 !6 41/3", `invalid value "x" for k`},
		{"n,k,note\n5,2,Gr\xf6\xdfe", "5/2", ""},
		{"id k n\n1 2 5", "5/2", ""},
		{"k n note\n2 x\n2 5", "!2 5/2", `invalid value "x" for n`},

		{"n,k\n1,000,3\n8,\n5,2", "!2 !3 5/2", "k is empty"},
		{"n,k\n1.23457E+18,2", "!2", "rounded"},
		{"n,k,note\n5,2,\"open\nx\n\"y\"", "!2 !3 !4", "does not end with a closing quote"},
		{"n,k,\"long\nnote\"\n5,2,x", "5/2", ""},
		{"**k**,`N`:,[x],ok (1=yes)\n2,5", "5/2", ""},
		{"n,k,\n5,2,text\n6,5,,,", "5/2 6/5", ""},
		{"n,k,note\n5,2,\"open\n6,5,x", "!2 6/5", "would include the following rows"},
		{"n,winner\n5,3", "STOP", `no column "k"`},
		{"size step\n5 3", "STOP", `no column "n"`},
		{"people,k,players\n5,2,6", "STOP", "could be used for n; rename one"},
		{"step,n,k,players\n1,5,2,6", "5/2", ""},
		{"Count (k),Circle size (n)\n2,5", "5/2", ""},
		{"Total (n),k,people\n9,2,5", "5/2", ""},
		{"size,J(n),k\n5,3,2", "STOP", `no column "n"`},
	})
}

func TestTitles(t *testing.T) {
	check(t, circles, []example{
		{"Week 3,,\nPlayers,41\n\nk,n\n2,5", "5/2", `skipped the title "Players,41"`},
		{"Table of n and k\nk,n\n2,5", "5/2", "Table of n and k"},
		{"Table of n and k\n5,2", "5/2", "read as n and k"},
		{"Table of n and k\n5 2", "STOP", "could be either a title or a header"},
		{"id  k   n\n    17  100\nb   2   5", "100/17 5/2", ""},
		{"room k n\nx y z\nb 2 5", "!2 5/2", `invalid value "z" for n`},
		{"Week 3 circles\n5,2", "5/2", "Week 3"},
		{"Week 3 circles\n5 2", "STOP", "start it with # or add a header below it"},
		{"# Week 3 circles\n5 2", "5/2", ""},
		{"Week 3 circles\nn k\n5 2", "5/2", "skipped the title"},
		{"Step size Group size\n3 41", "STOP", `no column "n"`},
		{"step size;group size\n3 41", "STOP", `no column "n"`},
		{"Test cases\n\n5 2", "STOP", "start it with #"},
		{"josephus problem\n5 2", "STOP", "start it with #"},
		{"# format: n,k\n# 41,3\n5,2", "5/2", ""},
		{"# columns: k n\n2 5", "STOP", "1: this line suggests a column order other than"},
		{"All cases, as K/N\n2 5", "STOP", "column order other than"},
		{"# J(n, k) n is the size, in O(k*n)\n5 2", "5/2", ""},
		{"Week 3\n5 2", "STOP", "if it is a row, keep only its values"},
		{"one\ntwo\n5,2", "!2 5/2", `skipped the title "one"`},
		{strings.Repeat("#\n", 300) + "k,n\n2,5", "5/2", ""},
	})
}

func TestJudgesCircles(t *testing.T) {
	check(t, circles, []example{
		{"2\n5 2\n6 5", "5/2 6/5", ""},
		{"2,\n5,2\n6,5\n0,0", "5/2 6/5", ""},
		{"5 2\n0 0\n\n", "5/2", ""},
		{"0", "", ""},
		{"3\n5 2\n6 5", "5/2 6/5 !1", "of 3, but the number of questions is 2"},
		{"5 2\n0 0\n6 5", "5/2 !2 6/5", "at least 1"},
		{"n,k\n2\n5,2", "!2 5/2", "k is empty"},
	})
}

func TestCirclesInJSON(t *testing.T) {
	check(t, circles, []example{
		{`{"n":5,"k":2}` + "\n" + `{"K":"5","players":6.0,"x":[{"n":"]\""}]},`, "5/2 6/5", ""},
		{`[{"n":5,"k":2},[6,5],{"n":9007199254740993,"k":1}]`, "5/2 6/5 9007199254740993/1", ""},
		{"// c\n[\n  {\n    \"n\": 5,\n    \"k\": 2\n  },\n  [\n    6,\n    5\n  ]\n]\n[[7,3]]", "5/2 6/5 7/3", ""},
		{"{\n  \"n\": 5,\n  \"k\": 2\n}\n{\n\"n\": 6,\n\"k\": 5\n}", "5/2 6/5", ""},

		{`{"n":5}` + "\n" + `{"n":null,"k":2}` + "\n" + `{"n":5,"N":6,"k":2}`, "!1 !2 !3", "could be used for n; rename one"},
		{`{"n":5,` + "\n" + `{"n":6,"k":5}`, "!1 6/5", "invalid JSON"},
		{"[[5,2],\nnull,\n\"6,5\",[0,0]]", "5/2 !2 !3 !3", "expected an object or an array"},
		{"[[5,2],\n[6,5]", "5/2 6/5 STOP", "2: unexpected end of file: a bracket is not closed"},
		{"\u00a0{\"n\":5,\"k\":2}\n\u3000{\"n\":6,\"k\":5}\n\u200b[41,3]", "5/2 6/5 41/3", ""},
		{"[[5,2],\n]", "5/2", ""},
		{"[(5, 2), (41, 3)]", "5/2 41/3", ""},
		{"int cases[2][2] = {\n  {5, 2}, // one\n  # two\n  {41, 3},\n};", "5/2 41/3", ""},
		{"[\n[5,2],\n /* classic */ [41,3],\n /* no more */\n]", "5/2 41/3", ""},
		{"[\n[5,2],\n / [41,3],\n#N/A\n]", "5/2 !3 41/3 !4", "if this is a comment"},
		{"[[ 5  2]\n [41  3]]", "5/2 41/3", ""},
		{"[[5,2],\n[6,5}]", "5/2 STOP", "2: invalid JSON: unmatched }"},
		{"[[5,2])", "5/2 STOP", "unmatched )"},
		{`[{"n":5,"k":2,"x":"a}]`, "STOP", "missing closing quote"},
		{`[{"n":5 "k":2},[6,5]]`, "!1 6/5", "invalid JSON"},
		{"[[5,2]]\n6 5", "5/2 STOP", "2: unexpected text after"},
		{"```json\n[[5,2]]\n```", "5/2", ""},
		{"[]", "", ""},
		{`[["a","b"],[5,2]]`, "STOP", "no column"},
	})
}

func TestATableIsReadAsATable(t *testing.T) {
	check(t, circles, []example{
		{"id,n,k\n#12,41,3\n# a remark\n//host/a,7,2\nOutput: b,9,2\n```,5,2\nsep=;,6,5", "41/3 7/2 9/2 5/2 6/5", ""},
		{"id,n,k\n#1,41,x\n0,0,0", "!2 !3", `invalid value "x" for k`},
		{"id,n,k,note\n#1,5,2,a\n#2,41,3,late, paid\n# a,7,3,b,c\n#a remark", "5/2 !3", "too many cells"},
		{"id n k\n#1 7 3\n2 5 2", "7/3 5/2", ""},
		{"lo,hi,n,k,note\n[1,5),41,3,7\n[1,2],x,5,2,y", "41/3 5/2", ""},
		{"\"n\",\"k\",\"note\"\n\"1\",5,2,\"\"", "!2", "too many cells"},
		{"order # a,n,k\n1,5,2", "5/2", ""},
		{"n,k\n5,2\n0,0", "5/2", "line 3 is all zeros"},
		{"{\"a\":\n{\"b\":1},\n\"n\":41,\"k\":3}\n{\"n\":5.000,\"k\":2}{\"n\":6,\"k\":5}", "41/3 5/2 6/5", ""},
	})
}

func TestHeaderVariants(t *testing.T) {
	var examples []example
	for _, file := range []string{
		"# k,n\n3,41", "# k n\n3 41", "# k n\n3,41", "#k\tn\n3\t41", "// k, n\n3,41", "'k','n'\n3,41",
		"[\"k\",\"n\"]\n[3,41]", "[[\"k\",\"n\"],[3,41]]", "k|n\n3|41", "41|3", "| 41 | 3 |", "| k | n |\n|-|--:|\n| 3 | 41 |",
		" k | n \n---+----\n 3 | 41\n(1 row)", "+---+----+\n| k | n  |\n+---+----+\n| 3 | 41 |\n+---+----+", "k    n\n---  ---\n3    41",
		"k  n\n-  --\n3  41", "┌───┬────┐\n│ k │ n  │\n├───┼────┤\n│ 3 │ 41 │\n└───┴────┘", " k │ n\n═══╪════\n 3 │ 41\n(1 row)", "│ 41 │ 3 │",
		"k n\n====\n3 41\n====", "+---+----+\n| k | n  |\n+===+====+\n| 3 | 41 |\n+---+----+",
		"# k and n\n41 3", "# k,n\n1\n3 41", "# k,n\nn,k\n41,3", "n,k\n# k,n\n41,3",
	} {
		examples = append(examples, example{file, "41/3", ""})
	}
	check(t, circles, append(examples, []example{
		{"# id,k,n\n#1,3,41\n2,2,5", "41/3 5/2", ""},
		{"# n,k\n41,3\n# k,n\n2,5", "41/3 5/2", ""},
		{"| # | n | k |\n|---|---|---|\n| a\\|b | 41 | 3 |\n| - | - | - |", "41/3 !4", `invalid value "-" for n`},
	}...))
}

func TestSpaceAlignedColumns(t *testing.T) {
	check(t, circles, []example{
		{"test case  n  k  answer\n1  41  3  31", "41/3", ""},
		{"name      n   k  winner\nRound 1   41  3\n          5   2  3\nAnn           2  3", "41/3 5/2 !4", "n is empty"},
		{"id  n   k  note\n1   5   2  x\n    41  3  2 pm", "5/2 41/3", ""},
		{"     id  n k note\nRound 1 41 3    x\nRound 1 41 3", "41/3 !3", "cannot tell from the spacing"},
		{"name  n  k  winner\nAl 41 10 7", "!2", "cannot tell from the spacing"},
		{"name  n  k\nAnn 5 2\nAnn Ash  6  5\nBartholomew Fox  41  3", "5/2 6/5 41/3", ""},
		{"id  n  k  winner\nRound 1  41  3", "!2", "cannot tell from the spacing"},
		{"name\t\tn\tk\tweek\nAnn\t\t5\t2\t1\nBartholomew\t41\t3\t9\nBo\t\t6\t5", "5/2 !3 6/5", "cannot tell from the spacing"},
		{"   n  k  note\n1  5  2\n2  6  5     x", "!2 !3", "row name"},
		{"name    n   k note\nRound 1 3   2\nRound 1 41  3 x", "3/2 41/3", ""},
		{"k n room\n    2 5 7", "5/2", ""},
		{"name n k x\nA 12 3 4", "12/3", ""},
		{"id   n   k\n 1 100   3", "100/3", ""},
		{"test case n k answer\n1 41 3 31", "!2", "cannot tell from the spacing which column"},
	})
}

func TestProblemStatement(t *testing.T) {
	const prose = "only its sample inputs are read"
	check(t, circles, []example{
		{"There are n friends, and k is given.\nExample 1:\nInput: n = 5, k = 2\nOutput: 3\n1) Seat 2 leaves.\nConstraints:\n1 500", "5/2", prose},
		{"**Input:** `n = 5, k = 2`\n<pre><strong>Input 2:</strong> 6 5\n<b>输入：</b>41 3", "5/2 6/5 41/3", ""},
		{"Sample Input:\n2\n5 2\n6 5\nSample Output:\n3 1\n4 1", "5/2 6/5", prose},
		{"Input\n\nTwo integers.\nOutput\nA seat.\nSample Input\n5 2\nSample Output\n3 1", "5/2", prose},
		{"### 样例输入 #1\n\n```\n5 2\n```\n### 样例输出 #1\n```\n3 1\n```", "5/2", prose},
		{"inputCopy\n1\n5 2\noutputCopy\n3 1", "5/2", prose},
		{"Input\nk,n\n2,5", "5/2", "skipped the title"},
		{"<h3>Sample Input</h3>\n<pre>\n5 2\n</pre>\n<h3>Sample Output</h3>\n3", "5/2", prose},
		{"Input:\nk,n\n2,5", "5/2", ""},
		{"k n\nInput: 2 5", "5/2", prose},
		{"# Input: two circles\n5 2", "5/2", ""},
		{"Input: 5 2\nOutput: 3\n6 5", "5/2 !3", `put "Input:" before it`},
		{"Input:\n5 2\nOutput:\n3\n\n7 3", "5/2 !6", "not labeled as an input"},
	})
	check(t, arrays(Unknown), []example{
		{"给你一个数组, nums, 先手\n输入：nums = [1,5]\n输出：true\nx >= 0;\nf = [0]", "[1,5]", prose},
		{"Input: [[1,5],[2,3]]", "[1,5] [2,3]", ""},
	})
}

func placed(field IntegerField, column records.Column) IntegerField {
	field.First, field.Explicit = column, true
	return field
}

func TestFields(t *testing.T) {
	n, k, seat := named("n"), named("k", "step"), named("seat")
	at := func(position int) records.Column { return records.Column{Position: position} }
	check(t, integers(placed(n, at(2)), placed(k, at(3))), []example{
		{"#1,41,3\n# remark\nb,5,2,x\nc,x,y", "41/3 5/2 !4", `invalid value "x" for n`},
		{"Week 3\nwho;size;count\na;41;3", "41/3", "Week 3"},
		{"2\na 41 3\nb 5 2", "41/3 5/2", ""},
		{"Ann de Lee,41,3\nBo van Birch,5,2", "41/3 5/2", ""},
		{"Ann Ash,,5\nBo Birch,41,3", "!1 41/3", "n is empty"},
		{"Ann de Lee 5 2\nBo 41 3", "!1 41/3", `invalid value "de" for n`},
		{"Class 7b,,\nBo,41,3", "41/3", "skipped the title"},
		{"Game,Round 1,Round 2\nBo,41,3", "41/3", ""},
		{"[\"a\",41,3]", "41/3", ""},
	})
	check(t, integers(n, placed(k, at(1))), []example{{"3 41", "41/3", ""}, {"x,y,n\n3,0,41", "41/3", ""}})
	check(t, integers(placed(n, records.Column{Names: []string{"step"}}), k), []example{
		{"Step,k\n41,3", "41/3", ""},
		{"41,3", "STOP", `cannot find a header with the column "step"`},
	})

	k.Flag, k.Value = "-k", 2
	check(t, integers(n, k), []example{
		{"3\n7\n0", "3/2 7/2", ""},
		{"3\n5\n10\n7", "3/2 5/2 10/2 7/2 !1", "use --layout count"},
		{"3\n5\n7\n9", "3/2 5/2 7/2 9/2", ""},
		{"3\n5\n10\n0", "3/2 5/2 10/2", ""},
		{"n\n3\n5\n10\n7", "3/2 5/2 10/2 7/2", ""},
		{"7,100\n\"7,100\"", "!1 7100/2", "(expected only n)"},
		{"n,step\n5,3", "STOP", "both -k and the column"},
	})

	seat.Fallback = true
	check(t, integers(n, named("turn"), seat), []example{
		{"5 2", "5/2/0", ""},
		{"n,seat\n5,2", "5/0/2", ""},
		{"n,seat,turn\n5,2,3", "5/3/0", ""},
		{`{"n":5,"seat":2}` + "\n" + `{"n":5,"seat":2,"turn":3}`, "5/0/2 5/0/2", ""},
	})
}
