package input

import (
	"slices"
	"strings"
	"unicode"
)

// This file tells data from the other things that lines hold.

// emptyCell is how CSV writers tell a missing value in a single column from a
// blank line.
const emptyCell = `""`

// isNoise reports whether a line, without its indent, is text around the data.
func isNoise(line string) bool {
	_, isOutput := cutHeading(line, "output", "输出")
	return isOutput || isComment(line) || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

func isEmptyRow(line string) bool {
	return strings.Count(line, `"`)%2 == 0 &&
		strings.TrimLeftFunc(line, func(r rune) bool { return isBlank(r) || strings.ContainsRune(`,;"，；`, r) }) == ""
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
	if end := strings.IndexAny(text, ",; \t"); end >= 0 {
		text = text[:end]
	}
	name, isHash := strings.CutPrefix(text, "#")
	return isHash && !strings.ContainsFunc(name, unicode.IsLower) &&
		(len(name) > 3 && endsWithAny(name, "!?") || slices.Contains([]string{"N/A", "NV", "N/D"}, name))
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
	for line := range strings.SplitSeq(text, "\n") {
		if !isComment(trim(line)) || strings.Contains(text, `"`) {
			kept.WriteString(dropComment(line))
		}
		kept.WriteByte('\n')
	}
	return strings.TrimSuffix(kept.String(), "\n")
}

// dropInput removes the heading that a problem statement puts before its input.
func dropInput(line string) string {
	rest, _ := cutHeading(line, "input", "输入")
	return rest
}

// cutHeading removes one of the words, in any case, and the colon after it.
func cutHeading(line string, words ...string) (rest string, found bool) {
	for _, word := range words {
		if len(line) > len(word) && strings.EqualFold(line[:len(word)], word) {
			for _, colon := range []string{":", "："} {
				if rest, found = strings.CutPrefix(line[len(word):], colon); found {
					return strings.TrimLeftFunc(rest, isBlank), true
				}
			}
		}
	}
	return line, false
}

// dropLabel removes the name in nums = [1,5,2]. Before a bracket, any name or
// declaration will do.
func dropLabel(text string) string {
	const longest = 64
	name, _, found := strings.Cut(text[:min(len(text), longest)], "=")
	if !found || strings.ContainsAny(name, `,;"`) || !unicode.IsLetter(rune(trim(name + "=")[0])) {
		return text
	}
	value := strings.TrimLeftFunc(text[len(name)+1:], isBlank)
	if startsWithAny(value, openers) || slices.Contains(scoresColumn, columnName(name)) {
		return value
	}
	return text
}
