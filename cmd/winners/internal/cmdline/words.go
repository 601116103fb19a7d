package cmdline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/xrash/smetrics"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// sortedWords are the words of a command line, sorted into its parts.
type sortedWords struct {
	command   Command
	path      []string // The words that lead to it.
	args      []string
	flags     []givenFlag
	wantsHelp bool
}

type givenFlag struct {
	name       string // As typed.
	value      string // With = before it, or empty.
	lacksValue bool
}

func (w sortedWords) has(names ...string) bool {
	return slices.ContainsFunc(w.flags, func(given givenFlag) bool {
		return slices.Contains(names, strings.TrimLeft(given.name, "-"))
	})
}

// sortWords splits words into flags and the rest, wherever they stand. A flag takes a value or
// does not on every command alike, and another flag is never its value.
func (p Program) sortWords(words []string) (w sortedWords) {
	every := sync.OnceValue(p.everyFlag)
	for i := 0; i < len(words); i++ {
		word := words[i]
		if word == "--" {
			w.args = append(w.args, words[i+1:]...)
			break
		}
		if !isFlag(word) {
			w.args = append(w.args, word)
			continue
		}
		name, _, hasValue := strings.Cut(word, "=")
		given := givenFlag{name: name, value: word[len(name):]}
		if flag, ok := findFlag(every(), name); ok && !flag.isSwitch && !hasValue {
			given.lacksValue = i+1 == len(words) || isFlag(words[i+1])
			if !given.lacksValue {
				i++
				given.value = "=" + words[i]
			}
		}
		w.flags = append(w.flags, given)
	}

	w.command, w.wantsHelp = p.Command, w.has("help", "h")
	if len(w.args) > 0 && w.args[0] == "help" {
		w.wantsHelp, w.args = true, w.args[1:]
	}
	for len(w.args) > 0 && slices.Contains(w.command.names(), strings.ToLower(w.args[0])) {
		w.command = w.command.Commands[slices.Index(w.command.names(), strings.ToLower(w.args[0]))]
		w.path, w.args = append(w.path, w.command.Name), w.args[1:]
	}
	return w
}

// everyFlag returns the flags of a command, and of those below it.
func (c Command) everyFlag() []Flag {
	flags := slices.Clip(c.Flags)
	for _, sub := range c.Commands {
		flags = append(flags, sub.everyFlag()...)
	}
	return flags
}

func (c Command) hasFlag(typed string) bool {
	_, ok := findFlag(c.everyFlag(), typed)
	return ok
}

// names returns those of the commands just below this one.
func (c Command) names() (names []string) {
	for _, sub := range c.Commands {
		names = append(names, sub.Name)
	}
	return names
}

// isFlag tells a flag from a negative number, and from the - for standard input.
func isFlag(word string) bool {
	if len(word) < 2 || word[0] != '-' {
		return false
	}
	c := word[1]
	return c == '-' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// A flagLine is the flags of a line, each once, and their words as the library takes them.
type flagLine struct {
	flags []Flag
	words []string
}

// givenFlags checks that some words name a command, and only flags that it takes.
func (p Program) givenFlags(w sortedWords) (line flagLine, _ error) {
	command, flags := strings.Join(append([]string{p.Name}, w.path...), " "), p.flagsOf(w.command)
	if w.command.Read == nil {
		return line, p.commandError(w)
	}
	values := map[string]string{} // Of the flags so far.
	for _, given := range w.flags {
		flag, ok := findFlag(flags, given.name)
		switch {
		case !ok && p.hasFlag(given.name):
			return line, Usagef("%s cannot be used with the %s command; run '%s --help' for a list of flags",
				given.name, strings.Join(w.path, " "), command)
		case !ok:
			return line, Usagef("unknown flag %s%s; run '%s --help' for a list of flags",
				number.Quote(given.name), suggest(given.name, flagNames(flags)), command)
		case given.lacksValue:
			return line, Usagef("%s needs a value; if the value starts with a dash, use %[1]s=VALUE", given.name)
		}
		value, ok := given.valueFor(flag)
		if !ok {
			return line, Usagef("%s does not take a value", given.name)
		}
		earlier, twice := values[flag.String()]
		if twice && earlier != value && !flag.repeats {
			return line, Usagef("%s was specified twice, as %s and %s; remove one of them",
				flag, number.Quote(earlier), number.Quote(value))
		}
		values[flag.String()] = value
		if !twice {
			line.flags = append(line.flags, flag)
		}
		line.words = append(line.words, flag.String()+given.value) // The library refuses two names of one flag.
	}
	return line, nil
}

// commandError returns the error for a command line whose command is missing or unknown.
func (p Program) commandError(w sortedWords) error {
	names := w.command.names()
	kind, hint := "command", "run '"+p.Name+" --help' for a list of commands"
	if len(w.path) > 0 {
		kind, hint = strings.Join(w.path, " ")+" command", "expected "+Either(names)
	}
	if len(w.args) == 0 {
		return Usagef("missing %s; %s", kind, hint)
	}
	typed := w.args[0]
	if advice, ok := p.Hints[strings.ToLower(typed)]; ok && len(w.path) == 0 {
		return Usagef("unknown command %s; %s", number.Quote(typed), advice)
	}
	return Usagef("unknown %s %s%s; %s", kind, number.Quote(typed), suggest(typed, names), hint)
}

// valueFor returns the value that was given for a flag. That of a switch must be true or false, however it is spelt.
func (g givenFlag) valueFor(f Flag) (_ string, ok bool) {
	if !f.isSwitch {
		return strings.TrimPrefix(g.value, "="), true
	}
	isOn, err := strconv.ParseBool(strings.TrimPrefix(cmp.Or(g.value, "true"), "="))
	return strconv.FormatBool(isOn), err == nil
}

func flagNames(flags []Flag) (names []string) {
	for _, flag := range flags {
		names = append(names, flag.String())
	}
	return names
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
	return " (did you mean " + best + "?)"
}
