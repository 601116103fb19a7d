package question

import (
	"errors"
	"io"
	"testing"
)

func claimed(areLists bool) reader {
	return func(file io.Reader) (r reading) {
		claims, err := File{"file", file, r.note}.Submissions([]string{"winner"}, areLists, Verdicts{"First", "Second"})
		for err == nil {
			var claim Submission
			if claim, err = claims.Next(false); claim.Text != "" {
				r.rows = append(r.rows, "<"+claim.Text+">")
			}
		}
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return r.end(err)
	}
}

func TestSubmissions(t *testing.T) {
	const both = "<3> <31>"
	check(t, claimed(false), []example{
		{"answer\n3\n31", both, ""},
		{"n,k,Expected output\n5,2,3\n41,3,31", both, ""},
		{"result,winner\n9,3\n9,31", both, ""},
		{"Results for week 3\n\nwinner\n3\n31", both, "skipped the title"},
		{"Output\nn,k,winner\n5,2,3\n41,3,31", both, "skipped the title"},
		{"id,winner\n# 1,3\n// 2,31", both, ""},
		{"3 31\n\n", both, ""},
		{"answer\n3,31", both, ""},
		{"{\"winner\":3}\n \n{\"winner\":31}", both, ""},
		{"[3, 31]", both, ""},
		{"[\n 3,\n 31\n]", both, ""},
		{"first SECOND", "<first> <SECOND>", ""},
		{"[True, False]", "<True> <False>", ""},

		{"1,000", "<1,000>", ""},
		{"3 31\n4", "<3 31> <4>", ""},
		{"error\n31", "<error> <31>", ""},
		{"3\nanswer\n31", "<3> <answer> <31>", ""},
		{"3\nwinner\n31", "STOP", "comes before the header"},
		{"{\"winner\":3}\n{\"winner\":31,}\n{\"winner\":4}", "<3> STOP", "invalid JSON"},
		{"3\n31\x00\n4", "<3> STOP", "2: unexpected NUL byte"},
		{"expected,output\n3,3", "STOP", "could be used for winner; rename one"},
	})
	check(t, claimed(true), []example{{"16 31", "<16 31>", ""}, {"[16,31]", "<[16,31]>", ""}, {"[[1,2],[3]]", "<[1,2]> <[3]>", ""}})
}
