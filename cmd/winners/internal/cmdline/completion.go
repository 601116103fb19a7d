package cmdline

import (
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"
)

// completeCommand is the hidden command through which the scripts ask what may come
// next. It never runs the command that is being typed.
const completeCommand = "__complete"

//go:embed completion
var completionScripts embed.FS

// Shells are those that have a completion script.
var Shells = []string{"bash", "zsh", "fish"}

// WriteCompletion writes the script for one of the Shells.
func WriteCompletion(w io.Writer, shell string) error {
	script, _ := completionScripts.ReadFile("completion/winners." + shell) // It is embedded.
	_, err := w.Write(script)
	return err
}

// complete prints, a line each, the words that the last of typed may become. With
// none, the scripts offer file names.
func (p Program) complete(out io.Writer, words []string) error {
	if len(words) == 0 {
		words = []string{""}
	}
	last := len(words) - 1
	before, prefix, partial := words[:last], "", words[last]
	if flag, value, ok := strings.Cut(partial, "="); ok && isFlag(flag) {
		before, prefix, partial = append(before, flag), flag+"=", value
	}
	items := partial[:strings.LastIndex(partial, ",")+1] // Those of a value that are finished.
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
	if line.command.Prepare == nil && len(line.path) > 0 { // A flag may stand before its command.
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
