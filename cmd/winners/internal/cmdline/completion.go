package cmdline

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// completeWord is the hidden command through which the scripts ask what may come
// next. It never runs the command that is being typed.
const completeWord = "__complete"

//go:embed completion
var completionScripts embed.FS

// Shells are those that have a completion script.
var Shells = []string{"bash", "zsh", "fish"}

// CompletionScript returns the script for one of the Shells.
func CompletionScript(shell string) ([]byte, error) {
	return completionScripts.ReadFile("completion/winners." + shell)
}

// complete prints, a line each, the words that the last of typed may become. With
// none, the scripts offer file names.
func (p Program) complete(app *cli.App, typed []string) error {
	if len(typed) == 0 {
		typed = []string{""}
	}
	last := len(typed) - 1
	before, prefix, partial := typed[:last], "", typed[last]
	if flag, value, ok := strings.Cut(partial, "="); ok && isFlag(flag) {
		before, prefix, partial = append(before, flag), flag+"=", value
	}
	for _, word := range p.candidates(app, sortWords(app, before), partial) {
		if strings.HasPrefix(word, partial) {
			if _, err := fmt.Fprintln(app.Writer, prefix+word); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p Program) candidates(app *cli.App, before sortedWords, partial string) []string {
	var command Command
	flags, words := app.Flags, before.positional
	if i := slices.IndexFunc(p.Commands, func(c Command) bool { return len(words) > 0 && c.Name == words[0] }); i >= 0 {
		command, flags = p.Commands[i], app.Commands[i].Flags
	}
	switch {
	case before.unfinished != "":
		return command.flagValues(before.unfinished, words, partial[:strings.LastIndex(partial, ",")+1])
	case strings.HasPrefix(partial, "-"):
		return append(flagNames(flags), "--help")
	case len(words) == 0, len(words) == 1 && words[0] == "help":
		return commandNames(app)
	case len(words) == 1:
		return command.Subjects
	}
	return nil
}

// flagValues returns what may follow a flag, after some items of its value.
func (c Command) flagValues(typed string, words []string, items string) (values []string) {
	subject := c.Name
	if len(words) > 1 && slices.Contains(c.Subjects, words[1]) {
		subject = words[1]
	}
	for _, flag := range c.Flags {
		if f, ok := flag.(Value); ok && f.name == strings.TrimLeft(typed, "-") && f.suggest != nil {
			for _, value := range f.suggest(subject) {
				values = append(values, items+value)
			}
		}
	}
	return values
}
