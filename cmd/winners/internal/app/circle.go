package app

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/solve"
)

// This file parses the description of a Josephus game: the arguments N and K,
// and the flags for the counting rule and the seating.

var (
	namesFlag = gameGroup.StringFlag("names", "name the players with a `LIST`, such as Ann,Bo,Cy")
	stepsFlag = gameGroup.StringFlag("steps", "instead of K, use a different step on each turn: a `LIST`\n"+
		`such as "3,-2", or "2.." for 2, 3, 4, ..., or "primes"`).
		WithCompletions(func(string) []string { return []string{"primes"} })
	cardsFlag = gameGroup.StringFlag("cards", "give each seat a card from `LIST`; the first step is K,\n"+
		"and each later step is the eliminated player's card")
	nameFieldFlag = gameGroup.StringFlag("field", "read --names @FILE from one column, as `name=COLUMN`")
	countingFlags = flags{namesFlag, nameFieldFlag, stepsFlag, cardsFlag}

	startFlag     = gameGroup.StringFlag("start", "start counting at seat `S`")
	firstOutFlag  = gameGroup.StringFlag("first-out", "eliminate seat `S` first, then continue from the next seat")
	zeroBasedFlag = gameGroup.BoolFlag("zero-based", "number the seats from 0 instead of 1")
	seatingFlags  = flags{startFlag, firstOutFlag, zeroBasedFlag}

	circleConflicts = conflicts{
		startFlag.Excludes(firstOutFlag),
		stepsFlag.Excludes(cardsFlag, firstOutFlag),
		cardsFlag.Excludes(firstOutFlag),
	}
)

const listHelp = "A LIST is comma-separated, such as 3,2,-1, or @FILE to read it from a file.\n" +
	"A negative step counts in the opposite direction."

func hasRangeArg(inv *cmdline.Invocation) bool {
	return slices.ContainsFunc(inv.Args, func(arg string) bool { return strings.Contains(arg, "..") })
}

// A startSeat is the seat that was passed to --start or --first-out, or the
// first seat by default. Its name identifies the flag or field in error
// messages.
type startSeat struct {
	name string
	seat int64
}

// gameFromFlags returns the game that the seating flags and --steps describe,
// for seats without names. It does not handle --cards.
func gameFromFlags(inv *cmdline.Invocation, e env) (*game.Josephus, startSeat) {
	return namedGameFromFlags(inv, e, nil)
}

// namedGameFromFlags returns the game that the seating flags and --steps
// describe, for seats with the given names, which may be nil. It does not
// handle --cards.
func namedGameFromFlags(inv *cmdline.Invocation, e env, names []string) (*game.Josephus, startSeat) {
	g := &game.Josephus{Seating: game.Seating{FirstSeat: 1, FirstOut: inv.Has(firstOutFlag), Names: names}, Limits: e.limits}
	g.Cache = cacheModeFromFlags(inv)
	if inv.Has(zeroBasedFlag) {
		g.FirstSeat = 0
	}

	text := number.Trim(inv.Value(stepsFlag))
	switch first, isIncreasing := strings.CutSuffix(text, ".."); {
	case strings.EqualFold(text, "primes"):
		g.Rule = game.Primes()
	case isIncreasing && !strings.HasPrefix(text, "@"):
		g.Rule = game.IncreasingSteps(cmdline.ParseValue(inv, "the start of --steps", first, parseStep))
	case inv.Has(stepsFlag):
		g.Rule = game.StepList(readSteps(inv, e, stepsFlag))
	}

	f := startFlag
	if g.FirstOut {
		f = firstOutFlag
	}
	return g, startSeat{f.String(), cmdline.ParseFlag(inv, f, g.FirstSeat, g.ParseSeat)}
}

// circle returns the circle with the given n and k that starts at s. It returns
// an error if the size or the seat is invalid for g.
func (s startSeat) circle(g *game.Josephus, n, k int64) (game.Circle, error) {
	err := g.CheckSize(n)
	if err == nil {
		err = g.CheckSeat(n, s.name, s.seat)
	}
	return game.Circle{Circle: solve.Circle{N: n, K: k}, Offset: s.seat - g.FirstSeat}, err
}

