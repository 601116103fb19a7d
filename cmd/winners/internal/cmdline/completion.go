package cmdline

import (
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"
)

// completeCommand is the hidden command that the completion scripts run to get
// their candidates. It never runs the command that is being completed.
const completeCommand = "__complete"

//go:embed completion
var completionScripts embed.FS

// Shells lists the shells that have a completion script.
var Shells = []string{"bash", "zsh", "fish"}

// WriteCompletion writes the completion script for shell, which must be in [Shells].
func WriteCompletion(w io.Writer, shell string) error {
	// Embedded, so it cannot fail.
	script, _ := completionScripts.ReadFile("completion/winners." + shell)
	_, err := w.Write(script)
	return err
}

// complete prints the possible completions of the last word, one per line. If
// it prints nothing, the scripts complete file names instead.
func (p Program) complete(out io.Writer, words []string) error {
	if len(words) == 0 {
		words = []string{""}
	}
	last := len(words) - 1
	before, prefix, partial := words[:last], "", words[last]
	if flag, value, ok := strings.Cut(partial, "="); ok && isFlag(flag) {
		before, prefix, partial = append(before, flag), flag+"=", value
	}
	// In a comma-separated value, only the last item is completed.
	items := partial[:strings.LastIndex(partial, ",")+1]
	for _, word := range p.candidates(before, partial) {
		if strings.HasPrefix(items+word, partial) {
			if _, err := fmt.Fprintln(out, prefix+items+word); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p Program) candidates(before []string, partial string) []string {
	line := p.splitArgs(before)
	flags := p.flagsOf(line.command)
	if line.command.Prepare == nil && len(line.path) > 0 {
		// A flag may appear before the subcommand that it belongs to.
		flags = append(flags, line.command.allFlags()...)
	}
	if last := len(line.flags) - 1; last >= 0 && line.flags[last].missingValue {
		if flag, _ := findFlag(flags, line.flags[last].name); flag.completions != nil {
			return flag.completions(line.command.Name)
		}
		return nil
	}
	if strings.HasPrefix(partial, "-") {
		return slices.Compact(slices.Sorted(slices.Values(append(flagNames(flags), "--help"))))
	}
	return line.command.names()
}
