// Package app implements the commands of winners. There is one file for each
// command, and other files for the flags that several commands share.
//
// A command's file reads from top to bottom. It declares the flags, parses them
// into an options struct, and defines a run method that uses only that struct.
package app

import (
	"cmp"
	"errors"
	"os"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/records"
	"github.com/winners/winners/solve"
)

// Help lists the groups of flags in alphabetical order.
const (
	gameGroup   cmdline.Group = "Game"
	inputGroup  cmdline.Group = "Input"
	outputGroup cmdline.Group = "Output"
	rowsGroup   cmdline.Group = "Rows"
	cacheGroup  cmdline.Group = "SQLite cache"
	runGroup    cmdline.Group = "Runtime"
)

var (
	dbFlag = cacheGroup.StringFlag("db", "use the cache file at `PATH` (default: $WINNERS_DB if set,\n"+
		"otherwise winners/winners.db in your user cache directory)")
	noCacheFlag  = cacheGroup.BoolFlag("no-cache", "solve without opening or creating a cache")
	readOnlyFlag = cacheGroup.BoolFlag("read-only", "read from the cache, but do not create or modify it")
	noLimitFlag  = runGroup.BoolFlag("no-limit", "allow very large jobs (more than about a minute, or 10^8 rows)")
	quietFlag    = runGroup.BoolFlag("quiet", "do not print progress or a summary", "q")
)

// These aliases shorten the declarations of the commands.
type (
	flags     = []cmdline.Flag
	conflicts = []cmdline.Conflict
)

// The general flags that a command lists in its help. questionFlags are for
// commands that answer questions through the cache, and maintenanceFlags are
// for commands that operate on the cache itself.
var (
	runFlags         = flags{noLimitFlag, quietFlag}
	questionFlags    = flags{dbFlag, noCacheFlag, readOnlyFlag, cachedOnlyFlag, noLimitFlag, quietFlag}
	maintenanceFlags = flags{dbFlag, quietFlag}
)

const lookupHint = "to look up an answer, run 'winners josephus N K' or 'winners predict SCORES...'; " +
	"add --cached-only to return only cached answers"

// Program returns the definition of the winners command and all its subcommands.
func Program() cmdline.Program {
	hints := map[string]string{"lookup": lookupHint, "query": lookupHint, "get": lookupHint}
	return cmdline.Program{IsUsageError: isUsageError, Hints: hints, Command: cmdline.Command{
		Name:      "winners",
		Arguments: "COMMAND [ARGUMENTS] [FLAGS]",
		Summary:   "Precompute, look up and export answers for Josephus and Predict the Winner",
		Help: `
  winners precompute                      store the winners for N, K up to 500
  winners josephus 41 3                   look up a winner; solve it if needed
  winners josephus 41 3 --cached-only     look up a winner without solving
  winners export josephus -o winners.csv  export the stored winners

In Josephus, N players sit in a circle, in seats numbered 1 to N. Every K-th
player is eliminated until only the winner remains. In Predict the Winner, two
players take turns removing a score from either end of an array, and the higher
total wins.

A question is one game to solve: a circle (N and K) or an array of scores.
Answers are exact, and are stored in a SQLite cache. The josephus and predict
commands look a question up in the cache, and solve and store it if it is not
there. With --cached-only, they return only cached answers.

Run 'winners COMMAND --help' for more information about a command, or
'winners --version' to print the version.`,
		Flags: flags{dbFlag, noCacheFlag, readOnlyFlag, noLimitFlag, quietFlag},
		Commands: []cmdline.Command{
			josephusCommand(), predictCommand(), batchCommand(), generateCommand(),
			orderCommand(), findKCommand(), findNCommand(), plotCommand(),
			precomputeCommand(), exportCommand(), statsCommand(), verifyCommand(), mergeCommand(), clearCommand(),
			completionCommand(),
		},
	}}
}

// isUsageError reports whether err was caused by incorrect usage, invalid input
// or an exceeded limit.
func isUsageError(err error) bool {
	_, isConflict := errors.AsType[files.ConflictError](err)
	_, isInputError := errors.AsType[*records.Error](err)
	_, isColumnError := errors.AsType[output.ColumnError](err)
	isInvalid := errors.Is(err, solve.ErrInvalid) || errors.Is(err, solve.ErrTooLarge)
	return isConflict || isInputError || isColumnError || isInvalid || errors.Is(err, output.ErrNotUTF8)
}

// An env contains the settings that all commands share.
type env struct {
	*console.Console
	cache  cacheLocation
	out    files.Output
	limits game.Limits
}

func newEnv(inv *cmdline.Invocation) env {
	inv.Quiet = inv.Has(quietFlag)
	e := env{Console: inv.Console, cache: cacheFromFlags(inv)}
	e.limits = game.Limits{Disabled: inv.Has(noLimitFlag), OverrideFlag: noLimitFlag.String()}
	if inv.Has(outputFlag) && inv.Value(outputFlag) == "" {
		inv.UsageErrorf("--output is empty; specify a file, or - for standard output")
	}
	var err error
	e.out, err = files.NewOutput(cmp.Or(inv.Value(outputFlag), "-"), e.cache.path, inv.Stdout)
	inv.Fail(err)
	return e
}

// checkCost records an error if the cost exceeds the limits. It calls cost only
// if no error has been recorded, because the options may otherwise be invalid.
func (e env) checkCost(inv *cmdline.Invocation, cost func() game.Cost) {
	if inv.OK() {
		inv.Fail(e.limits.Check(cost()))
	}
}

// findInput returns the input that arg names. If that is a terminal, it prompts
// the user to type.
func (e env) findInput(arg string) (files.Input, error) {
	if arg == "-" && console.IsTerminal(os.Stdin) {
		e.PromptForInput()
	}
	return e.out.FindInput(arg)
}

// trimInputLabel removes a pasted label such as "Input:" from the start of the arguments.
func trimInputLabel(args []string) []string {
	if len(args) == 0 {
		return nil
	}
	first := records.TrimInputLabel(args[0])
	if first == "" && args[0] != "" { // The label was an argument of its own.
		return args[1:]
	}
	return append([]string{first}, args[1:]...)
}

// isInteractive reports whether the output may be a terminal.
func (e env) isInteractive() bool { return e.out.IsDevice() || !e.out.IsFile() && e.Stdout.IsTerminal }
