package app

import (
	"testing"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
)

// Flags are sorted from arguments before the command is known, which relies on this.
func TestAFlagTakesAValueOnEveryCommandOrNone(t *testing.T) {
	isSwitch := map[string]bool{}
	for _, command := range Program().Commands {
		for _, flag := range command.Flags {
			_, is := flag.(cmdline.Switch)
			if before, seen := isSwitch[flag.String()]; seen && before != is {
				t.Errorf("%s differs on %s", flag, command.Name)
			}
			isSwitch[flag.String()] = is
		}
	}
}
