package cmdline

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// A Flag describes a command-line flag. Each flag is declared once, as a
// variable, and is looked up through that variable, so a misspelled name does
// not compile. Numeric flags are declared as strings, so that package number
// parses all numbers.
type Flag struct {
	names       []string // The primary name, followed by the short name if there is one.
	help        string
	group       Group
	isBool      bool
	repeatable  bool
	completions func(command string) []string
}

// String returns the flag's name with its dashes, such as "-k" or "--format".
func (f Flag) String() string {
	if len(f.names[0]) == 1 {
		return "-" + f.names[0]
	}
	return "--" + f.names[0]
}

// A Group is the title of the help section that lists a set of flags.
type Group string

// StringFlag declares a flag that takes a value. A back-quoted word in help is
// used as the name of the value. The help may have several lines.
func (g Group) StringFlag(name, help string, short ...string) Flag {
	return Flag{names: append([]string{name}, short...), help: help, group: g}
}

// BoolFlag declares a Boolean flag. Setting it to false is the same as omitting it.
func (g Group) BoolFlag(name, help string, short ...string) Flag {
	return Flag{names: append([]string{name}, short...), help: help, group: g, isBool: true}
}

// WithChoices returns a copy of f whose value must be one of choices. Use
// [ParseChoice] to get the value.
func WithChoices[T ~string](f Flag, choices ...T) Flag {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	return f.WithCompletions(func(string) []string { return words })
}

// Repeatable returns a copy of f that may be specified several times with
// different values. Use [Invocation.Values] to get them.
func (f Flag) Repeatable() Flag {
	f.repeatable = true
	return f
}

// WithCompletions returns a copy of f that uses the given function for tab
// completion of its value. The function receives the name of the command.
func (f Flag) WithCompletions(completions func(command string) []string) Flag {
	f.completions = completions
	return f
}

// A Conflict is a flag and the flags that cannot be used with it.
type Conflict struct {
	flag   Flag
	others []Flag
}

// Excludes declares that f cannot be used with any of the other flags.
func (f Flag) Excludes(others ...Flag) Conflict { return Conflict{f, others} }

func (f Flag) declare() cli.Flag {
	name, aliases, group := f.names[0], f.names[1:], string(f.group)
	usage := strings.ReplaceAll(f.help, "\n", "\n\t") // The tab aligns continuation lines.
	if f.isBool {
		return &cli.BoolFlag{Name: name, Aliases: aliases, Usage: usage, Category: group, DisableDefaultText: true}
	}
	return &cli.StringFlag{Name: name, Aliases: aliases, Usage: usage, Category: group}
}

// findFlag returns the flag that arg names. The name may have one dash or two.
func findFlag(flags []Flag, arg string) (_ Flag, ok bool) {
	name := strings.TrimPrefix(strings.TrimPrefix(arg, "-"), "-")
	if i := slices.IndexFunc(flags, func(f Flag) bool { return slices.Contains(f.names, name) }); i >= 0 {
		return flags[i], true
	}
	return Flag{}, false
}
