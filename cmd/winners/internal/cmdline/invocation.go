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

// A Invocation is the flags and arguments of one run of a command. It keeps its first failure, so
// that they can be read one after another without a check between. After a failure, what it
// returns is harmless but means nothing.
type Invocation struct {
	*console.Console
	Args []string

	line       commandLine
	usage      string
	cliContext *cli.Context
	err        error
	closers    []io.Closer
}

// Context returns that of the run, for reading a file that a flag names.
func (inv *Invocation) Context() context.Context { return inv.cliContext.Context }

// OK reports whether nothing has failed.
func (inv *Invocation) OK() bool { return inv.err == nil }

// Fail records a failure, unless err is nil or there is one already.
func (inv *Invocation) Fail(err error) {
	if inv.err == nil {
		inv.err = err
	}
}

// UsageError is Fail for wrong usage.
func (inv *Invocation) UsageError(err error) { inv.Fail(WrapUsageError(err)) }

// UsageErrorf is Refuse with a message.
func (inv *Invocation) UsageErrorf(format string, args ...any) {
	inv.Fail(UsageErrorf(format, args...))
}

// SyntaxErrorf is Refusef with a message that also shows how the command is used.
func (inv *Invocation) SyntaxErrorf(format string, args ...any) {
	inv.UsageErrorf(format+"; usage: %s", append(args, inv.usage)...)
}

// CloseOnExit has something closed when the command ends, and ignores any error of that.
func (inv *Invocation) CloseOnExit(closer io.Closer) { inv.closers = append(inv.closers, closer) }

// ExactArgs returns an argument for each name, and fails unless there are just so many.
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

// Specified returns those of the flags that were given.
func (inv *Invocation) Specified(flags ...Flag) (given []Flag) {
	for _, f := range flags {
		name := f.names[0]
		if inv.cliContext.IsSet(name) && (!f.isBool || inv.cliContext.Bool(name)) {
			given = append(given, f)
		}
	}
	return given
}

// Has reports whether any of the flags was given.
func (inv *Invocation) Has(flags ...Flag) bool { return len(inv.Specified(flags...)) > 0 }

// Accepts reports whether the command has a flag.
func (inv *Invocation) Accepts(f Flag) bool {
	_, ok := findFlag(inv.line.command.Flags, f.String())
	return ok
}

// Value returns a flag's value, or "".
func (inv *Invocation) Value(f Flag) string { return inv.cliContext.String(f.names[0]) }

// Values returns each of the different values that were given for a flag.
func (inv *Invocation) Values(f Flag) (values []string) {
	for _, given := range inv.line.flags {
		_, ok := findFlag([]Flag{f}, given.name)
		if value, _ := given.valueFor(f); ok && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// RejectFlags fails if a flag was given that does not apply to what the line asks for.
func (inv *Invocation) RejectFlags(what string, flags ...Flag) {
	if given := inv.Specified(flags...); len(given) > 0 {
		inv.UsageErrorf("%s cannot be used with %s", given[0], what)
	}
}

// ParseValue returns what parse makes of some text, which its error calls name.
func ParseValue[T any](inv *Invocation, name, text string, parse func(name, text string) (T, error)) T {
	value, err := parse(name, text)
	inv.UsageError(err)
	return value
}

// ParseFlag is Parse for the value of a flag, which may be omitted.
func ParseFlag[T any](inv *Invocation, f Flag, fallback T, parse func(name, text string) (T, error)) T {
	if !inv.Has(f) {
		return fallback
	}
	return ParseValue(inv, f.String(), inv.Value(f), parse)
}

// ParseChoice reads a flag from [MatchChoice].
func ParseChoice[T ~string](inv *Invocation, f Flag, fallback T) T {
	if !inv.Has(f) {
		return fallback
	}
	return T(inv.MatchChoice(f.String(), inv.Value(f), f.completions("")))
}

// MatchChoice returns the choice that a word is, in any case.
func (inv *Invocation) MatchChoice(name, word string, choices []string) string {
	if chosen := strings.ToLower(word); slices.Contains(choices, chosen) {
		return chosen
	}
	inv.UsageErrorf("invalid value %s for %s: must be %s", number.Quote(word), name, JoinOr(choices))
	return ""
}

// JoinOr lists words as "a, b or c".
func JoinOr(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
