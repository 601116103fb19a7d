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
		"is an input column, or @FILE with one answer per line; use\n"+
		"RESULT=ANSWERS to check a different output column")
	markFlag = outputGroup.BoolFlag("mark", "with --expect, print every row and add a column\n"+
		"that shows whether the submitted answer is correct")
)

// readClaims reads --expect, for a batch that has some columns of results.
func (o *batchOptions) readClaims(l *cmdline.Invocation, results []string) *batch.CheckOptions {
	if !l.Has(expectFlag) {
		if l.Has(markFlag) {
			l.UsageErrorf("--mark requires --expect, which specifies the answers to check")
		}
		return nil
	}
	claims := &batch.CheckOptions{Mark: l.Has(markFlag), Verdicts: question.Verdicts{Win: o.Style.Win, Loss: o.Style.Loss}}
	checked, where := cutResults(l.Value(expectFlag), results)
	for _, result := range checked {
		claims.Results = append(claims.Results, l.MatchChoice("the result column in --expect", result, results))
	}
	if slices.Contains(checked, "moves") {
		l.UsageErrorf("--expect cannot check moves, because more than one sequence of moves may be optimal; " +
			"check first_total, second_total or margin instead")
	}
	if len(checked) > 1 && slices.ContainsFunc(checked, batch.IsList) {
		l.UsageErrorf("--expect cannot check a list together with other results; check the list in a separate run")
	}
	typed, isFile := strings.CutPrefix(where, "@")
	switch layout := question.Layout(strings.ToLower(l.Value(layoutFlag))); {
	case !isFile && (layout.HasLengths() || layout == question.Stream):
		l.UsageErrorf("--layout %s cannot be used with --expect COLUMN, because the input has no columns; use --expect @FILE", layout)
	case !isFile:
		claims.Column = cmdline.ParseValue(l, expectFlag.String(), where, parseColumn)
		refuseFile(l, expectFlag, where, ", or specify the column by its position")
	case typed == "":
		l.UsageErrorf("missing file name after @ in --expect")
	case files.IsStdin(typed) && (slices.ContainsFunc(o.inputs, files.IsStdin) || l.Value(stepsFlag) == "@-"):
		l.UsageErrorf("cannot read both the questions and the answers from standard input; put one of them in a file")
	case l.OK():
		file, err := o.findInput(typed)
		claims.File = &file
		l.Fail(err)
	}
	return claims
}

// cutResults splits margin=answer into the results that are checked, and where their claims are. What names
// no results may be part of a heading, as in "Who is left, if k = 3?".
func cutResults(text string, results []string) (checked []string, where string) {
	names, where, found := strings.Cut(text, "=")
	if !found || strings.HasPrefix(text, "@") {
		return nil, text
	}
	for name := range strings.SplitSeq(names, ",") {
		checked = append(checked, number.Key(name))
	}
	isUnknown := func(name string) bool { return !slices.Contains(results, name) }
	if slices.ContainsFunc(checked, isUnknown) && !strings.HasPrefix(where, "@") {
		return nil, text
	}
	return checked, where
}

// expectsColumn reports whether each row has its own claim.
func expectsColumn(l *cmdline.Invocation) bool {
	_, where := cutResults(l.Value(expectFlag), nil)
	return l.Has(expectFlag) && !strings.HasPrefix(where, "@")
}
