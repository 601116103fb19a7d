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

// A commandLine is a command line that has been split into its command, its
// positional arguments and its flags.
type commandLine struct {
	command   Command
	path      []string // The names of the command and its parents, such as "batch", "order".
	args      []string
	flags     []flagArg
	wantsHelp bool
}

type flagArg struct {
	name         string // As the user wrote it, including the dashes.
	value        string // "=" followed by the value, or "" if there is no value.
	missingValue bool
}

func (line commandLine) has(names ...string) bool {
	return slices.ContainsFunc(line.flags, func(given flagArg) bool {
		return slices.Contains(names, strings.TrimLeft(given.name, "-"))
	})
}

// splitArgs separates the flags from the command and its arguments. Flags may
// appear anywhere on the line.
//
// This relies on a rule for all commands: if a flag takes a value in one
// command, it takes a value in every command that has it. A word that looks
// like a flag is never used as the value of the preceding flag.
func (p Program) splitArgs(words []string) (line commandLine) {
	allFlags := sync.OnceValue(p.allFlags)
	for i := 0; i < len(words); i++ {
		word := words[i]
		if word == "--" {
			line.args = append(line.args, words[i+1:]...)
			break
		}
		if !isFlag(word) {
			line.args = append(line.args, word)
			continue
		}
		name, _, hasValue := strings.Cut(word, "=")
		given := flagArg{name: name, value: word[len(name):]}
		if flag, ok := findFlag(allFlags(), name); ok && !flag.isBool && !hasValue {
			given.missingValue = i+1 == len(words) || isFlag(words[i+1])
			if !given.missingValue {
				i++
				given.value = "=" + words[i]
			}
		}
		line.flags = append(line.flags, given)
	}

	line.command, line.wantsHelp = p.Command, line.has("help", "h")
	if len(line.args) > 0 && line.args[0] == "help" {
		line.wantsHelp, line.args = true, line.args[1:]
	}
	for len(line.args) > 0 && slices.Contains(line.command.names(), strings.ToLower(line.args[0])) {
		line.command = line.command.Commands[slices.Index(line.command.names(), strings.ToLower(line.args[0]))]
		line.path, line.args = append(line.path, line.command.Name), line.args[1:]
	}
	return line
}

// allFlags returns the flags of c and of all its subcommands.
func (c Command) allFlags() []Flag {
	flags := slices.Clip(c.Flags)
	for _, sub := range c.Commands {
		flags = append(flags, sub.allFlags()...)
	}
	return flags
}

func (c Command) hasFlag(arg string) bool {
	_, ok := findFlag(c.allFlags(), arg)
	return ok
}

// names returns the names of c's direct subcommands.
func (c Command) names() (names []string) {
	for _, sub := range c.Commands {
		names = append(names, sub.Name)
	}
	return names
}

// isFlag reports whether word is a flag. Negative numbers and "-", which means
// standard input, are not flags.
func isFlag(word string) bool {
	if len(word) < 2 || word[0] != '-' {
		return false
	}
	c := word[1]
	return c == '-' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// cliFlags is the input for urfave/cli: the distinct flags that the user
// specified, and the arguments that set them.
type cliFlags struct {
	flags []Flag
	args  []string
}

// validateFlags checks that line names a runnable command and uses only flags
// that the command accepts, and converts the flags for urfave/cli.
func (p Program) validateFlags(line commandLine) (result cliFlags, _ error) {
	command, flags := strings.Join(append([]string{p.Name}, line.path...), " "), p.flagsOf(line.command)
	if line.command.Prepare == nil {
		return result, p.commandError(line)
	}
	values := map[string]string{} // The value of each flag seen so far.
	for _, given := range line.flags {
		flag, ok := findFlag(flags, given.name)
		switch {
		case !ok && p.hasFlag(given.name):
			return result, UsageErrorf("%s cannot be used with the %s command; run '%s --help' for a list of flags",
				given.name, strings.Join(line.path, " "), command)
		case !ok:
			return result, UsageErrorf("unknown flag %s%s; run '%s --help' for a list of flags",
				number.Quote(given.name), didYouMean(given.name, flagNames(flags)), command)
		case given.missingValue:
			return result, UsageErrorf("%s needs a value; if the value starts with a dash, use %[1]s=VALUE", given.name)
		}
		value, ok := given.valueFor(flag)
		if !ok {
			return result, UsageErrorf("%s does not take a value", given.name)
		}
		earlier, isRepeat := values[flag.String()]
		if isRepeat && earlier != value && !flag.repeatable {
			return result, UsageErrorf("%s was specified twice, as %s and %s; remove one of them",
				flag, number.Quote(earlier), number.Quote(value))
		}
		values[flag.String()] = value
		if !isRepeat {
			result.flags = append(result.flags, flag)
		}
		// Use the flag's primary name, because urfave/cli rejects a mix of its two names.
		result.args = append(result.args, flag.String()+given.value)
	}
	return result, nil
}

// commandError returns the error for a command line whose command is missing or unknown.
func (p Program) commandError(line commandLine) error {
	names := line.command.names()
	kind, hint := "command", "run '"+p.Name+" --help' for a list of commands"
	if len(line.path) > 0 {
		kind, hint = strings.Join(line.path, " ")+" command", "expected "+JoinOr(names)
	}
	if len(line.args) == 0 {
		return UsageErrorf("missing %s; %s", kind, hint)
	}
	arg := line.args[0]
	if specificHint, ok := p.Hints[strings.ToLower(arg)]; ok && len(line.path) == 0 {
		return UsageErrorf("unknown command %s; %s", number.Quote(arg), specificHint)
	}
	return UsageErrorf("unknown %s %s%s; %s", kind, number.Quote(arg), didYouMean(arg, names), hint)
}

// valueFor returns the value that was specified for f. The value of a Boolean
// flag is normalized to "true" or "false", and ok is false if it is neither.
func (g flagArg) valueFor(f Flag) (_ string, ok bool) {
	if !f.isBool {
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

// didYouMean returns a suggestion of the name that is most similar to arg, or
// "" if no name is similar enough.
func didYouMean(arg string, names []string) string {
	best, bestDistance := "", 3
	for _, name := range names {
		distance := smetrics.WagnerFischer(strings.ToLower(arg), name, 1, 1, 1)
		if distance < bestDistance && 2*distance < len(strings.TrimLeft(name, "-")) {
			best, bestDistance = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return " (did you mean " + best + "?)"
}
