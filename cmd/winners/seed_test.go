//go:build unix

package main

import "testing"

func TestGenerateUsesTheSeed(t *testing.T) {
	h := newHome(t)
	for _, args := range []string{"josephus", "josephus --random", "predict", "predict --random"} {
		generate := func(flags string) string {
			out, err := h.command("winners generate " + args + " --count 30 " + flags).Output()
			check(t, err)
			return string(out)
		}
		first, second := generate("--seed 1"), generate("--seed 2")
		if first == second {
			t.Errorf("generate %s prints the same tests for seeds 1 and 2", args)
		}
		if generate("--seed 2") != second {
			t.Errorf("generate %s prints different tests each time for seed 2", args)
		}
		if generate("") != first {
			t.Errorf("generate %s does not use 1 as the default seed", args)
		}
	}
}
