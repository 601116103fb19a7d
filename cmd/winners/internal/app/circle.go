package app

import (
	"cmp"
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

// This file reads a game of Josephus: its N and K, and the flags for its rule and its seating.

var (
	namesFlag = gameGroup.StringFlag("names", "name the players with a `LIST`, such as Ann,Bo,Cy")
	stepsFlag = gameGroup.StringFlag("steps", "instead of K, use a different step on each turn: a `LIST`\n"+
		`such as "3,-2", or "2.." for 2, 3, 4, ..., or "primes"`).
		WithCompletions(func(string) []string { return []string{"primes"} })
	cardsFlag = gameGroup.StringFlag("cards", "give each seat a number from `LIST`; the first step is K,\n"+
		"and each later step is the last eliminated seat's number")
	nameFieldFlag = gameGroup.StringFlag("field", "with --names @FILE, select a column as `name=COLUMN`")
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

func asksRange(l *cmdline.Invocation) bool {
	return slices.ContainsFunc(l.Args, func(arg string) bool { return strings.Contains(arg, "..") })
}

// An anchor is the seat that the user gave to --start or --first-out, or else the first.
type anchor struct {
	name string
	seat int64
}

// readGame reads the seating, and any rule but the cards.
func readGame(l *cmdline.Invocation, e env) (*game.Josephus, anchor) { return readNamedGame(l, e, nil) }

// readNamedGame is readGame for seats that may have names.
func readNamedGame(l *cmdline.Invocation, e env, names []string) (*game.Josephus, anchor) {
	g := &game.Josephus{Seating: game.Seating{FirstSeat: 1, FirstOut: l.Has(firstOutFlag), Names: names}, Limits: e.limits}
	g.Cache = readCacheMode(l)
	if l.Has(zeroBasedFlag) {
		g.FirstSeat = 0
	}

	text := number.Trim(l.Value(stepsFlag))
	switch start, isRising := strings.CutSuffix(text, ".."); {
	case strings.EqualFold(text, "primes"):
		g.Rule = game.Primes()
	case isRising && !strings.HasPrefix(text, "@"):
		g.Rule = game.IncreasingSteps(cmdline.ParseValue(l, "the start of --steps", start, parseStep))
	case l.Has(stepsFlag):
		g.Rule = game.StepList(readSteps(l, e, stepsFlag))
	}

	f := startFlag
	if g.FirstOut {
		f = firstOutFlag
	}
	return g, anchor{f.String(), cmdline.ParseFlag(l, f, g.FirstSeat, g.ParseSeat)}
}

// in returns a circle of n that has the anchor, or why the game has none.
func (a anchor) in(g *game.Josephus, n, k int64) (game.Circle, error) {
	err := g.CheckSize(n)
	if err == nil {
		err = g.CheckSeat(n, a.name, a.seat)
	}
	return game.Circle{Circle: solve.Circle{N: n, K: k}, Offset: a.seat - g.FirstSeat}, err
}

// readCircles reads a game, and the circles that the arguments N and K stand for.
func readCircles(l *cmdline.Invocation, e env) (*game.Josephus, game.Circles) {
	wanted := []string{"N", "K"}
	if l.Has(stepsFlag) {
		wanted = wanted[:1]
	}
	l.Args = trimInputLabel(l.Args)
	named := cutNamedArgs(l)
	if len(wanted) == 1 && (len(l.Args) == 2 || named["K"] != nil) {
		l.SyntaxErrorf("--steps cannot be used with K, because it replaces K")
	}
	names := readNames(l, e, playersInArgs(slices.Concat(named["N"], l.Args, named["K"]), len(wanted)))
	g, anchor := readNamedGame(l, e, names)
	cards := readSteps(l, e, cardsFlag)
	for _, name := range wanted {
		if values := named[name]; len(values) > 1 || values != nil && len(l.Args) >= len(wanted) {
			l.SyntaxErrorf("%s was specified twice", name)
		}
	}
	wanted = slices.DeleteFunc(wanted, func(name string) bool { return named[name] != nil })
	args := slices.Concat(named["N"], wantWithListedN(l, max(len(cards), len(g.Names)), wanted...), named["K"])
	l.Args = args
	if asksRange(l) {
		l.RejectFlags("a range", explainFlag, circleMethodFlag, cardsFlag)
	}

	cs := game.Circles{Offset: anchor.seat - g.FirstSeat}
	switch {
	case cards != nil:
		cs.K.From = cmdline.ParseValue(l, "k", args[1], parseStep)
		cs.K.To, g.Rule = cs.K.From, game.Cards(cs.K.From, cards)
	case len(args) > 1:
		cs.K = cmdline.ParseValue(l, "k", args[1], parseRange)
	}
	var err error
	cs.N, err = parseRange("n", args[0])
	if err != nil && !asksRange(l) && g.Names == nil && g.Rule == nil {
		cs.Huge = cmdline.ParseValue(l, "n", args[0], parseSize)
		return g, cs
	}
	l.UsageError(err)
	_, err = anchor.in(g, cs.N.From, cs.K.From)
	l.Fail(cmp.Or(err, g.CheckSize(cs.N.To)))
	return g, cs
}

// cutNamedArgs returns the values that flags or arguments give to N and K by name, as in -k 3 or
// "n = 41, k = 3". It leaves the other arguments in the line.
func cutNamedArgs(l *cmdline.Invocation) map[string][]string {
	const gap = "\x00" // No argument can hold it.
	named := map[string][]string{"N": l.Values(fixedNFlag), "K": l.Values(fixedKFlag)}
	text := strings.Join(append([]string{""}, l.Args...), gap)
	l.Args = nil
	if strings.Contains(text, "=") { // Start an argument at each name.
		text = regexp.MustCompile(`[\0 ,;]+([nkNK])[\0 ]*=[\0 ]*`).ReplaceAllString(text, gap+"$1=")
	}
	for _, word := range strings.Split(text, gap)[1:] {
		name, value, hasName := strings.Cut(word, "=")
		if name = strings.ToUpper(name); hasName && (name == "N" || name == "K") {
			named[name] = append(named[name], value)
		} else {
			l.Args = append(l.Args, word)
		}
	}
	return named
}

// wantWithListedN is Want for arguments among which a list of some seats may stand for N.
func wantWithListedN(l *cmdline.Invocation, listed int, names ...string) []string {
	if listed > 0 && len(l.Args) < len(names) && names[0] == "N" {
		l.Args = slices.Insert(l.Args, 0, strconv.Itoa(listed))
	}
	return l.ExactArgs(names...)
}

// parseSize reads a number of players, which may be past 2^63-1.
func parseSize(name, text string) (*big.Int, error) {
	size, err := number.ParseBig(name, text)
	if err == nil && size.Sign() < 1 {
		return nil, fmt.Errorf("invalid value %s for %s: must be at least 1", number.Quote(text), name)
	}
	return size, err
}
