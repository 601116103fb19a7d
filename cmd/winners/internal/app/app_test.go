package app

import (
	"reflect"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
)

// Flags are sorted from arguments before the command is known, which relies on this.
func TestAFlagTakesAValueOnEveryCommandOrNone(t *testing.T) {
	isSwitch := map[string]bool{}
	var check func(cmdline.Command)
	check = func(command cmdline.Command) {
		for _, flag := range command.Flags {
			is := reflect.ValueOf(flag).FieldByName("isBool").Bool()
			if before, seen := isSwitch[flag.String()]; seen && before != is {
				t.Errorf("%s differs on %s", flag, command.Name)
			}
			isSwitch[flag.String()] = is
		}
		for _, sub := range command.Commands {
			check(sub)
		}
	}
	check(Program().Command)
}
