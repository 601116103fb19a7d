package batch

import (
	"strings"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/question"
)

func TestSubmissionMatching(t *testing.T) {
	for cell, claims := range map[string]struct{ right, wrong []string }{
		"1000":    {[]string{" 1000\u00a0", "1,000", "1e3", "1000.0", "+1000"}, []string{"", "100", "1.000", "1000 1000", "1000.5", "x"}},
		"1":       {[]string{"01"}, []string{"true", "-1"}},
		"-2":      {[]string{"'-2"}, []string{"'2", "''-2"}},
		"[-2,5]":  {[]string{"'-2 5"}, nil},
		"true":    {[]string{"TRUE", "Yes", "1"}, []string{"", "false", "2", "t"}},
		"false":   {[]string{"False", "NO", "0"}, []string{"", "true", "null"}},
		"[16,31]": {[]string{"16 31", "16, 31", "[16, 31]", "16\t31"}, []string{"31 16", "16", "16 31 1", "[16,31", "16 31 x"}},
		"[5]":     {[]string{"5"}, []string{"[]"}},
		"LRL":     {[]string{"lrl"}, []string{"LR"}},
		"":        {nil, []string{"", "0"}},
	} {
		for want, texts := range map[bool][]string{true: claims.right, false: claims.wrong} {
			for _, text := range texts {
				if got := new(checker[int]).matches(question.Submission{Text: text}, []byte(cell)); got != want {
					t.Errorf("the claim %q agrees with %q: got %v", text, cell, got)
				}
			}
		}
	}
}

func TestSubmissionHasOneValueForEachResult(t *testing.T) {
	cell := func(text string) func(*int) []byte { return func(*int) []byte { return []byte(text) } }
	c := checker[int]{results: []func(*int) []byte{cell("3"), cell("5")}}
	for text, want := range map[string]bool{"3 5": true, "(3, 5)": true, "5 3": false, "3": false, "3 5 8": false} {
		if got := c.isCorrect(question.Submission{Text: text}, nil); got != want {
			t.Errorf("the claim %q: got %t", text, got)
		}
	}
}

func TestFirstNonCanonicalNumberIsNoted(t *testing.T) {
	var c checker[int]
	for _, text := range []string{"31", " 31 ", "Case 1: 31", "30.0", "3.1e1", "31.0"} {
		c.matches(question.Submission{Text: text}, []byte("31"))
	}
	if notes := c.notes(); len(notes) != 1 || !strings.Contains(notes[0], `"3.1e1" is correct`) {
		t.Errorf("got %q", notes)
	}
}
