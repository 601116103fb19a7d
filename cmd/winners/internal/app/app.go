// Package app is the command line: a file for each command, and beside them the
// flags, limits, messages and exit statuses that they share.
package app

import (
	"context"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/winners/winners/cmd/winners/internal/console"
)

// Main runs the program on its arguments, and returns the exit status.
func Main(args []string) int {
	ctx := untilInterrupted()
	terminal := console.New()
	return conclude(ctx, terminal, run(ctx, terminal, args))
}

func run(ctx context.Context, terminal *console.Console, args []string) error {
	app := newApp(terminal)
	if len(args) > 0 && args[0] == completeWord {
		return complete(app, args[1:])
	}
	words, err := reorder(app, args)
	if err != nil {
		return err
	}
	return app.RunContext(ctx, append([]string{app.Name}, words...))
}

// A command is one thing that the program does.
type command struct {
	name, arguments, summary string
	help                     string // A description, then examples.
	flags                    []flag
	needsCache               bool // Its job is the cache.
	run                      func(*call) error
}

func commands() []command {
	return []command{
		precomputeCommand(), josephusCommand(), predictCommand(), batchCommand(), exportCommand(),
		orderCommand(), findKCommand(), plotCommand(),
		statsCommand(), verifyCommand(), mergeCommand(), clearCommand(), completionCommand(),
	}
}

// A call is one run of a command.
type call struct {
	*console.Console
	ctx    context.Context
	parsed *cli.Context
	args   []string
}

func newApp(terminal *console.Console) *cli.App {
	// Left to itself, the library prints usage errors to standard output and exits.
	onUsageError := func(_ *cli.Context, err error, _ bool) error { return usage(err) }
	app := &cli.App{
		Name:      "winners",
		HelpName:  "winners",
		Usage:     "exact answers for Josephus and Predict the Winner, with a SQLite cache",
		UsageText: "winners COMMAND [ARGUMENTS] [FLAGS]",
		Version:   version(),
		Description: `Examples:
  winners precompute                  store the winners for n and k up to 500
  winners josephus 41 3               who is left of 41, if every 3rd leaves?
  winners predict 1 5 2               does the first player win?
  winners batch predict arrays.txt    answer a whole file
  winners export josephus -o all.csv  write out the table

Run winners COMMAND --help for a command's flags and examples.`,
		DisableSliceFlagSeparator: true,
		HideHelpCommand:           true, // reorder takes care of it.
		Flags:                     declare(globalFlags(false)),
		Writer:                    terminal.Stdout,
		OnUsageError:              onUsageError,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	for _, c := range commands() {
		app.Commands = append(app.Commands, &cli.Command{
			Name:            c.name,
			Usage:           c.summary,
			UsageText:       strings.TrimSpace("winners " + c.name + " " + c.arguments),
			Description:     c.help,
			Flags:           declare(slices.Concat(c.flags, globalFlags(c.needsCache))),
			HideHelpCommand: true, // Or else "predict h" would print help.
			OnUsageError:    onUsageError,
			Action: func(parsed *cli.Context) error {
				call := &call{terminal, parsed.Context, parsed, parsed.Args().Slice()}
				terminal.Quiet = call.on(quietFlag)
				if err := call.checkStdout(); err != nil {
					return err
				}
				return c.run(call)
			},
		})
	}
	return app
}

// version returns the module version that Go recorded in the program. For a
// build in a checkout, that holds the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(unknown)"
}

// wantArgs checks that the command was given an argument for each name.
func (c *call) wantArgs(names ...string) error {
	switch {
	case len(c.args) < len(names):
		return c.usagef("%s is missing", names[len(c.args)])
	case len(c.args) > len(names):
		return c.usagef("there is an extra argument, %s", quote(c.args[len(names)]))
	}
	return nil
}

// usagef returns a usage error that also shows how the command is used.
func (c *call) usagef(format string, args ...any) error {
	return usagef(format+"; usage: %s", append(args, c.parsed.Command.UsageText)...)
}
