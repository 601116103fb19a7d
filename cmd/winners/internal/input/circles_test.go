package input

import (
	"strings"
	"testing"
)

func TestCirclesWithoutAHeader(t *testing.T) {
	check(t, circles, []example{
		{"5 2\n6,5\n 41\t3 \n[7, 3]\n(8,1),\n９，２", "5/2 6/5 41/3 7/3 8/1 9/2", ""},
		{"5;2;\n6,0;5,0\n\"41\";\"3\"", "5/2 6/5 41/3", ""},
		{"\"1,000\",3\n1,000 3\n1\u00a0000 3\n5\u00a02", "1000/3 1000/3 1000/3 5/2", ""},
		{"n = 5, k = 2\nk=5 N=6\nn = 1,000,000, k = 3", "5/2 6/5 1000000/3", ""},
		{"Input: n = 5, k = 2\nOutput: 3\n输入：n = 6, k = 5\n输出：1", "5/2 6/5", ""},
		{"```text\n# one\n5 2 # two\n\n,,\n// three\n6 5\n```\n\x1a", "5/2 6/5", ""},
		{"", "", ""},
		{"[ ]", "", ""},

		{"5,x\n6,5", "!1 6/5", `k is "x"`},
		{"5 x\n6,5", "!1 6/5", `k is "x"`},
		{"2.5,3.5\n6,5", "!1 6/5", `n is "2.5"`},
		{"#REF!,#REF!\n#N/A,2\n6,5", "!1 !2 6/5", "#N/A"},
		{"5 2\n0 3\n5 -2\n7\n1 2 3", "5/2 !2 !3 !4 !5", "add a header"},
		{"5;2\n1,500\n1,500;3", "5/2 !2 !3", "1500 or 1.5"},
		{"5 2\n1,500", "5/2 !2", "not the two numbers"},
		{"n = 5, k = x\nn = 5, k = 2, m = 3\nn = 5, n = 2", "!1 !2 !3", "not of the form"},
		{"5 2\n7 \x1b[2J", "5/2 !2", `"\x1b[2J"`},
	})
}

func TestCirclesUnderAHeader(t *testing.T) {
	check(t, circles, []example{
		{"K,N\n2,5\n5 6", "5/2 6/5", ""},
		{" Players ; Step ;\n5,0;2;", "5/2", ""},
		{"k (step),n (size)\n2,5", "5/2", ""},
		{"n k\n5 2\n6,5", "5/2 6/5", ""},
		{"ｎ，ｋ\n５，２", "5/2", ""},
		{"n,k\n5,2\n\ufeffn,k\n6,5\nk,n\n3,41", "5/2 6/5 41/3", ""},
		{"n,k", "", ""},
		{"sep=;\nk;n;note\n2;5;a, b", "5/2", `ignored columns: "note"`},
		{",n,k\n0,5.0,2", "5/2", "1 (no name)"},
		{"#,k,n\n1,2,5", "5/2", `"#"`},
		{"id\tn\tk\tx\n\t 5\t 2\t 9", "5/2", `"id"`},
		{"note,n,k\n\"a,\n\"\"b\"\"\n# c\",5,2\n5\" nail,6,5\n[x,7,x\n甲，乙 # 1,41,3", "5/2 6/5 !6 41/3", `"note"`},
		{"n,k,note\n5,2,Gr\xf6\xdfe", "5/2", `"note"`},
		{"id k n\n1 2 5", "5/2", `"id"`},
		{"k n note\n2 x\n2 5", "!2 5/2", `"note"`},
		{"name,n,k\na,5,2\nTotal,5,2", "5/2 5/2", "line 3 looks like a total"},

		{"n,k\n1,000,3\n8,\n5,2", "!2 !3 5/2", "k is empty"},
		{"n,k\n1.23457E+18,2", "!2", "rounded"},
		{"n,k,note\n5,2,\"open\n6,5,x\n41,3,\"y\"", "!2 6/5 41/3", "quote is not closed"},
		{"n,k,note\n5,2,\"open\n6,5,x", "!2 6/5", "quote is not closed"},
		{"n,winner\n5,3", "STOP", "no column k"},
		{"size step\n5 3", "STOP", "no column n"},
		{"n,k,players\n5,2,6", "STOP", "names n twice"},
		{"sep=|\n5|2", "STOP", "not supported"},
	})
}

func TestTitles(t *testing.T) {
	check(t, circles, []example{
		{"Week 3,,\nPlayers,41\n\nk,n\n2,5", "5/2", "skipped 2 title lines"},
		{"Table of n and k\nk,n\n2,5", "5/2", "Table of n and k"},
		{"Table of n and k\n5 2", "5/2", "the first cell is read as n"},
		{"size,count\n5,2\nsize,count\n6,5", "5/2 6/5", "the first cell is read as n"},
		{"Week 3 circles\n5,2", "5/2", "Week 3"},
		{"Week 3 circles\n5 2", "!1 5/2", "more than the two cells"},
		{"one\ntwo\n5,2", "!2 5/2", `skipped the title "one"`},
		{"2026,3\nn,k\n5,2", "2026/3 5/2", ""},
		{strings.Repeat("#\n", 30) + "k,n\n2,5", "5/2", ""},
	})
}

func TestJudgesCircles(t *testing.T) {
	check(t, circles, []example{
		{"2\n5 2\n6 5", "5/2 6/5", ""},
		{"2,\n5,2\n6,5\n0,0", "5/2 6/5", ""},
		{"5 2\n0 0\n\n", "5/2", ""},
		{"0", "", ""},
		{"3\n5 2\n6 5", "5/2 6/5 !1", "as 3, but there are 2"},
		{"5 2\n0 0\n6 5", "5/2 !2 6/5", "at least 1"},
		{"n,k\n2\n5,2", "!2 5/2", "k is empty"},
	})
}

func TestCirclesInJSON(t *testing.T) {
	check(t, circles, []example{
		{`{"n":5,"k":2}` + "\n" + `{"K":"5","players":6.0,"x":[{"n":"]\""}]},`, "5/2 6/5", ""},
		{`[{"n":5,"k":2},[6,5],{"n":9007199254740993,"k":1}]`, "5/2 6/5 9007199254740993/1", ""},
		{"// c\n[\n  {\n    \"n\": 5,\n    \"k\": 2\n  },\n  // c\n  [\n    6,\n    5\n  ],\n]\n[[7,3]]", "5/2 6/5 7/3", ""},
		{"{\n  \"n\": 5,\n  \"k\": 2\n}\n{\n\"n\": 6,\n\"k\": 5\n}", "5/2 6/5", ""},

		{`{"n":5}` + "\n" + `{"n":null,"k":2}` + "\n" + `{"n":5,"N":6,"k":2}`, "!1 !2 !3", "more than once"},
		{`{"n":5,` + "\n" + `{"n":6,"k":5}`, "!1 6/5", "not valid JSON"},
		{"[[5,2],\nnull,\n\"6,5\",[0,0]]", "5/2 !2 !3 !3", "neither an object nor a pair"},
		{"[[5,2],\n[6,5]", "5/2 6/5 STOP", "1: the JSON array that starts here is not closed"},
	})
}
