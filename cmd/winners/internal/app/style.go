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
func readFormat(l *cmdline.Line, e env, usual output.Format) output.Format {
	ending := e.out.Ending()
	switch ending {
	case ".xlsx", ".xls", ".ods":
		l.Refusef("winners cannot write a workbook; write a .csv file, which spreadsheets open")
	case ".parquet":
		l.Refusef("winners cannot write Parquet; write a .csv file, and convert that")
	case ".db", ".sqlite", ".sqlite3":
		l.Refusef("--output writes text, not a database; write a .csv file, or to copy rows into a cache, use winners merge")
	}
	if ending != ".md" || !l.Has(explainFlag) { // Prose will do as Markdown.
		usual = cmp.Or(output.Endings[ending], usual)
	}
	return cmdline.Choose(l, formatFlag, usual)
}

func readStyle(l *cmdline.Line, e env, usual output.Format) output.Style {
	format := readFormat(l, e, usual)
	if given := l.Given(noHeaderFlag, linesFlag); format == output.Markdown && len(given) > 0 {
		l.Refusef("a Markdown table needs its header, so it cannot be written with %s", given[0])
	}
	if l.Has(separatorFlag) && format != output.CSV {
		l.Refusef("--separator applies only to --format csv")
	}
	if l.Has(bomFlag) && format != output.CSV && format != output.TSV {
		l.Refusef("--bom applies only to --format csv and tsv")
	}
	verdicts := cmdline.Read(l, verdictsFlag, question.Verdicts{}, parseVerdicts)
	return output.Style{
		Win: verdicts.Win, Loss: verdicts.Loss,
		Format: format, Separator: cmdline.Read(l, separatorFlag, 0, parseSeparator), BOM: l.Has(bomFlag),
		NoHeader: l.Has(noHeaderFlag), RawText: l.Has(rawTextFlag), Terminal: e.isWatched(),
	}
}

func parseSeparator(flag, text string) (byte, error) {
	if !slices.Contains([]string{",", ";", "|"}, text) {
		return 0, fmt.Errorf("%s is %s; it must be ';', '|' or ',', and for tabs there is --format tsv",
			flag, number.Quote(text))
	}
	return text[0], nil
}

func parseVerdicts(flag, text string) (question.Verdicts, error) {
	win, loss, _ := strings.Cut(strings.ReplaceAll(text, "，", ","), ",")
	verdicts := question.Verdicts{Win: number.Trim(win), Loss: number.Trim(loss)}
	if verdicts.Win == "" || verdicts.Loss == "" || strings.Contains(loss, ",") || number.Key(win) == number.Key(loss) {
		return verdicts, fmt.Errorf("%s is %s; it must be two different words, as in First,Second", flag, number.Quote(text))
	}
	return verdicts, nil
}

// checkProse refuses the flags that a story, which is prose, cannot follow.
func checkProse(l *cmdline.Line, e env) {
	if readStyle(l, e, output.Text).Format != output.Text || l.Has(columnsFlag) {
		l.Refusef("--explain writes words, so it takes no other format and no --columns")
	}
}
