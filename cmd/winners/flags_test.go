//go:build unix

package main

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// A panic exits with status 2, like a usage error, so this test reads standard error.
func TestRandomFlagsNeverPanic(t *testing.T) {
	numbers := []string{"3", "2", "1,2,3", "2..4", "0"}
	values := append([]string{"-1", "primes", "Ann,Bo,Cy", "csv", "n=1", "name=2", "@-", ""}, numbers...)
	flagInHelp := regexp.MustCompile(`(?m)^  (--?[a-z-]+)( [A-Za-z])?`)
	runs := 60
	if testing.Short() {
		runs = 5
	}
	for seed, command := range []string{
		"josephus", "order", "predict", "find-k", "find-n", "plot", "export josephus",
		"batch josephus", "batch order", "batch predict", "generate josephus", "generate predict",
	} {
		t.Run(command, func(t *testing.T) {
			h, r := newHome(t), rand.New(rand.NewPCG(uint64(seed), 1))
			flags := flagInHelp.FindAllStringSubmatch(string(must(h.command("winners "+command+" --help").Output())), -1)
			for range runs {
				line := "echo 5 2 | winners " + command
				for range r.IntN(3) {
					line += " " + numbers[r.IntN(len(numbers))]
				}
				for _, i := range r.Perm(len(flags))[:3] {
					name, takesValue := flags[i][1], flags[i][2] != ""
					if name == "--all" || name == "--no-limit" { // These can make a run take hours.
						continue
					}
					line += " " + name
					if takesValue {
						line += "=" + values[r.IntN(len(values))]
					}
				}
				stderr, _ := h.command(line + " > /dev/null").CombinedOutput()
				if strings.Contains(string(stderr), "goroutine ") {
					t.Errorf("%s panics:\n%s", line, stderr)
				}
			}
		})
	}
}
