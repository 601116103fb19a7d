// Package app is the commands of winners: a file for each, and the flags that several share.
//
// A command's file reads top to bottom. It declares its flags and their conflicts, reads them
// into a plain struct, and runs from that alone.
package app

import (
	"cmp"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/game"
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
		Flags: flags{dbFlag, noCacheFlag, readOnlyFlag, noLimitFlag, quietFlag},
		Commands: []cmdline.Command{
			precomputeCommand(), josephusCommand(), predictCommand(), batchCommand(), exportCommand(),
			orderCommand(), findKCommand(), findNCommand(), plotCommand(),
			statsCommand(), verifyCommand(), mergeCommand(), clearCommand(), completionCommand(),
		},
	}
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
	e.out, err = files.NewOutput(cmp.Or(l.Text(outputFlag), "-"), e.cache.path, l.Console)
	l.Fail(err)
	return e
}

// check refuses a cost that is past the limits. It asks for the cost only if the line is sound.
func (e env) check(l *cmdline.Line, cost func() game.Cost) {
	if l.OK() {
		l.Fail(e.limits.Check(cost()))
	}
}
