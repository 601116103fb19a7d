// Package cmdline implements the generic parts of the command line: declaring
// and parsing flags, help, shell completion and exit statuses. The commands
// themselves are defined in package app.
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

// A Program is a tree of commands. Every command also accepts the root
// command's flags, but its help lists only its own.
type Program struct {
	Command
	IsUsageError func(error) bool // Reports whether an error should exit with status 2.
	// Hints maps words that users mistake for top-level commands to advice on what to
	// run instead.
	Hints map[string]string
}

// A Command is either a runnable command, which has a Prepare function, or a
// group of subcommands.
type Command struct {
	Name, Arguments, Summary string
	Help                     string // Examples, followed by a description.
	Commands                 []Command

	Flags       []Flag
	Unsupported []Flag // Flags of the root command that this command rejects.
	// Conflicts are checked before Prepare is called, so Prepare never sees two flags
	// that conflict.
	Conflicts []Conflict
	// Prepare parses the flags and arguments, and returns the job to run. The job is
	// not run if the Invocation has recorded an error.
	Prepare func(*Invocation) Job
}

// A Job does the work of a command.
type Job = func(context.Context) error

// helpTemplate is the urfave/cli template for a command's help page.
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

// Main runs the program with the given arguments, and returns the exit status.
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
	// urfave/cli runs a regular expression for every flag that is declared to it, so
	// declare only the flags that the user specified.
	app := &cli.App{
		Name:           p.Name,
		HideHelp:       true,                         // splitArgs has already handled --help.
		ExitErrHandler: func(*cli.Context, error) {}, // By default, urfave/cli prints errors and exits.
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

// usage returns the synopsis of the command that line names.
func (p Program) usage(line commandLine) string {
	return strings.TrimSpace(strings.Join(slices.Concat([]string{p.Name}, line.path, []string{line.command.Arguments}), " "))
}

// helpCommand converts the command that line names to a [cli.Command] with the
// fields that the help template uses.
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

// flagsOf returns the flags that c accepts: its own, followed by the root command's.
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

// version returns the module version from the build information. For a build in
// a Git checkout, the version includes the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(unknown)"
}
