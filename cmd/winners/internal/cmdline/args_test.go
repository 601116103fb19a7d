package cmdline

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestFlagsMayAppearAnywhere(t *testing.T) {
	const g Group = "Flags"
	read := func(*Invocation) Job { return nil }
	p := Program{Command: Command{Name: "w", Flags: []Flag{g.StringFlag("db", ""), g.BoolFlag("quiet", "", "q")}, Commands: []Command{
		{Name: "predict", Prepare: read, Flags: []Flag{g.StringFlag("output", "", "o")}},
		{Name: "batch", Commands: []Command{{Name: "order", Prepare: read, Flags: []Flag{g.StringFlag("last", ""), g.StringFlag("field", "").Repeatable()}}, {Name: "find", Prepare: read}}},
	}}}
	for typed, want := range map[string]string{
		"predict -5 -1 -o -2":             "[w predict --output=-2] [-5 -1]",
		"--db a predict 5 -q 2":           "[w predict --db=a --quiet] [5 2]",
		"--last 2 batch --db=--x order -": "[w batch order --last=2 --db=--x] [-]",
		"predict h -- --strange":          "[w predict] [h --strange]",
		"predict --db --quiet":            "--db needs a value",
		"predict -o":                      "-o needs a value",
		"batch find --last 2":             "--last cannot be used with the batch find command",
		"batch order --lazt 2":            "did you mean --last?",
		"batch":                           "missing batch command; expected order or find",
		"predict -o a --output b":         `--output was specified twice, as "a" and "b"`,
		"--db a predict --db=b":           "--db was specified twice",
		"predict --quiet=yes":             "--quiet does not take a value",
		"predict -q=":                     "-q does not take a value",
		"predict -q --quiet=false":        "--quiet was specified twice",
		"predict -q --quiet=1 -o a -o a":  "[w predict --quiet --quiet=1 --output=a --output=a]",
		"batch order --field a --field b": "[w batch order --field=a --field=b]",
		"batch ordre":                     "did you mean order?",
	} {
		line := p.splitArgs(strings.Fields(typed))
		given, err := p.validateFlags(line)
		if got := fmt.Sprint(slices.Concat([]string{"w"}, line.path, given.args), line.args, err); !strings.Contains(got, want) {
			t.Errorf("%q becomes %s; want %s", typed, got, want)
		}
	}
}
