// Package cmdline is the machinery of a command line: declaring and reading flags, help, completion
// and exit statuses. It knows no command.
package cmdline

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/signals"
)

// A Program is a tree of commands. Each takes the flags of its root too, but lists only its own.
type Program struct {
	Command
	IsUsageError func(error) bool // Whether an error of a command is one of usage.
	// Hints maps words that users mistake for top-level commands to advice on what to run instead.
	Hints map[string]string
}

// A Command is one thing that the program does, or else a choice of some.
type Command struct {
	Name, Arguments, Summary string
	Help                     string // Examples, then a description.
	Commands                 []Command

	Flags       []Flag
	Unsupported []Flag // Those of the program's flags that make no sense here.
	// Conflicts are checked before Read is called, so Read never sees two flags that conflict.
	Conflicts []Conflict
	// Prepare reads the flags and arguments, and returns the job that they ask for. That is not run
	// if the line has failed.
	Prepare func(*Invocation) Job
}

// A Job is the work of a command.
type Job = func(context.Context) error

// helpTemplate is the library's template for a command's help.
const helpTemplate = `{{.Usage}}.

Usage: {{.UsageText}}

Examples:
{{.Description}}
{{with .VisibleCommands}}
Commands:
{{range .}}  {{.Name}}{{"\t"}}{{.Usage}}
{{end}}{{end}}{{range .VisibleFlagCategories}}
{{.Name}}:
{{range .Flags}}  {{.}}
{{end}}{{end}}`

// Main runs the program on its arguments, and returns the exit status.
func (p Program) Main(args []string) int {
	ctx, con := signals.Context(), console.New()
	return p.reportExit(ctx, con, p.run(ctx, con, args))
}

func (p Program) run(ctx context.Context, con *console.Console, args []string) error {
	if len(args) > 0 && args[0] == completeCommand {
		return p.complete(con.Stdout, args[1:])
	}
	line := p.splitArgs(args)
	switch {
	case line.has("version", "v") && len(line.path)+len(line.args) == 0:
		_, err := fmt.Fprintln(con.Stdout, p.Name, "version", version())
		return err
	case len(args) == 0, line.wantsHelp && (line.command.Prepare != nil || len(line.args) == 0):
		cli.HelpPrinter(con.Stdout, helpTemplate, p.helpCommand(line))
		return nil
	case line.has("version", "v"):
		return UsageErrorf("-v and --version print the version and cannot be used with a command (there is no verbose mode)")
	}
	given, err := p.validateFlags(line)
	if err != nil {
		return err
	}
	// The library runs a regular expression for each flag that it is shown, so it sees only those given.
	app := &cli.App{
		Name:           p.Name,
		HideHelp:       true,                         // It is found among the words, wherever it stands.
		ExitErrHandler: func(*cli.Context, error) {}, // Left to itself, the library prints errors, and exits.
		OnUsageError:   func(_ *cli.Context, err error, _ bool) error { return WrapUsageError(err) },
		Action: func(cliContext *cli.Context) error {
			return line.command.run(&Invocation{Console: con, Args: line.args, line: line, usage: p.usage(line), cliContext: cliContext})
		},
	}
	for _, f := range given.flags {
		app.Flags = append(app.Flags, f.declare())
	}
	return app.RunContext(ctx, append([]string{p.Name}, given.args...))
}

// usage returns how the command that some words lead to is typed.
func (p Program) usage(line commandLine) string {
	return strings.TrimSpace(strings.Join(slices.Concat([]string{p.Name}, line.path, []string{line.command.Arguments}), " "))
}

// helpCommand returns the library's form of the command that some words lead to, with what its help shows.
func (p Program) helpCommand(line commandLine) *cli.Command {
	c := line.command
	help := &cli.Command{Name: c.Name, Usage: c.Summary, UsageText: p.usage(line), Description: strings.TrimPrefix(c.Help, "\n")}
	for _, f := range c.Flags {
		help.Flags = append(help.Flags, f.declare())
	}
	for _, sub := range c.Commands {
		help.Subcommands = append(help.Subcommands, &cli.Command{Name: sub.Name, Usage: sub.Summary})
	}
	return help
}

// flagsOf returns the flags that a command takes: its own, and then the program's.
func (p Program) flagsOf(c Command) []Flag {
	return slices.Concat(c.Flags, slices.DeleteFunc(slices.Clone(p.Flags), func(f Flag) bool {
		_, isListed := findFlag(c.Flags, f.names[0])
		_, isUnsupported := findFlag(c.Unsupported, f.names[0])
		return isListed || isUnsupported
	}))
}

func (c Command) run(inv *Invocation) error {
	for _, conflict := range c.Conflicts {
		if others := inv.Specified(conflict.others...); inv.Has(conflict.flag) && len(others) > 0 {
			return UsageErrorf("%s cannot be used with %s", conflict.flag, others[0])
		}
	}
	job := c.Prepare(inv)
	for _, closer := range inv.closers {
		defer func() { _ = closer.Close() }()
	}
	if !inv.OK() {
		return inv.err
	}
	return job(inv.Context())
}

// version returns the module version that Go recorded in the program. For a
// build in a checkout, that holds the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(unknown)"
}