// circlesFromArgs returns the game that the flags describe, and the circles
// that the arguments N and K specify.
func circlesFromArgs(inv *cmdline.Invocation, e env) (*game.Josephus, game.Circles) {
	wanted := []string{"N", "K"}
	if inv.Has(stepsFlag) {
		wanted = wanted[:1]
	}
	inv.Args = trimInputLabel(inv.Args)
	named := cutNamedArgs(inv)
	if len(wanted) == 1 && (len(inv.Args) == 2 || named["K"] != nil) {
		inv.UsageErrorf("--steps cannot be used with K, because it replaces K; pass only N")
	}
	names := readNames(inv, e, playersInArgs(slices.Concat(named["N"], inv.Args, named["K"]), len(wanted)))
	g, start := namedGameFromFlags(inv, e, names)
	cards := readSteps(inv, e, cardsFlag)
	for _, name := range wanted {
		if values := named[name]; len(values) > 1 || values != nil && len(inv.Args) >= len(wanted) {
			inv.SyntaxErrorf("%s was specified twice", name)
		}
	}
	wanted = slices.DeleteFunc(wanted, func(name string) bool { return named[name] != nil })
	args := slices.Concat(named["N"], exactArgsWithImpliedN(inv, max(len(cards), len(g.Names)), wanted...), named["K"])
	inv.Args = args
	if hasRangeArg(inv) {
		inv.RejectFlags("a range", explainFlag, circleMethodFlag, cardsFlag)
	}

	cs := game.Circles{Offset: start.seat - g.FirstSeat}
	switch {
	case cards != nil:
		cs.K.From = cmdline.ParseValue(inv, "k", args[1], parseStep)
		cs.K.To, g.Rule = cs.K.From, game.Cards(cs.K.From, cards)
	case len(args) > 1:
		cs.K = cmdline.ParseValue(inv, "k", args[1], parseRange)
	}
	var err error
	cs.N, err = parseRange("n", args[0])
	if err != nil && !hasRangeArg(inv) && g.Names == nil && g.Rule == nil {
		cs.Huge = cmdline.ParseValue(inv, "n", args[0], parseSize)
		return g, cs
	}
	inv.UsageError(err)
	_, err = start.circle(g, cs.N.From, cs.K.From)
	inv.Fail(err)
	inv.Fail(g.CheckSize(cs.N.To))
	return g, cs
}

// cutNamedArgs returns the values of N and K that were specified by name, as in
// -k 3 or "n = 41, k = 3". It leaves only the unnamed arguments in inv.Args.
func cutNamedArgs(inv *cmdline.Invocation) map[string][]string {
	const separator = "\x00" // An argument cannot contain NUL.
	named := map[string][]string{"N": inv.Values(fixedNFlag), "K": inv.Values(fixedKFlag)}
	text := strings.Join(append([]string{""}, inv.Args...), separator)
	inv.Args = nil
	if strings.Contains(text, "=") { // Start a new argument at each name.
		text = regexp.MustCompile(`[\0 ,;]+([nkNK])[\0 ]*=[\0 ]*`).ReplaceAllString(text, separator+"$1=")
	}
	for _, word := range strings.Split(text, separator)[1:] {
		name, value, hasName := strings.Cut(word, "=")
		if name = strings.ToUpper(name); hasName && (name == "N" || name == "K") {
			named[name] = append(named[name], value)
		} else {
			inv.Args = append(inv.Args, word)
		}
	}
	return named
}

// exactArgsWithImpliedN returns one argument for each name, and records an
// error if there are too few or too many. N may be omitted if a list of names
// or cards implies it, in which case listed is the length of that list.
func exactArgsWithImpliedN(inv *cmdline.Invocation, listed int, names ...string) []string {
	if listed > 0 && len(inv.Args) < len(names) && names[0] == "N" {
		inv.Args = slices.Insert(inv.Args, 0, strconv.Itoa(listed))
	}
	return inv.ExactArgs(names...)
}

// parseSize parses a number of players, which may exceed 2^63-1.
func parseSize(name, text string) (*big.Int, error) {
	size, err := number.ParseBig(name, text)
	if err == nil && size.Sign() < 1 {
		return nil, fmt.Errorf("invalid value %s for %s: must be at least 1", number.Quote(text), name)
	}
	return size, err
}
