package app

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/winners/winners/cmd/winners/internal/output"
)

// completeWord is the hidden command through which the scripts ask what may come
// next. It never runs the command that is being typed.
const completeWord = "__complete"

//go:embed completion
var completionScripts embed.FS

var shells = []string{"bash", "zsh", "fish"}

func completionCommand() command {
	return command{
		name:      "completion",
		arguments: "bash|zsh|fish",
		summary:   "print a script that makes Tab complete commands and flags",
		help: `Put one of these in your shell's start-up file:
  eval "$(winners completion bash)"
  source <(winners completion zsh)
  winners completion fish | source`,
		run: runCompletion,
	}
}

func runCompletion(c *call) error {
	if err := c.wantArgs("the shell"); err != nil {
		return err
	}
	shell, err := oneOf("the shell", c.args[0], shells)
	if err != nil {
		return err
	}
	script, err := completionScripts.ReadFile("completion/winners." + shell)
	if err == nil {
		_, err = c.Stdout.Write(script)
	}
	return err
}

// complete prints, a line each, the words that the last of typed may become. With
// none, the scripts offer file names.
func complete(app *cli.App, typed []string) error {
	if len(typed) == 0 {
		typed = []string{""}
	}
	last := len(typed) - 1
	before, prefix, partial := typed[:last], "", typed[last]
	if flag, value, ok := strings.Cut(partial, "="); ok && isFlag(flag) {
		before, prefix, partial = append(before, flag), flag+"=", value
	}
	for _, word := range candidates(app, sortWords(app, before), partial) {
		if strings.HasPrefix(word, partial) {
			if _, err := fmt.Fprintln(app.Writer, prefix+word); err != nil {
				return err
			}
		}
	}
	return nil
}

func candidates(app *cli.App, before line, partial string) []string {
	subject, flags := "", app.Flags
	if len(before.positional) > 0 {
		subject = before.positional[0]
		if command := app.Command(subject); command != nil {
			flags = command.Flags
		}
	}
	switch {
	case before.unfinished != "":
		if len(before.positional) > 1 && slices.Contains(batchKinds, before.positional[1]) {
			subject = before.positional[1]
		}
		return flagValues(strings.TrimLeft(before.unfinished, "-"), subject, partial)
	case strings.HasPrefix(partial, "-"):
		return append(flagNames(flags), "--help")
	case len(before.positional) == 0:
		return commandNames(app)
	case len(before.positional) == 1:
		return map[string][]string{
			"batch": batchKinds, "export": games, "clear": clearChoices, "completion": shells, "help": commandNames(app),
		}[subject]
	}
	return nil
}

// flagValues returns the values of a flag for a subject: a command or its game.
func flagValues(flag, subject, partial string) (values []string) {
	switch flag {
	case "format":
		return words(output.Formats)
	case "layout":
		return words(layouts)
	case "greedy":
		return greedyNames
	case "steps":
		return []string{"primes"}
	case "method":
		return map[string][]string{"josephus": circleMethodNames, "predict": arrayMethodNames}[subject]
	case "columns":
		chosen := partial[:strings.LastIndex(partial, ",")+1]
		for _, name := range map[string][]string{
			"josephus": columnNames(circleView().columns),
			"predict":  columnNames(arrayView().columns),
			"order":    columnNames(turnView().columns),
			"find-k":   columnNames(foundView().columns),
			"stats":    columnNames(statsView().columns),
		}[subject] {
			values = append(values, chosen+name)
		}
	}
	return values
}
