package cmdline

import (
	"strings"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/console"
)

func TestReorder(t *testing.T) {
	program := Program{Flags: []Flag{NewValue("db", ""), NewSwitch("quiet", "", "q"), NewValue("format", ""), NewValue("output", "", "o")}}
	for _, name := range []string{"predict", "josephus", "batch", "order", "stats"} {
		program.Commands = append(program.Commands, Command{Name: name})
	}
	for typed, want := range map[string]string{
		"predict -5 -1 --format json":       "predict --format=json -- -5 -1",
		"--db a josephus 5 -q 2":            "josephus --db=a --quiet -- 5 2",
		"batch --format=text josephus -":    "batch --format=text -- josephus -",
		"batch josephus -o -x -- --strange": "batch --output=-x -- josephus --strange",
		"predict h":                         "predict -- h",
		"predict 1 -h 2":                    "predict --help",
		"help order":                        "order --help",
		"":                                  "--help",
		"stats --version":                   "--version",
	} {
		if got, err := reorder(program.newApp(console.New()), strings.Fields(typed)); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q becomes %q, %v; want %q", typed, got, err, want)
		}
	}
}
