package app

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/batch"
	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
	"github.com/winners/winners/solve"
)

// This file reads a LIST, which is either comma-separated items or @FILE.

// readListFile opens the file that arg names, and returns the result of calling
// read on it. Any error is recorded in inv.
func readListFile[T any](inv *cmdline.Invocation, e env, arg string, read func(question.File) (T, error)) (value T) {
	if !inv.OK() {
		return value
	}
	in, err := e.findInput(arg)
	if err == nil {
		value, err = files.Await(inv.Context(), func() (none T, _ error) {
			file, done, err := in.Open()
			if err != nil {
				return none, err
			}
			defer done()
			return read(question.File{Name: in.Name, Reader: file, Log: func(note string) { e.Log(note) }})
		})
	}
	inv.Fail(batch.WithPosition(in, err))
	return value
}

// rejectFileName records an error if a flag's value is the name of an existing
// file, because the user probably forgot the @. The alternative is appended to
// the message.
func rejectFileName(inv *cmdline.Invocation, f cmdline.Flag, value, alternative string) {
	if !number.IsNumeric(value) && files.Exists(value) {
		fixed := strings.TrimSuffix(inv.Value(f), value) + "@" + value
		inv.UsageErrorf("%s is the name of a file; use %s %s to read it%s", number.Quote(value), f, number.ShellQuote(fixed), alternative)
	}
}

// readList returns the list that f specifies, or nil if the flag was not specified.
func readList[T any](
	inv *cmdline.Invocation, e env, f cmdline.Flag,
	fromFile func(question.File) ([]T, error), fromText func(string) []T,
) []T {
	if path, isFile := strings.CutPrefix(inv.Value(f), "@"); isFile {
		return readListFile(inv, e, path, fromFile)
	}
	if !inv.Has(f) {
		return nil
	}
	rejectFileName(inv, f, inv.Value(f), "")
	return fromText(inv.Value(f))
}

// playersInArgs returns the value of N, if the arguments include it. They do if
// there are at least as many arguments as the command wants.
func playersInArgs(args []string, wanted int) question.NameCount {
	var n solve.Range
	if len(args) >= wanted {
		n, _ = parseRange("n", args[0]) // An invalid N is reported later, when it is parsed.
	}
	return question.NameCount{Value: n.From, Source: "N"}
}

// readNames reads --names. The count decides whether the ambiguous lines of a
// file are names.
func readNames(inv *cmdline.Invocation, e env, count question.NameCount) []string {
	column := nameColumnFromFlags(inv)
	fromFile := func(file question.File) ([]string, error) {
		names, err := file.Names(column, count)
		if err == nil && !inv.Quiet {
			players := console.Pluralize(int64(len(names)), "player")
			e.Logf("%s: %s, from %s to %s", file.Name, players, number.Quote(names[0]), number.Quote(names[len(names)-1]))
		}
		return names, err
	}
	return readList(inv, e, namesFlag, fromFile, func(text string) []string {
		names, err := question.SplitNames(text)
		if err != nil {
			inv.UsageErrorf("invalid --names: %w", err)
		}
		return names
	})
}

// nameColumnFromFlags parses --field name=COLUMN for a command that accepts --names.
func nameColumnFromFlags(inv *cmdline.Invocation) records.Column {
	if !inv.Has(nameFieldFlag) || !inv.Accepts(namesFlag) {
		return records.Column{}
	}
	field, column, _ := strings.Cut(inv.Value(nameFieldFlag), "=")
	switch {
	case number.Key(field) != "name" || number.Key(column) == "":
		inv.UsageErrorf("invalid value %s for --field: expected name=COLUMN, such as --field name=2", number.Quote(inv.Value(nameFieldFlag)))
	case !strings.HasPrefix(inv.Value(namesFlag), "@"):
		inv.UsageErrorf("--field name requires --names @FILE, because it selects a column of that file")
	}
	return cmdline.ParseValue(inv, nameFieldFlag.String(), column, parseColumn)
}

func readSteps(inv *cmdline.Invocation, e env, f cmdline.Flag) []int64 {
	steps := readList(inv, e, f, question.File.Steps, func(text string) (steps []int64) {
		for i, item := range strings.Split(strings.ReplaceAll(text, "，", ","), ",") {
			steps = append(steps, cmdline.ParseValue(inv, fmt.Sprintf("item %d of %s", i+1, f), item, number.ParseInt))
		}
		return steps
	})
	if i := slices.IndexFunc(steps, isInvalidStep); i >= 0 {
		inv.UsageError(errInvalidStep(fmt.Sprintf("item %d of %s", i+1, f), steps[i]))
	}
	return steps
}

// parseStep parses a step, which may be negative but not zero.
func parseStep(name, text string) (int64, error) {
	step, err := number.ParseInt(name, text)
	if err == nil && isInvalidStep(step) {
		err = errInvalidStep(name, step)
	}
	return step, err
}

func isInvalidStep(step int64) bool { return step == 0 || step == math.MinInt64 }

func errInvalidStep(name string, step int64) error {
	return fmt.Errorf("invalid value %d for %s: a step must be nonzero, and at most 2^63-1 in absolute value", step, name)
}
