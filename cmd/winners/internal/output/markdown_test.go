package output

import (
	"bytes"
	"strings"
	"testing"
)

func TestMarkupIsEscaped(t *testing.T) {
	for text, want := range map[string]string{
		"first_wins, [1,5] #2!": "first_wins, [1,5] #2!",
		"__a__ *b* `c` ~d~":     "\\_\\_a\\_\\_ \\*b\\* \\`c\\` \\~d\\~",
		`<i>&amp; $x$ \|`:       `\<i>\&amp; \$x\$ \\\|`,
		"[a](b) x://y www.z":    `[a\]\(b) x\:\/\/y www\.z`,
		"[^a*]":                 `\[\^a\*]`,
		"a\r\nb\t\x1b":          `a<br>b\t\x1b`,
	} {
		if got := escapeMarkdown(text); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestMarkdownBuffersOnlyItsFirstRows(t *testing.T) {
	var out bytes.Buffer
	e := NewEncoder(&out, Style{Format: Markdown}, 1, func(int) string { return "n" })
	for n := range int64(markdownMeasuredRows) {
		if e.Flush() != nil || out.Len() > 0 {
			t.Fatalf("%d rows were written before the rest were measured", n)
		}
		e.Int(n + 1)
	}
	e.Int(123456)
	e.Int(7)
	if err := e.Flush(); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); !strings.HasPrefix(got, "|    n |\n| ---: |\n|    1 |\n") || !strings.HasSuffix(got, "| 1000 |\n| 123456 |\n|    7 |\n") {
		t.Errorf("got %.40q to %q", got, got[max(0, len(got)-40):])
	}
}

func TestHeaderTooLongToBufferIsStillATable(t *testing.T) {
	const width = measuredBytes/maxWidth + 200
	name := strings.Repeat("7", maxWidth)
	var out bytes.Buffer
	e := NewEncoder(&out, Style{Format: Markdown}, width, func(int) string { return name })
	e.EmptyRow()
	if err := e.Close(); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
	for _, line := range lines {
		if bars := strings.Count(line, "|"); bars != width+1 || len(lines) != 3 {
			t.Errorf("one of %d lines has %d bars, want 3 of %d", len(lines), bars, width+1)
		}
	}
}
