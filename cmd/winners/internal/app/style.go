package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/question"
)

// This file reads the format of the results, and its options.

// readFormat returns what --format says, or else the ending of the output, or else usual.
func readFormat(l *cmdline.Invocation, e env, usual output.Format) output.Format {
	ending := e.out.Ext()
	switch ending {
	case ".xlsx", ".xls", ".ods":
		l.UsageErrorf("cannot write a workbook; write a .csv file instead, which any spreadsheet can open")
	case ".parquet":
		l.UsageErrorf("cannot write Parquet; write a .csv file and convert it")
	case ".db", ".sqlite", ".sqlite3":
		l.UsageErrorf("--output writes text, not a database; write a .csv file, or use 'winners merge' to copy rows into a cache")
	}
	if ending != ".md" || !l.Has(explainFlag) { // Prose will do as Markdown.
		usual = cmp.Or(output.FormatByExt[ending], usual)
	}
	return cmdline.ParseChoice(l, formatFlag, usual)
}

// tableOnTerminal returns the aligned format if the output is a terminal and no flag
// affects the format. Otherwise it returns usual.
func tableOnTerminal(l *cmdline.Invocation, usual output.Format) output.Format {
	if l.Stdout.IsTerminal && !l.Has(outputFlag, noHeaderFlag, separatorFlag, bomFlag) {
		return output.Aligned
	}
	return usual
}

func readStyle(l *cmdline.Invocation, e env, usual output.Format) output.Style {
	format := readFormat(l, e, usual)
	if given := l.Specified(noHeaderFlag, linesFlag); format == output.Markdown && len(given) > 0 {
		l.UsageErrorf("%s cannot be used with Markdown output, because a Markdown table requires a header", given[0])
	}
	if l.Has(linesFlag) && format == output.Aligned {
		l.UsageErrorf("--lines cannot be used with --format table, because the columns are aligned only after many rows")
	}
	if l.Has(separatorFlag) && format != output.CSV {
		l.UsageErrorf("--separator can only be used with --format csv")
	}
	if l.Has(bomFlag) && format != output.CSV && format != output.TSV {
		l.UsageErrorf("--bom can only be used with --format csv or tsv")
	}
	verdicts := cmdline.ParseFlag(l, verdictsFlag, question.Verdicts{}, parseVerdicts)
	return output.Style{
		Win: verdicts.Win, Loss: verdicts.Loss,
		Format: format, Separator: cmdline.ParseFlag(l, separatorFlag, 0, parseSeparator), BOM: l.Has(bomFlag),
		NoHeader: l.Has(noHeaderFlag), RawText: l.Has(rawTextFlag), Terminal: e.isWatched(),
	}
}

func parseSeparator(flag, text string) (byte, error) {
	if !slices.Contains([]string{",", ";", "|"}, text) {
		return 0, fmt.Errorf("invalid value %s for %s: must be ';', '|' or ','; for tabs, use --format tsv",
			number.Quote(text), flag)
	}
	return text[0], nil
}

func parseVerdicts(flag, text string) (question.Verdicts, error) {
	win, loss, _ := strings.Cut(strings.ReplaceAll(text, "，", ","), ",")
	verdicts := question.Verdicts{Win: number.Trim(win), Loss: number.Trim(loss)}
	if verdicts.Win == "" || verdicts.Loss == "" || strings.Contains(loss, ",") || number.Key(win) == number.Key(loss) {
		return verdicts, fmt.Errorf("invalid value %s for %s: must be two different words, such as First,Second",
			number.Quote(text), flag)
	}
	return verdicts, nil
}

// checkProse refuses the flags that a story, which is prose, cannot follow.
func checkProse(l *cmdline.Invocation, e env) {
	if readStyle(l, e, output.Text).Format != output.Text || l.Has(columnsFlag) {
		l.UsageErrorf("--explain cannot be used with --columns, or with an output format other than text")
	}
}
