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

var expectFlag = inputGroup.Value("expect", "check `CLAIMS`: a column or @FILE, perhaps after RESULT=")

// splitExpect returns the result that --expect names, if any, and where the claims are.
func splitExpect(l *cmdline.Line) (result, claims string) {
	text := l.Text(expectFlag)
	if result, claims, ok := strings.Cut(text, "="); ok && !strings.HasPrefix(text, "@") {
		return number.Key(result), claims
	}
	return "", text
}

// readClaims reads --expect, for a batch that has some columns of results.
func (o *batchOptions) readClaims(l *cmdline.Line, results []string) *batch.Claims {
	if !l.Has(expectFlag) {
		return nil
	}
	result, where := splitExpect(l)
	claims := new(batch.Claims)
	if result != "" {
		claims.Result = l.OneOf("the result that --expect names", result, results)
	}
	typed, isFile := strings.CutPrefix(where, "@")
	switch layout := question.Layout(strings.ToLower(l.Text(layoutFlag))); {
	case !isFile && (layout.HasLengths() || layout == question.Stream):
		l.Refusef("--layout %s has no columns, so give the claims as --expect @FILE", layout)
	case !isFile:
		claims.Column = cmdline.Parse(l, expectFlag.String(), where, parseColumn)
		refuseFile(l, expectFlag, where, ", or give the column by its position")
	case typed == "":
		l.Refusef("--expect names no file after its @")
	case files.IsStdin(typed) && (slices.ContainsFunc(o.inputs, files.IsStdin) || l.Text(stepsFlag) == "@-"):
		l.Refusef("standard input cannot hold both the claims and the questions; put one of them in a file")
	case l.OK():
		file, err := o.findInput(typed)
		claims.File = &file
		l.Fail(err)
	}
	return claims
}
