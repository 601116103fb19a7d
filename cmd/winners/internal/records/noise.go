package records

import (
	"slices"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file tells data from the other things that typed lines hold.

// isMarked reports whether a line starts with what may make it no row.
func isMarked(line string) bool {
	line = strings.TrimLeftFunc(line, number.IsBlank)
	return isNoise(line) || DropInput(line) != line
}

// isNoise reports whether a line, without its indent, is text around the data.
func isNoise(line string) bool {
	_, isOutput := cutOutput(line)
	return isOutput || isComment(line) || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") || isRowCount(line)
}

// isRowCount recognises the (2 rows) that psql puts under a table.
func isRowCount(line string) bool {
	count, word, _ := strings.Cut(number.Trim(line), " ")
	return (word == "rows)" || word == "row)") && count[0] == '(' && allDigits(count[1:])
}

// isRule reports whether a line is drawn under a header, or around a table. Among the
// rows, only a line that starts with + is: dashes there may stand for missing values.
func isRule(line string, amongRows bool) bool {
	isBox := func(r rune) bool { return r == ' ' || '─' <= r && r <= '╿' }
	if strings.TrimFunc(line, isBox) == "" {
		return true
	}
	line = strings.TrimRight(line, " ")
	return strings.Trim(line, "-+|: ") == "" && (strings.HasPrefix(line, "+-") || !amongRows &&
		(strings.Contains(line, "--") && line != "--" || strings.Contains(line, "-  ") || strings.Contains(line, "-") && strings.ContainsAny(line, "+|")))
}

func isEmptyRow(line string) bool {
	return strings.TrimLeftFunc(line, func(r rune) bool { return number.IsBlank(r) || strings.ContainsRune(`,;|"，；`, r) }) == "" &&
		strings.Count(line, `"`)%2 == 0
}

// isComment reports whether text starts a comment. A # may instead be a cell: a
// spreadsheet's error, or the heading of a column of row numbers.
func isComment(text string) bool {
	if !strings.HasPrefix(text, "#") {
		return strings.HasPrefix(text, "//")
	}
	after := strings.TrimLeft(text, "#")
	isCell := len(after) > 1 && startsWithAny(after, ",;") || startsWithAny(after, "\t") && strings.Count(after, "\t") > 1
	return !isCell && !isErrorCell(text)
}

// isErrorCell reports whether text starts with a spreadsheet's error, such as
// #REF!, #DIV/0!, #NAME? or #N/A.
func isErrorCell(text string) bool {
	if end := strings.IndexAny(text, ",;| \t"); end >= 0 {
		text = text[:end]
	}
	name, isHash := strings.CutPrefix(text, "#")
	return isHash && !strings.ContainsFunc(name, unicode.IsLower) &&
		(len(name) > 3 && endsWithAny(name, "!?") || slices.Contains([]string{"N/A", "NV", "N/D"}, name))
}

// isDataCell reports whether a cell is a number, or what a program writes in place of one.
func isDataCell(cell string) bool {
	cell = number.Trim(cell)
	return number.Is(cell) || isErrorCell(cell) ||
		slices.Contains([]string{"nan", "na", "n/a", "null", "none", "inf", "-inf", "infinity"}, strings.ToLower(cell))
}

// dropComment removes a comment that follows data, after a space.
func dropComment(line string) string {
	if !strings.Contains(line, `"`) {
		for _, marker := range []string{" # ", "\t# ", " //", "\t//"} {
			line, _, _ = strings.Cut(line, marker)
		}
	}
	return line
}

// dropComments is dropComment for each line of a row.
func dropComments(text string) string {
	if !strings.Contains(text, "# ") && !strings.Contains(text, "//") {
		return text
	}
	var kept strings.Builder
	hasQuotes := strings.Contains(text, `"`)
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if hasQuotes || !isComment(number.Trim(line)) {
			kept.WriteString(dropComment(line))
		}
		kept.WriteByte('\n')
	}
	return strings.TrimSuffix(kept.String(), "\n")
}

// DropInput removes the heading that a problem statement puts before its input.
func DropInput(line string) string {
	rest, _ := cutHeading(line, "input", "输入")
	return rest
}

func cutOutput(line string) (rest string, found bool) { return cutHeading(line, "output", "输出") }

// cutHeading removes one of the words, in any case, and the colon after it.
func cutHeading(line string, words ...string) (rest string, found bool) {
	for _, word := range words {
		if len(line) > len(word) && strings.EqualFold(line[:len(word)], word) {
			for _, colon := range []string{":", "："} {
				if rest, found = strings.CutPrefix(line[len(word):], colon); found {
					return strings.TrimLeftFunc(rest, number.IsBlank), true
				}
			}
		}
	}
	return line, false
}
