package app

import (
	"fmt"
	"strings"
	"testing"
)

func TestRange(t *testing.T) {
	for text, want := range map[string]string{
		"1..500":       "1..500",
		"7":            "7..7",
		"1e3..1e3+5":   "1000..1005",
		"1,000..2,000": "1000..2000",
		"1-500":        `write the range as "1..500"`,
		"1:500":        `write the range as "1..500"`,
		"1...5":        "two dots",
		"9..3":         "the start must not be greater than the end",
		"0..3":         "at least 1",
		"3..":          "both ends are required",
	} {
		r, err := parseRange("-n", text)
		if got := fmt.Sprintf("%d..%d", r.From, r.To); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("Range(%q) = %v, %v; want %s", text, r, err, want)
		}
	}
}
