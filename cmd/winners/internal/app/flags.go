package app

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/solve"
)

// defaultMax is the end of an omitted range.
const defaultMax = 500

func quote(text string) string { return number.Quote(text) }

// A flag is declared once, as a variable, and read through that; so a mistyped
// name does not compile.
type flag interface {
	fmt.Stringer // It gives the flag as it is typed.
	key() string
	declare() cli.Flag
}

type declaration struct {
	name, help string
	aliases    []string
}

func (d declaration) key() string    { return d.name }
func (d declaration) String() string { return dashed(d.name) }

// A valueFlag takes a value. Even a number is taken as text, so that one parser
// reads every number.
type valueFlag struct{ declaration }

func newValue(name, help string, aliases ...string) valueFlag {
	return valueFlag{declaration{name, help, aliases}}
}

func (f valueFlag) declare() cli.Flag {
	return &cli.StringFlag{Name: f.name, Usage: f.help, Aliases: f.aliases}
}

// A listFlag is a valueFlag that may be repeated.
type listFlag struct{ declaration }

func (f listFlag) declare() cli.Flag { return &cli.StringSliceFlag{Name: f.name, Usage: f.help} }

// A switchFlag is on or off.
type switchFlag struct {
	declaration
	hidden bool // From help.
}

func newSwitch(name, help string, aliases ...string) switchFlag {
	return switchFlag{declaration: declaration{name, help, aliases}}
}

func (f switchFlag) declare() cli.Flag {
	return &cli.BoolFlag{Name: f.name, Usage: f.help, Aliases: f.aliases, Hidden: f.hidden, DisableDefaultText: true}
}

func declare(flags []flag) (declared []cli.Flag) {
	for _, f := range flags {
		declared = append(declared, f.declare())
	}
	return declared
}

func (c *call) has(f flag) bool            { return c.parsed.IsSet(f.key()) }
func (c *call) value(f valueFlag) string   { return c.parsed.String(f.name) }
func (c *call) values(f listFlag) []string { return c.parsed.StringSlice(f.name) }
func (c *call) on(f switchFlag) bool       { return c.parsed.Bool(f.name) }

var (
	dbFlag      = newValue("db", "keep the cache at `PATH` (default: $WINNERS_DB, else in the user's cache folder)")
	noCacheFlag = newSwitch("no-cache", "solve without opening or creating a cache")
	noLimitFlag = newSwitch("no-limit", "lift the limits on work and size")
	quietFlag   = newSwitch("quiet", "show no progress or summary", "q")

	nRangeFlag = newValue("n", "numbers of players, as a `RANGE`: A..B, or one number")
	kRangeFlag = newValue("k", "steps, as a `RANGE`")
	maxFlag    = newValue("max", "make an omitted range 1..`N`")
	rangeFlags = []flag{nRangeFlag, kRangeFlag, maxFlag}
)

// globalFlags returns the flags of every command. One whose job is the cache takes
// --no-cache only to say why it cannot be used.
func globalFlags(needsCache bool) []flag {
	noCache := noCacheFlag
	noCache.hidden = needsCache
	return []flag{dbFlag, noCache, noLimitFlag, quietFlag}
}

// ranges reads the range flags. An omitted range is 1..--max, or else omitted.
func (c *call) ranges(omitted solve.Range) (n, k solve.Range, err error) {
	if c.has(maxFlag) {
		omitted.From = 1
		if omitted.To, err = c.positive(maxFlag, 0); err != nil {
			return n, k, err
		}
	}
	if n, err = c.span(nRangeFlag, omitted); err != nil {
		return n, k, err
	}
	k, err = c.span(kRangeFlag, omitted)
	return n, k, err
}

func defaultRange() solve.Range { return solve.Range{From: 1, To: defaultMax} }

func (c *call) span(f valueFlag, omitted solve.Range) (solve.Range, error) {
	if !c.has(f) {
		return omitted, nil
	}
	return parseRange(f.String(), c.value(f))
}

func parseRange(name, text string) (solve.Range, error) {
	r, err := number.ParseRange(name, text)
	return solve.Range(r), usage(err)
}

func (c *call) positive(f valueFlag, omitted int64) (int64, error) {
	if !c.has(f) {
		return omitted, nil
	}
	value, err := number.Positive(f.String(), c.value(f))
	return value, usage(err)
}

// choice reads a flag whose value is one of a few words.
func choice[T ~string](c *call, f valueFlag, omitted T, choices []T) (T, error) {
	if !c.has(f) {
		return omitted, nil
	}
	return oneOf(f.String(), c.value(f), choices)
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
	if last == 0 {
		return all[0]
	}
	return fmt.Sprintf("%s or %s", strings.Join(all[:last], ", "), all[last])
}

func words[T ~string](choices []T) []string {
	all := make([]string, len(choices))
	for i, word := range choices {
		all[i] = string(word)
	}
	return all
}

// given returns those of the flags that were given.
func (c *call) given(flags ...flag) []flag {
	return slices.DeleteFunc(slices.Clone(flags), func(f flag) bool { return !c.has(f) })
}

// atMostOne refuses flags that exclude each other.
func (c *call) atMostOne(flags ...flag) error {
	if typed := c.given(flags...); len(typed) > 1 {
		return usagef("%s and %s cannot be used together", typed[0], typed[1])
	}
	return nil
}

// without refuses flags that mean nothing to what was asked for.
func (c *call) without(asked string, flags ...flag) error {
	if typed := c.given(flags...); len(typed) > 0 {
		return usagef("%s does not apply to %s", typed[0], asked)
	}
	return nil
}

// takeWord takes the first argument, which is one of a few words.
func (c *call) takeWord(name string, choices []string) (string, error) {
	if len(c.args) == 0 {
		return "", c.usagef("%s is missing", name)
	}
	word := c.args[0]
	c.args = c.args[1:]
	return oneOf(name, word, choices)
}
