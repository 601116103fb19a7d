package cmdline

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// sortedWords are the words of a command line, sorted into its parts.
type sortedWords struct {
	positional []string // The command, then its arguments.
	flags      []givenFlag
	unfinished string // A last flag that lacks its value.
}

type givenFlag struct {
	name  string // As typed.
	value string // With = before it, or empty.
}

// sortWords splits words into flags and the rest, wherever they stand. A flag
// takes a value or does not on every command alike.
func sortWords(app *cli.App, words []string) (l sortedWords) {
	every := slices.Clone(app.Flags)
	for _, command := range app.Commands {
		every = append(every, command.Flags...)
	}
	for i := 0; i < len(words); i++ {
		word := words[i]
		if word == "--" {
			l.positional = append(l.positional, words[i+1:]...)
			break
		}
		if !isFlag(word) {
			l.positional = append(l.positional, word)
			continue
		}
		name, _, hasValue := strings.Cut(word, "=")
		given := givenFlag{name, word[len(name):]}
		if flag := findFlag(every, name); flag != nil && takesValue(flag) && !hasValue {
			i++
			if i == len(words) {
				l.unfinished = name
			} else {
				given.value = "=" + words[i]
			}
		}
		l.flags = append(l.flags, given)
	}
	return l
}

func takesValue(flag cli.Flag) bool {
	_, isSwitch := flag.(*cli.BoolFlag)
	return !isSwitch
}

// isFlag tells a flag from a negative number, and from the - for standard input.
func isFlag(word string) bool {
	return len(word) > 1 && word[0] == '-' && (word[1] == '-' || 'a' <= word[1]|' ' && word[1]|' ' <= 'z')
}

func findFlag(flags []cli.Flag, typed string) cli.Flag {
	name := strings.TrimPrefix(strings.TrimPrefix(typed, "-"), "-")
	for _, flag := range flags {
		if slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}

// reorder returns the words as "command flags -- arguments", the one order in
// which the library takes them all for what they are.
func reorder(app *cli.App, words []string) ([]string, error) {
	l := sortWords(app, words)
	has := func(flag cli.Flag) bool {
		return slices.ContainsFunc(l.flags, func(given givenFlag) bool { return findFlag([]cli.Flag{flag}, given.name) != nil })
	}
	wantsHelp := has(cli.HelpFlag)
	if len(l.positional) > 0 && l.positional[0] == "help" {
		wantsHelp, l.positional = true, l.positional[1:]
	}
	switch {
	case has(cli.VersionFlag):
		return []string{"--version"}, nil
	case len(l.positional) == 0 && (wantsHelp || len(words) == 0):
		return []string{"--help"}, nil
	case len(l.positional) == 0:
		return nil, Usagef("a command is missing; winners --help lists them")
	}

	name, args := l.positional[0], l.positional[1:]
	command := app.Command(name)
	switch {
	case command == nil:
		return nil, Usagef("there is no command %s; %swinners --help lists them", number.Quote(name), suggest(name, commandNames(app)))
	case wantsHelp:
		return []string{name, "--help"}, nil
	}
	ordered := []string{name}
	for _, given := range l.flags {
		flag := findFlag(command.Flags, given.name)
		if flag == nil {
			return nil, Usagef("%s has no flag %s; %swinners %[1]s --help lists them",
				name, number.Quote(given.name), suggest(given.name, flagNames(command.Flags)))
		}
		ordered = append(ordered, dashed(flag.Names()[0])+given.value) // The library refuses two names of one flag.
	}
	if l.unfinished != "" {
		return nil, Usagef("%s needs a value", l.unfinished)
	}
	return slices.Concat(ordered, []string{"--"}, args), nil
}

func commandNames(app *cli.App) (names []string) {
	for _, command := range app.Commands {
		names = append(names, command.Name)
	}
	return names
}

func flagNames(flags []cli.Flag) (names []string) {
	for _, flag := range flags {
		if flag.(cli.VisibleFlag).IsVisible() {
			names = append(names, dashed(flag.Names()[0]))
		}
	}
	return names
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

// suggest asks whether the nearest of names was meant, if one is near.
func suggest(typed string, names []string) string {
	best, least := "", 3
	for _, name := range names {
		distance := smetrics.WagnerFischer(strings.ToLower(typed), name, 1, 1, 1)
		if distance < least && 2*distance < len(strings.TrimLeft(name, "-")) {
			best, least = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return "did you mean " + best + "? "
}
