package app

import (
	"fmt"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
)

// This file reads the format of the results, and its options.

const databaseRemedy = "a cache is named by --db, and filled by winners merge; for text, say --format csv"

// endingRemedies has, for an ending that names a format and does not choose it, how to get what was meant.
var endingRemedies = map[string]string{
	".md":      "for a Markdown table, say --format markdown",
	".ndjson":  "for JSON Lines, say --format jsonl",
	".parquet": "winners cannot write Parquet, so say --format csv and convert that",
	".db":      databaseRemedy,
	".sqlite":  databaseRemedy,
}

// readFormat returns what --format says, or else the ending of the output, or else usual.
func readFormat(l *cmdline.Line, e env, usual output.Format) output.Format {
	ending := e.out.Ending()
	if ending == ".xlsx" {
		l.Refusef("winners cannot write a workbook; write a .csv file, which spreadsheets open")
	}
	if named, ok := output.FormatOf(ending); ok {
		usual = named
	}
	if remedy, ok := endingRemedies[ending]; ok && l.OK() && !l.Has(formatFlag, explainFlag) {
		l.Warnf("%s is written as %s, whatever its ending says; %s", l.Text(outputFlag), usual, remedy)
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
	return output.Style{
		Format: format, Separator: cmdline.Read(l, separatorFlag, 0, parseSeparator), BOM: l.Has(bomFlag),
		NoHeader: l.Has(noHeaderFlag), RawText: l.Has(rawTextFlag), Terminal: e.isWatched(),
	}
}

func parseSeparator(flag, text string) (byte, error) {
	if !slices.Contains([]string{",", ";", "|"}, text) {
		return 0, fmt.Errorf("%s is %s; it must be ';', '|' or ',', and for tabs there is --format tsv", flag, number.Quote(text))
	}
	return text[0], nil
}

// checkProse refuses the flags that a story, which is prose, cannot follow.
func checkProse(l *cmdline.Line, e env) {
	if readStyle(l, e, output.Text).Format != output.Text || l.Has(columnsFlag) {
		l.Refusef("--explain writes words, so it takes no other format and no --columns")
	}
}
