package cmdline

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/number"
)

// An Invocation contains the flags and arguments of one run of a command.
//
// It records the first error that occurs, so a command can parse all of its
// flags without checking for an error after each one. Once an error has been
// recorded, the methods are still safe to call, but their results are
// meaningless.
type Invocation struct {
	*console.Console
	Args []string

	line       commandLine
	usage      string
	cliContext *cli.Context
	err        error
	closers    []io.Closer
}

// Context returns the command's context, for use when reading a file named by a flag.
func (inv *Invocation) Context() context.Context { return inv.cliContext.Context }

// OK reports whether no error has been recorded.
func (inv *Invocation) OK() bool { return inv.err == nil }

// Fail records err, unless it is nil or an error has already been recorded.
func (inv *Invocation) Fail(err error) {
	if inv.err == nil {
		inv.err = err
	}
}

// UsageError records err, if it is not nil, as a usage error.
func (inv *Invocation) UsageError(err error) { inv.Fail(WrapUsageError(err)) }

// UsageErrorf records a usage error with a formatted message.
func (inv *Invocation) UsageErrorf(format string, args ...any) {
	inv.Fail(UsageErrorf(format, args...))
}

// SyntaxErrorf records a usage error whose message ends with the command's synopsis.
func (inv *Invocation) SyntaxErrorf(format string, args ...any) {
	inv.UsageErrorf(format+"; usage: %s", append(args, inv.usage)...)
}

// CloseOnExit arranges for closer to be closed when the command ends. Any error
// from Close is ignored.
func (inv *Invocation) CloseOnExit(closer io.Closer) { inv.closers = append(inv.closers, closer) }

// ExactArgs returns one positional argument for each name. It records an error
// if there are too few or too many arguments.
func (inv *Invocation) ExactArgs(names ...string) []string {
	switch {
	case len(inv.Args) < len(names):
		inv.SyntaxErrorf("missing argument %s", names[len(inv.Args)])
		return make([]string, len(names))
	case len(inv.Args) > len(names):
		inv.SyntaxErrorf("unexpected argument %s", number.Quote(inv.Args[len(names)]))
	}
	return inv.Args[:len(names)]
}

// Specified returns the subset of flags that the user specified.
func (inv *Invocation) Specified(flags ...Flag) (given []Flag) {
	for _, f := range flags {
		name := f.names[0]
		if inv.cliContext.IsSet(name) && (!f.isBool || inv.cliContext.Bool(name)) {
			given = append(given, f)
		}
	}
	return given
}

// Has reports whether the user specified any of the flags.
func (inv *Invocation) Has(flags ...Flag) bool { return len(inv.Specified(flags...)) > 0 }

// Accepts reports whether f is one of the command's own flags.
func (inv *Invocation) Accepts(f Flag) bool {
	_, ok := findFlag(inv.line.command.Flags, f.String())
	return ok
}

// Value returns the value of f, or "" if it was not specified.
func (inv *Invocation) Value(f Flag) string { return inv.cliContext.String(f.names[0]) }

// Values returns the distinct values that were specified for f, in order.
func (inv *Invocation) Values(f Flag) (values []string) {
	for _, given := range inv.line.flags {
		_, ok := findFlag([]Flag{f}, given.name)
		if value, _ := given.valueFor(f); ok && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// RejectFlags records an error if any of the flags was specified. The message
// says that the flag cannot be used with what.
func (inv *Invocation) RejectFlags(what string, flags ...Flag) {
	if given := inv.Specified(flags...); len(given) > 0 {
		inv.UsageErrorf("%s cannot be used with %s", given[0], what)
	}
}

// ParseValue returns the result of parse(name, text), and records any error as
// a usage error. The name identifies the value in error messages.
func ParseValue[T any](inv *Invocation, name, text string, parse func(name, text string) (T, error)) T {
	value, err := parse(name, text)
	inv.UsageError(err)
	return value
}

// ParseFlag parses the value of f, and records any error as a usage error. It
// returns fallback if the flag was not specified.
func ParseFlag[T any](inv *Invocation, f Flag, fallback T, parse func(name, text string) (T, error)) T {
	if !inv.Has(f) {
		return fallback
	}
	return ParseValue(inv, f.String(), inv.Value(f), parse)
}

// ParseChoice returns the value of a flag that was declared with [WithChoices],
// or fallback if the flag was not specified.
func ParseChoice[T ~string](inv *Invocation, f Flag, fallback T) T {
	if !inv.Has(f) {
		return fallback
	}
	return T(inv.MatchChoice(f.String(), inv.Value(f), f.completions("")))
}

// MatchChoice returns the choice that equals word, ignoring case. If there is
// none, it records a usage error and returns "".
func (inv *Invocation) MatchChoice(name, word string, choices []string) string {
	if chosen := strings.ToLower(word); slices.Contains(choices, chosen) {
		return chosen
	}
	inv.UsageErrorf("invalid value %s for %s: must be %s", number.Quote(word), name, JoinOr(choices))
	return ""
}

// JoinOr joins words in the form "a, b or c".
func JoinOr(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
