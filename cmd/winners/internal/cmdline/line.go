package cmdline

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/number"
)

// A Line is the flags and arguments of one run of a command. It keeps its first failure, so
// that they can be read one after another without a check between. After a failure, what it
// returns is harmless but means nothing.
type Line struct {
	*console.Console
	Args []string

	words   sortedWords
	usage   string
	parsed  *cli.Context
	err     error
	closers []io.Closer
}

// Context returns that of the run, for reading a file that a flag names.
func (l *Line) Context() context.Context { return l.parsed.Context }

// OK reports whether nothing has failed.
func (l *Line) OK() bool { return l.err == nil }

// Fail records a failure, unless err is nil or there is one already.
func (l *Line) Fail(err error) { l.err = cmp.Or(l.err, err) }

// Refuse is Fail for wrong usage.
func (l *Line) Refuse(err error) { l.Fail(Usage(err)) }

// Refusef is Refuse with a message.
func (l *Line) Refusef(format string, args ...any) { l.Fail(Usagef(format, args...)) }

// ShowUsagef is Refusef with a message that also shows how the command is used.
func (l *Line) ShowUsagef(format string, args ...any) {
	l.Refusef(format+"; usage: %s", append(args, l.usage)...)
}

// CloseAfter has something closed when the command ends, and ignores any error of that.
func (l *Line) CloseAfter(closer io.Closer) { l.closers = append(l.closers, closer) }

// Want returns an argument for each name, and fails unless there are just so many.
func (l *Line) Want(names ...string) []string {
	switch {
	case len(l.Args) < len(names):
		l.ShowUsagef("missing argument %s", names[len(l.Args)])
		return make([]string, len(names))
	case len(l.Args) > len(names):
		l.ShowUsagef("unexpected argument %s", number.Quote(l.Args[len(names)]))
	}
	return l.Args[:len(names)]
}

// Given returns those of the flags that were given.
func (l *Line) Given(flags ...Flag) (given []Flag) {
	for _, f := range flags {
		name := f.names[0]
		if l.parsed.IsSet(name) && (!f.isSwitch || l.parsed.Bool(name)) {
			given = append(given, f)
		}
	}
	return given
}

// Has reports whether any of the flags was given.
func (l *Line) Has(flags ...Flag) bool { return len(l.Given(flags...)) > 0 }

// Takes reports whether the command has a flag.
func (l *Line) Takes(f Flag) bool {
	_, ok := findFlag(l.words.command.Flags, f.String())
	return ok
}

// Text returns a flag's value, or "".
func (l *Line) Text(f Flag) string { return l.parsed.String(f.names[0]) }

// Texts returns each of the different values that were given for a flag.
func (l *Line) Texts(f Flag) (values []string) {
	for _, given := range l.words.flags {
		_, ok := findFlag([]Flag{f}, given.name)
		if value, _ := given.valueFor(f); ok && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// Forbid fails if a flag was given that does not apply to what the line asks for.
func (l *Line) Forbid(what string, flags ...Flag) {
	if given := l.Given(flags...); len(given) > 0 {
		l.Refusef("%s cannot be used with %s", given[0], what)
	}
}

// Parse returns what parse makes of some text, which its error calls name.
func Parse[T any](l *Line, name, text string, parse func(name, text string) (T, error)) T {
	value, err := parse(name, text)
	l.Refuse(err)
	return value
}

// Read is Parse for the value of a flag, which may be omitted.
func Read[T any](l *Line, f Flag, omitted T, parse func(name, text string) (T, error)) T {
	if !l.Has(f) {
		return omitted
	}
	return Parse(l, f.String(), l.Text(f), parse)
}

// Choose reads a flag from [OneOf].
func Choose[T ~string](l *Line, f Flag, omitted T) T {
	if !l.Has(f) {
		return omitted
	}
	return T(l.OneOf(f.String(), l.Text(f), f.suggest("")))
}

// OneOf returns the choice that a word is, in any case.
func (l *Line) OneOf(name, word string, choices []string) string {
	if chosen := strings.ToLower(word); slices.Contains(choices, chosen) {
		return chosen
	}
	l.Refusef("invalid value %s for %s: must be %s", number.Quote(word), name, Either(choices))
	return ""
}

// Either lists words as "a, b or c".
func Either(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
