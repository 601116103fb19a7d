package number

import (
	"slices"
	"strings"
	"unicode"
)

const (
	maxLabelBytes = 64 // A long list is not searched to its end for one.
	maxLabelWords = 3  // As in const int a[].
)

// outputWords mark a list as an answer, and so as no question.
var outputWords = []string{
	"output", "outputs", "out", "answer", "answers", "ans", "result", "results", "res", "expected", "moves",
	"explanation", "输出", "答案", "结果", "解释",
}

// TrimLabel returns text without the label of [CutLabel].
func TrimLabel(text string, names []string) string {
	_, rest := CutLabel(text, names)
	return rest
}

// CutLabel splits a list from what stands before it, if anything. Any list may follow one of its own names
// and =. One in [] or {} may also follow a list marker, or a few words and = or a colon.
func CutLabel(text string, names []string) (label, rest string) {
	head := text[:min(len(text), maxLabelBytes)]
	if name, _, found := strings.Cut(head, "="); found && slices.Contains(names, Key(name)) {
		return name, Trim(text[len(name)+1:])
	}
	if StartsWithAny(head, OpenBrackets) || !strings.ContainsAny(head, "[{") { // Nearly always.
		return "", text
	}
	start := len(head) - len(TrimListMarker(head))
	if at := strings.IndexAny(head[start:], "=:"); at >= 0 && isLabel(head[start:start+at]) {
		start += at
	}
	rest = strings.TrimLeft(text[start:], "=:* \t\n")
	if start == 0 || !StartsWithAny(strings.TrimPrefix(rest, `\`), "[{") {
		return "", text
	}
	return text[:start], rest
}

// isLabel reports whether some words may name a list. They are no comment, no cells, and no output.
func isLabel(text string) bool {
	count := len(strings.Fields(text))
	if count < 1 || count > maxLabelWords || StartsWithAny(Trim(text), "#/") || strings.ContainsAny(Trim(text), ",;|\t\"") {
		return false
	}
	words := strings.FieldsFunc(Key(text), func(r rune) bool { return !unicode.IsLetter(r) })
	return !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(outputWords, word) })
}

// TrimListMarker returns a line without the 1., 1), - or * that marks it as an item of a list.
func TrimListMarker(text string) string {
	item := strings.TrimLeft(text, " \t")
	if digits := leadingDigits(item); digits > 0 && StartsWithAny(item[digits:], ".)") {
		return item[digits+1:]
	}
	for _, bullet := range []string{"- ", "* ", "+ ", "• "} {
		if rest, found := strings.CutPrefix(item, bullet); found {
			return rest
		}
	}
	return text
}
