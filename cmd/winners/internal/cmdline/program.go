// Package cmdline is the machinery of a command line: declaring and reading flags, conflicts
// between them, completion, signals and exit statuses. It knows no command.
package cmdline

import (
	"context"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/winners/winners/cmd/winners/internal/console"
)

// A Program is some commands, and the flags that they all take.
type Program struct {
	Name, Summary, Help string
	Flags               []Flag
	Commands            []Command
	IsUsage             func(error) bool // Whether an error of a command is one of usage.
}

// A Command is one thing that the program does.
type Command struct {
	Name, Arguments, Summary string
	Help                     string // A description, then examples.

	// Subjects, if any, are the words of which the first argument must be one. Messages call it SubjectName.
	Subjects    []string
	SubjectName string

	Flags     []Flag
	Refuses   []Flag // Those of the program's flags that make no sense here.
	Conflicts []Conflict

	// Read reads the flags and arguments, and returns the job that they ask for. That is not run
	// if the line has failed.
	Read func(*Line) Job
}

// A Job is the work of a command.
type Job = func(context.Context) error

// Main runs the program on its arguments, and returns the exit status.
func (p Program) Main(args []string) int {
	ctx, terminal := untilInterrupted(), console.New()
	return p.conclude(ctx, terminal, p.run(ctx, terminal, args))
}

func (p Program) run(ctx context.Context, terminal *console.Console, args []string) error {
	app := p.newApp(terminal)
	if len(args) > 0 && args[0] == completeWord {
		return p.complete(app, args[1:])
	}
	words, err := reorder(app, args)
	if err != nil {
		return err
	}
	return app.RunContext(ctx, append([]string{app.Name}, words...))
}

func (p Program) newApp(terminal *console.Console) *cli.App {
	// Left to itself, the library prints usage errors to standard output and exits.
	onUsageError := func(_ *cli.Context, err error, _ bool) error { return Usage(err) }
	app := &cli.App{
		Name:                      p.Name,
		HelpName:                  p.Name,
		Usage:                     p.Summary,
		UsageText:                 p.Name + " COMMAND [ARGUMENTS] [FLAGS]",
		Version:                   version(),
		Description:               p.Help,
		DisableSliceFlagSeparator: true,
		HideHelpCommand:           true, // reorder takes care of it.
		Flags:                     declare(p.Flags, nil),
		Writer:                    terminal.Stdout,
		OnUsageError:              onUsageError,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	for _, c := range p.Commands {
		app.Commands = append(app.Commands, &cli.Command{
			Name:            c.Name,
			Usage:           c.Summary,
			UsageText:       strings.TrimSpace(p.Name + " " + c.Name + " " + c.Arguments),
			Description:     c.Help,
			Flags:           declare(slices.Concat(c.Flags, p.Flags), c.Refuses),
			HideHelpCommand: true, // Or else "predict h" would print help.
			OnUsageError:    onUsageError,
			Action:          func(parsed *cli.Context) error { return c.run(terminal, parsed) },
		})
	}
	return app
}

func (c Command) run(terminal *console.Console, parsed *cli.Context) error {
	l := &Line{Console: terminal, Command: c.Name, Args: parsed.Args().Slice(), parsed: parsed}
	if c.Subjects != nil {
		l.takeSubject(c.SubjectName, c.Subjects)
	}
	for _, conflict := range append(c.Conflicts, NotWhen(c.Name, func(*Line) bool { return true }, c.Refuses...)) {
		conflict(l)
	}
	if !l.OK() {
		return l.err
	}
	job := c.Read(l)
	for _, closer := range l.closers {
		defer func() { _ = closer.Close() }()
	}
	if !l.OK() {
		return l.err
	}
	return job(parsed.Context)
}

// version returns the module version that Go recorded in the program. For a
// build in a checkout, that holds the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(unknown)"
}
