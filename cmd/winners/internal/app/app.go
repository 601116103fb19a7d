// Package app is the commands of winners: a file for each, and the flags that several share.
//
// A command's file reads top to bottom. It declares its flags and their conflicts, reads them
// into a plain struct, and runs from that alone.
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

var (
	dbFlag       = cmdline.NewValue("db", "keep the cache at `PATH` (default: $WINNERS_DB, else in the user's cache folder)")
	noCacheFlag  = cmdline.NewSwitch("no-cache", "solve without opening or creating a cache")
	readOnlyFlag = cmdline.NewSwitch("read-only", "use the cache, but neither create nor change it")
	noLimitFlag  = cmdline.NewSwitch("no-limit", "lift the limits on work and size")
	quietFlag    = cmdline.NewSwitch("quiet", "show no progress or summary", "q")
)

// flags is short for a list of them.
type flags = []cmdline.Flag

// Program returns the whole command line.
func Program() cmdline.Program {
	return cmdline.Program{
		Name:    "winners",
		Summary: "exact answers for Josephus and Predict the Winner, with a SQLite cache",
		Help: `Examples:
  winners precompute                  store the winners for n and k up to 500
  winners josephus 41 3               who is left of 41, if every 3rd leaves?
  winners predict 1 5 2               does the first player win?
  winners batch predict arrays.txt    answer a whole file
  winners export josephus -o all.csv  write out the table

Run winners COMMAND --help for a command's flags and examples.`,
		Flags:   flags{dbFlag, noCacheFlag, readOnlyFlag, noLimitFlag, quietFlag},
		IsUsage: isUsage,
		Commands: []cmdline.Command{
			precomputeCommand(), josephusCommand(), predictCommand(), batchCommand(), exportCommand(),
			orderCommand(), findKCommand(), findNCommand(), plotCommand(),
			statsCommand(), verifyCommand(), mergeCommand(), clearCommand(), completionCommand(),
		},
	}
}

// isUsage reports whether an error comes of wrong usage, bad input or a limit.
func isUsage(err error) bool {
	_, ofFile := errors.AsType[files.ClashError](err)
	_, ofInput := errors.AsType[*records.Error](err)
	_, ofColumn := errors.AsType[*output.ColumnError](err)
	return ofFile || ofInput || ofColumn || errors.Is(err, output.ErrNotUTF8) || errors.Is(err, solve.ErrInvalid) || errors.Is(err, solve.ErrTooLarge)
}

// An env is what the flags of every command come to.
type env struct {
	*console.Console
	cache  cache
	out    files.Output
	limits game.Limits
}

func readEnv(l *cmdline.Line) env {
	l.Quiet = l.Has(quietFlag)
	e := env{Console: l.Console, cache: readCache(l), limits: game.Limits{Lifted: l.Has(noLimitFlag), Switch: noLimitFlag.String()}}
	if l.Has(outputFlag) && l.Text(outputFlag) == "" {
		l.Refusef("--output is empty; give a file, or - for standard output")
	}
	var err error
	e.out, err = files.NewOutput(cmp.Or(l.Text(outputFlag), "-"), e.cache.path, l.Stdout)
	l.Fail(err)
	return e
}

// check refuses a cost that is past the limits. It asks for the cost only if the line is sound.
func (e env) check(l *cmdline.Line, cost func() game.Cost) {
	if l.OK() {
		l.Fail(e.limits.Check(cost()))
	}
}

// findInput finds a file that the user named, and says so if it is the keyboard.
func (e env) findInput(typed string) (files.Input, error) {
	if typed == "-" && console.IsTerminal(os.Stdin) {
		e.AwaitTyping()
	}
	return e.out.FindInput(typed)
}

// isWatched reports whether a person may be watching the output.
func (e env) isWatched() bool { return e.out.IsDevice() || !e.out.IsFile() && e.Stdout.IsTerminal }
