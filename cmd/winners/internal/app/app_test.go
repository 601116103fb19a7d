package app

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/console"
)

func TestReorder(t *testing.T) {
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
		if got, err := reorder(newApp(console.New()), strings.Fields(typed)); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q becomes %q, %v; want %q", typed, got, err, want)
		}
	}
}

// sortWords relies on this, since it reads flags before it knows the command.
func TestAFlagTakesAValueOnEveryCommandOrNone(t *testing.T) {
	byName := map[string]bool{}
	for _, command := range newApp(console.New()).Commands {
		for _, flag := range command.Flags {
			takes := takesValue(flag)
			for _, name := range flag.Names() {
				if before, seen := byName[name]; seen && before != takes {
					t.Errorf("%s differs on %s", name, command.Name)
				}
				byName[name] = takes
			}
		}
	}
}

func collect[T any](seq iter.Seq2[T, error]) (values []T, _ error) {
	for value, err := range seq {
		if err != nil {
			return values, err
		}
		values = append(values, value)
	}
	return values, nil
}

func TestAheadYieldsWhatItsSequenceDoes(t *testing.T) {
	for length := range 20 {
		for _, failure := range []error{nil, errors.New("failed")} {
			finished := false
			seq := func(yield func(int, error) bool) {
				defer func() { finished = true }()
				for i := range length {
					if !yield(i, nil) {
						return
					}
				}
				if failure != nil {
					yield(0, failure)
				}
			}
			if got, want := fmt.Sprint(collect(ahead(seq, 3))), fmt.Sprint(collect(seq)); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			finished = false
			ahead(seq, 3)(func(int, error) bool { return false })
			if !finished {
				t.Errorf("a sequence of %d still runs after the loop has ended", length)
			}
		}
	}
}
