package cmdline

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// A Flag is declared once, as a variable, and read through that; so a mistyped name does not compile.
// Even a number is taken as text, so that one parser reads every number.
type Flag struct {
	names       []string // The first, and then any short one.
	help        string
	group       Group
	isBool      bool
	repeatable  bool
	completions func(command string) []string
}

// String gives the flag as it is typed.
func (f Flag) String() string {
	if len(f.names[0]) == 1 {
		return "-" + f.names[0]
	}
	return "--" + f.names[0]
}

// A Group is the heading under which help lists some flags.
type Group string

// StringFlag declares a flag that takes a value. A word of its help in back quotes names that.
// The help may have several lines.
func (g Group) StringFlag(name, help string, short ...string) Flag {
	return Flag{names: append([]string{name}, short...), help: help, group: g}
}

// BoolFlag declares a flag that is on or off. One that is off counts as not given.
func (g Group) BoolFlag(name, help string, short ...string) Flag {
	return Flag{names: append([]string{name}, short...), help: help, group: g, isBool: true}
}

// MatchChoice returns the flag with the few words that its value may be. [Choose] reads it.
func WithChoices[T ~string](f Flag, choices ...T) Flag {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	return f.WithCompletions(func(string) []string { return words })
}

// Repeatable returns the flag as one whose values add up. [Line.Texts] reads it.
func (f Flag) Repeatable() Flag {
	f.repeatable = true
	return f
}

// WithCompletions returns the flag with the values that Tab offers for a command.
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
	usage := strings.ReplaceAll(f.help, "\n", "\n\t") // A tab lines the next line up with the first.
	if f.isBool {
		return &cli.BoolFlag{Name: name, Aliases: aliases, Usage: usage, Category: group, DisableDefaultText: true}
	}
	return &cli.StringFlag{Name: name, Aliases: aliases, Usage: usage, Category: group}
}

// findFlag returns the flag that a word is, with one dash or two.
func findFlag(flags []Flag, arg string) (_ Flag, ok bool) {
	name := strings.TrimPrefix(strings.TrimPrefix(arg, "-"), "-")
	if i := slices.IndexFunc(flags, func(f Flag) bool { return slices.Contains(f.names, name) }); i >= 0 {
		return flags[i], true
	}
	return Flag{}, false
}
