package question

import (
	"regexp"
	"sync"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// This file rejects lists and tables that a program printed for display. Any
// text is a valid name, so their brackets, indexes and column types would
// otherwise become players.

// printedLine matches [Ann, Bo], pandas's "0    Ann", a row in a box, and "name = Ann".
var printedLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\[({]|^\d+  +\S|[│=]`) })

// checkNotPrinted returns an error if a record shows that the file is printed
// output. The record follows the given number of names.
func (l *nameList) checkNotPrinted(record *records.Record, name string, namesAbove int) error {
	const fix = "save the names as CSV, as JSON or one per line"
	const maxTypeRows = 2 // DuckDB prints one row between the header and its rule, and Polars prints two.
	if namesAbove == 0 && looksPrinted(record, name) {
		return records.Errorf(record.Line, "%s looks like a program's printed output; %s, or put this name in double quotes",
			number.Quote(name), fix)
	}
	isFirstDivider := record.AfterDivider && !l.sawDivider
	l.sawDivider = l.sawDivider || record.AfterDivider
	if isFirstDivider && record.Names != nil && 0 < namesAbove && namesAbove <= maxTypeRows {
		return records.Errorf(l.firstLine.line, "this row is between the header and the first horizontal rule, "+
			"so it may contain column types; remove the row or the rule, or %s", fix)
	}
	return nil
}

// looksPrinted reports whether the first record of a list looks like printed output.
func looksPrinted(record *records.Record, name string) bool {
	if record.Form == records.FreeForm {
		return printedLine().MatchString(name)
	}
	isByPosition := record.Form == records.Cells && record.Names == nil && len(record.Cells) > 1
	return isByPosition && number.StartsWithAny(record.Cells[0], number.OpenBrackets)
}
