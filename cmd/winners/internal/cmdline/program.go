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
	IsUsage func(error) bool // Whether an error of a command is one of usage.
	// Hints maps words that users mistake for top-level commands to advice on what to run instead.
	Hints map[string]string
}

// A Command is one thing that the program does, or else a choice of some.
type Command struct {
	Name, Arguments, Summary string
	Help                     string // Examples, then a description.
	Commands                 []Command

	Flags   []Flag
	Refuses []Flag // Those of the program's flags that make no sense here.
	// Conflicts are checked before Read is called, so Read never sees two flags that conflict.
	Conflicts []Conflict
	// Read reads the flags and arguments, and returns the job that they ask for. That is not run
	// if the line has failed.
	Read func(*Line) Job
}

// A Job is the work of a command.
type Job = func(context.Context) error

// helpPage is the library's template for a command's help.
const helpPage = `{{.Usage}}.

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
	ctx, terminal := signals.Context(), console.New()
	return p.conclude(ctx, terminal, p.run(ctx, terminal, args))
}

func (p Program) run(ctx context.Context, terminal *console.Console, args []string) error {
	if len(args) > 0 && args[0] == completeWord {
		return p.complete(terminal.Stdout, args[1:])
	}
	w := p.sortWords(args)
	switch {
	case w.has("version", "v") && len(w.path)+len(w.args) == 0:
		_, err := fmt.Fprintln(terminal.Stdout, p.Name, "version", version())
		return err
	case len(args) == 0, w.wantsHelp && (w.command.Read != nil || len(w.args) == 0):
		cli.HelpPrinter(terminal.Stdout, helpPage, p.helpOf(w))
		return nil
	case w.has("version", "v"):
		return Usagef("-v and --version print the version and cannot be used with a command (there is no verbose mode)")
	}
	given, err := p.givenFlags(w)
	if err != nil {
		return err
	}
	// The library runs a regular expression for each flag that it is shown, so it sees only those given.
	app := &cli.App{
		Name:           p.Name,
		HideHelp:       true,                         // It is found among the words, wherever it stands.
		ExitErrHandler: func(*cli.Context, error) {}, // Left to itself, the library prints errors, and exits.
		OnUsageError:   func(_ *cli.Context, err error, _ bool) error { return Usage(err) },
		Action: func(parsed *cli.Context) error {
			return w.command.run(&Line{Console: terminal, Args: w.args, words: w, usage: p.usage(w), parsed: parsed})
		},
	}
	for _, f := range given.flags {
		app.Flags = append(app.Flags, f.declare())
	}
	return app.RunContext(ctx, append([]string{p.Name}, given.words...))
}

// usage returns how the command that some words lead to is typed.
func (p Program) usage(w sortedWords) string {
	return strings.TrimSpace(strings.Join(slices.Concat([]string{p.Name}, w.path, []string{w.command.Arguments}), " "))
}

// helpOf returns the library's form of the command that some words lead to, with what its help shows.
func (p Program) helpOf(w sortedWords) *cli.Command {
	c := w.command
	help := &cli.Command{Name: c.Name, Usage: c.Summary, UsageText: p.usage(w), Description: strings.TrimPrefix(c.Help, "\n")}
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
		_, isRefused := findFlag(c.Refuses, f.names[0])
		return isListed || isRefused
	}))
}

func (c Command) run(l *Line) error {
	for _, conflict := range c.Conflicts {
		if others := l.Given(conflict.others...); l.Has(conflict.flag) && len(others) > 0 {
			return Usagef("%s cannot be used with %s", conflict.flag, others[0])
		}
	}
	job := c.Read(l)
	for _, closer := range l.closers {
		defer func() { _ = closer.Close() }()
	}
	if !l.OK() {
		return l.err
	}
	return job(l.Context())
}

// version returns the module version that Go recorded in the program. For a
// build in a checkout, that holds the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(unknown)"
}
