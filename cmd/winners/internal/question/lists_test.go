package question

import "testing"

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

		{"Nr;Kind\n1;Ann", "STOP", "head the column of names with name"},
		{"Ann\nName\nBo", "STOP", "stands above the header"},
		{"Student list\nAnn", "STOP", "may be a heading or a player"},
		{"Full name\nAnn", "Ann", ""},
		{"Students\nAnn\nBo", "Ann Bo", ""},
		{"Class 7b\n\n学生姓名\n====\nAnn", "Ann", "skipped the title"},
		{"Chess club\n\nname\nAnn", "Ann", "skipped the title"},
		{"Ann\nUsername\nBo", "Ann Username Bo", ""},
		{"Username", "Username", ""},
		{"Last Name,First Name,Username\nAsh,Ann,a1\n,Bo,b2", "Ann Ash Bo", ""},
		{"Team name,Player\nA,Ann", "Ann", ""},
		{"display_name,Username\nAnn,a1", "Ann", ""},
		{"Students,25\n\nid,name\n1,Ann", "Ann", "skipped the title"},
		{"name,2026\nAnn,5\nname,2026\nBo,7", "Ann Bo", ""},
		{"1,Ann,Student\n2,Bo,Student", "STOP", "has several cells"},
		{"2\nAnn\nBo", "STOP", "remove it if it is their count"},
		{"id,name\n1,Ann\n2,", "STOP", "3: name 2 is empty"},
		{"name", "STOP", "there are no names"},
		{"name\n\"Ann\nLee\"\nBo", "STOP", "2: a quote is not closed on its line"},
		{"Ann\n\"Bo\nLee\"", "STOP", "2: a quote is not closed on its line"},
	})
}

func TestSteps(t *testing.T) {
	check(t, steps, []example{
		{"3, 2\n1 -3,\n-1", "[3,2,1,-3,-1]", ""},
		{"Step\n2\n3\n5", "[2,3,5]", ""},
		{"who;card\nAnn;\"1,000\"\nBo;-2", "STOP", "1000 or 1"},
		{"who,card\nAnn,\"1,000\"\nBo,-2", "[1000,-2]", ""},
		{"2\n3\n5", "STOP", "remove it if it is their count, or else put the heading step above it"},
		{"1,2,\n,3", "STOP", "2: item 3 is empty"},
		{"", "STOP", "there are no items"},
	})
}
