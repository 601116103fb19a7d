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

// This file parses the flags that choose the output format and its options.

// formatFromFlags returns the format that --format specifies. The default is
// the format for the output file's extension, or fallback if there is none.
func formatFromFlags(inv *cmdline.Invocation, e env, fallback output.Format) output.Format {
	ext := e.out.Ext()
	switch ext {
	case ".xlsx", ".xls", ".ods":
		inv.UsageErrorf("cannot write a workbook; write a .csv file instead, which any spreadsheet can open")
	case ".parquet":
		inv.UsageErrorf("cannot write Parquet; write a .csv file and convert it")
	case ".db", ".sqlite", ".sqlite3":
		inv.UsageErrorf("--output writes text, not a database; write a .csv file, or use 'winners merge' to copy rows into a cache")
	}
	if ext != ".md" || !inv.Has(explainFlag) { // An explanation is plain text, even in a .md file.
		fallback = cmp.Or(output.FormatByExt[ext], fallback)
	}
	return cmdline.ParseChoice(inv, formatFlag, fallback)
}

// tableOnTerminal returns the aligned format if the output is a terminal and no
// flag affects the format. Otherwise it returns fallback.
func tableOnTerminal(inv *cmdline.Invocation, fallback output.Format) output.Format {
	if inv.Stdout.IsTerminal && !inv.Has(outputFlag, noHeaderFlag, separatorFlag, bomFlag) {
		return output.Aligned
	}
	return fallback
}

func styleFromFlags(inv *cmdline.Invocation, e env, fallback output.Format) output.Style {
	format := formatFromFlags(inv, e, fallback)
	if given := inv.Specified(noHeaderFlag, linesFlag); format == output.Markdown && len(given) > 0 {
		inv.UsageErrorf("%s cannot be used with Markdown output, because a Markdown table requires a header", given[0])
	}
	if inv.Has(linesFlag) && format == output.Aligned {
		inv.UsageErrorf("--lines cannot be used with --format table, because the columns are aligned only after many rows")
	}
	if inv.Has(separatorFlag) && format != output.CSV {
		inv.UsageErrorf("--separator can only be used with --format csv")
	}
	if inv.Has(bomFlag) && format != output.CSV && format != output.TSV {
		inv.UsageErrorf("--bom can only be used with --format csv or tsv")
	}
	verdicts := cmdline.ParseFlag(inv, verdictsFlag, question.Verdicts{}, parseVerdicts)
	return output.Style{
		Win: verdicts.Win, Loss: verdicts.Loss,
		Format: format, Separator: cmdline.ParseFlag(inv, separatorFlag, 0, parseSeparator), BOM: inv.Has(bomFlag),
		NoHeader: inv.Has(noHeaderFlag), RawText: inv.Has(rawTextFlag), Terminal: e.isInteractive(),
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

// checkExplainFlags rejects the output flags that cannot be used with
// --explain, which prints prose.
func checkExplainFlags(inv *cmdline.Invocation, e env) {
	if styleFromFlags(inv, e, output.Text).Format != output.Text || inv.Has(columnsFlag) {
		inv.UsageErrorf("--explain cannot be used with --columns, or with an output format other than text")
	}
}
