package cmdline

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"
)

// A Flag is declared once, as a variable, and read through that; so a mistyped name does not compile.
type Flag interface {
	fmt.Stringer // It gives the flag as it is typed.
	declare(hidden bool) cli.Flag
	isGiven(*cli.Context) bool
}

type declaration struct {
	name, help string
	aliases    []string
}

func (d declaration) String() string                   { return dashed(d.name) }
func (d declaration) isGiven(parsed *cli.Context) bool { return parsed.IsSet(d.name) }

// A Value is a flag that takes a value. Even a number is taken as text, so that one parser
// reads every number.
type Value struct {
	declaration
	suggest func(subject string) []string
}

// NewValue declares a Value. A word of its help in back quotes names the value.
func NewValue(name, help string, aliases ...string) Value {
	return Value{declaration: declaration{name, help, aliases}}
}

// NewChoice declares a Value that is one of a few words, which end its help. [Choose] reads it.
func NewChoice[T ~string](name, help string, choices []T) Value {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	return NewValue(name, help+": "+Either(words)).Suggesting(func(string) []string { return words })
}

// Suggesting returns the flag with the values that Tab offers, for a command or its subject.
func (f Value) Suggesting(suggest func(subject string) []string) Value {
	f.suggest = suggest
	return f
}

func (f Value) declare(hidden bool) cli.Flag {
	return &cli.StringFlag{Name: f.name, Usage: f.help, Aliases: f.aliases, Hidden: hidden}
}

// A List is a flag that takes a value, and may be repeated.
type List struct{ declaration }

// NewList declares a List.
func NewList(name, help string) List { return List{declaration{name: name, help: help}} }

func (f List) declare(hidden bool) cli.Flag {
	return &cli.StringSliceFlag{Name: f.name, Usage: f.help, Hidden: hidden}
}

// A Switch is a flag that is on or off. One that is off counts as not given.
type Switch struct{ declaration }

// NewSwitch declares a Switch.
func NewSwitch(name, help string, aliases ...string) Switch {
	return Switch{declaration{name, help, aliases}}
}

func (f Switch) isGiven(parsed *cli.Context) bool { return parsed.Bool(f.name) }

func (f Switch) declare(hidden bool) cli.Flag {
	return &cli.BoolFlag{Name: f.name, Usage: f.help, Aliases: f.aliases, Hidden: hidden, DisableDefaultText: true}
}

func declare(flags, hidden []Flag) (declared []cli.Flag) {
	for _, f := range flags {
		declared = append(declared, f.declare(slices.ContainsFunc(hidden, func(h Flag) bool { return h.String() == f.String() })))
	}
	return declared
}

// A Conflict fails a line whose flags do not go together.
type Conflict func(*Line)

// Exclusive is the conflict between any two of some flags.
func Exclusive(flags ...Flag) Conflict {
	return func(l *Line) {
		if given := l.Given(flags...); len(given) > 1 {
			l.Refusef("%s and %s cannot be used together", given[0], given[1])
		}
	}
}

// Excludes is the conflict between a flag and each of some others.
func Excludes(flag Flag, others ...Flag) Conflict {
	return func(l *Line) {
		for _, other := range others {
			Exclusive(flag, other)(l)
		}
	}
}

// NotFor is the conflict between one of a command's subjects and some flags.
func NotFor(subject string, flags ...Flag) Conflict {
	return func(l *Line) {
		NotWhen(l.Command+" "+subject, func(l *Line) bool { return l.Subject == subject }, flags...)(l)
	}
}

// NotWhen is the conflict between some flags and a line that asks for what.
func NotWhen(what string, asks func(*Line) bool, flags ...Flag) Conflict {
	return func(l *Line) {
		if given := l.Given(flags...); len(given) > 0 && asks(l) {
			l.Refusef("%s does not apply to %s", given[0], what)
		}
	}
}
