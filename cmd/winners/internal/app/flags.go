package app

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/winners/winners/cmd/winners/internal/input"
	"github.com/winners/winners/solve"
)

// defaultMax is the end of an omitted range.
const defaultMax = 500

func quote(text string) string { return input.Quote(text) }

// valueFlag declares a flag with a value. Even a number is taken as text, so that
// one parser reads every number.
func valueFlag(name, help string, aliases ...string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: help, Aliases: aliases}
}

func switchFlag(name, help string, aliases ...string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: help, Aliases: aliases, DisableDefaultText: true}
}

func globalFlags() []cli.Flag {
	return []cli.Flag{
		valueFlag("db", "keep the cache at `PATH` (default: $WINNERS_DB, else in the user's cache folder)"),
		switchFlag("no-cache", "solve without opening or creating a cache"),
		switchFlag("no-limit", "lift the limits on work and size"),
		switchFlag("quiet", "show no progress or summary", "q"),
	}
}

func rangeFlags() []cli.Flag {
	return []cli.Flag{
		valueFlag("n", "numbers of players, as a `RANGE`: A..B, or one number"),
		valueFlag("k", "steps, as a `RANGE`"),
		valueFlag("max", "make an omitted range 1..`N`"),
	}
}

// ranges reads the range flags. An omitted range is 1..--max, or else omitted.
func (c *call) ranges(omitted solve.Range) (n, k solve.Range, err error) {
	if c.flags.IsSet("max") {
		omitted.From = 1
		if omitted.To, err = c.positive("max", 0); err != nil {
			return n, k, err
		}
	}
	if n, err = c.span("n", omitted); err != nil {
		return n, k, err
	}
	k, err = c.span("k", omitted)
	return n, k, err
}

func defaultRange() solve.Range { return solve.Range{From: 1, To: defaultMax} }

func (c *call) span(flag string, omitted solve.Range) (solve.Range, error) {
	if !c.flags.IsSet(flag) {
		return omitted, nil
	}
	r, err := input.Range(dashed(flag), c.flags.String(flag))
	return r, usage(err)
}

func (c *call) positive(flag string, omitted int64) (int64, error) {
	if !c.flags.IsSet(flag) {
		return omitted, nil
	}
	value, err := input.Positive(dashed(flag), c.flags.String(flag))
	return value, usage(err)
}

// choice reads a flag whose value is one of a few words.
func choice[T ~string](c *call, flag string, omitted T, choices []T) (T, error) {
	if !c.flags.IsSet(flag) {
		return omitted, nil
	}
	return oneOf(dashed(flag), c.flags.String(flag), choices)
}

func oneOf[T ~string](name, word string, choices []T) (T, error) {
	if chosen := T(strings.ToLower(word)); slices.Contains(choices, chosen) {
		return chosen, nil
	}
	return "", usagef("%s is %s; it must be %s", name, quote(word), either(choices))
}

// either lists words as "a, b or c".
func either[T ~string](choices []T) string {
	all, last := words(choices), len(choices)-1
	return fmt.Sprintf("%s or %s", strings.Join(all[:last], ", "), all[last])
}

func words[T ~string](choices []T) []string {
	all := make([]string, len(choices))
	for i, word := range choices {
		all[i] = string(word)
	}
	return all
}

// given returns those of the flags that were given, as they are typed.
func (c *call) given(flags ...string) (typed []string) {
	for _, flag := range flags {
		if c.flags.IsSet(flag) {
			typed = append(typed, dashed(flag))
		}
	}
	return typed
}

// atMostOne refuses flags that exclude each other.
func (c *call) atMostOne(flags ...string) error {
	if typed := c.given(flags...); len(typed) > 1 {
		return usagef("%s and %s cannot be used together", typed[0], typed[1])
	}
	return nil
}

// without refuses flags that mean nothing to what was asked for.
func (c *call) without(asked string, flags ...string) error {
	if typed := c.given(flags...); len(typed) > 0 {
		return usagef("%s does not apply to %s", typed[0], asked)
	}
	return nil
}

// games are the first argument of batch and export.
var games = []string{"josephus", "predict"}

// game takes that argument.
func (c *call) game() (string, error) {
	if len(c.args) == 0 {
		return "", c.usagef("the game is missing")
	}
	word := c.args[0]
	c.args = c.args[1:]
	return oneOf("the game", word, games)
}
