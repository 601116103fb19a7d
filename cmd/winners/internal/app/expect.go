package app

import (
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/batch"
	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/question"
)

var (
	expectFlag = inputGroup.StringFlag("expect", "check submitted answers and print the wrong ones; `ANSWERS`\n"+
		"is an input column, or @FILE with one answer per line; to\n"+
		"check another output column, write its name and = first")
	markFlag = outputGroup.BoolFlag("mark", "with --expect, print every row and add a column\n"+
		"that shows whether the submitted answer is correct")
)

// checkOptionsFromFlags parses --expect and --mark. results lists the columns
// that can be checked. It returns nil if --expect was not specified.
func (o *batchOptions) checkOptionsFromFlags(inv *cmdline.Invocation, results []string) *batch.CheckOptions {
	if !inv.Has(expectFlag) {
		if inv.Has(markFlag) {
			inv.UsageErrorf("--mark requires --expect, which specifies the answers to check")
		}
		return nil
	}
	check := &batch.CheckOptions{Mark: inv.Has(markFlag), Verdicts: question.Verdicts{Win: o.Style.Win, Loss: o.Style.Loss}}
	checked, source := cutResults(inv.Value(expectFlag), results)
	for _, result := range checked {
		check.Results = append(check.Results, inv.MatchChoice("the result column in --expect", result, results))
	}
	if slices.Contains(checked, "moves") {
		inv.UsageErrorf("--expect cannot check moves, because more than one sequence of moves may be optimal; " +
			"check first_total, second_total or margin instead")
	}
	if len(checked) > 1 && slices.ContainsFunc(checked, batch.IsList) {
		inv.UsageErrorf("--expect cannot check a list together with other results; check the list in a separate run")
	}
	arg, isFile := strings.CutPrefix(source, "@")
	switch layout := question.Layout(strings.ToLower(inv.Value(layoutFlag))); {
	case !isFile && (layout.HasLengths() || layout == question.Stream):
		inv.UsageErrorf("--layout %s cannot be used with --expect COLUMN, because the input has no columns; use --expect @FILE", layout)
	case !isFile:
		check.Column = cmdline.ParseValue(inv, expectFlag.String(), source, parseColumn)
		rejectFileName(inv, expectFlag, source, ", or specify the column by its position")
	case arg == "":
		inv.UsageErrorf("missing file name after @ in --expect")
	case files.IsStdin(arg) && (slices.ContainsFunc(o.inputs, files.IsStdin) || inv.Value(stepsFlag) == "@-"):
		inv.UsageErrorf("cannot read both the questions and the answers from standard input; put one of them in a file")
	case inv.OK():
		file, err := o.findInput(arg)
		check.File = &file
		inv.Fail(err)
	}
	return check
}

// cutResults splits a value such as "margin=answer" into the result columns to
// check and the source of the submitted answers. If the text before "=" does
// not name result columns and the source is not a file, the whole value is
// treated as a column name, as in "Who is left, if k = 3?".
func cutResults(text string, results []string) (checked []string, source string) {
	names, source, found := strings.Cut(text, "=")
	if !found || strings.HasPrefix(text, "@") {
		return nil, text
	}
	for name := range strings.SplitSeq(names, ",") {
		checked = append(checked, number.Key(name))
	}
	isUnknown := func(name string) bool { return !slices.Contains(results, name) }
	if slices.ContainsFunc(checked, isUnknown) && !strings.HasPrefix(source, "@") {
		return nil, text
	}
	return checked, source
}

// checksColumn reports whether the submitted answers are in a column of the input.
func checksColumn(inv *cmdline.Invocation) bool {
	_, source := cutResults(inv.Value(expectFlag), nil)
	return inv.Has(expectFlag) && !strings.HasPrefix(source, "@")
}
