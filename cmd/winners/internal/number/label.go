package number

import (
	"slices"
	"strings"
	"unicode"
)

const (
	maxLabelBytes = 64 // Avoids searching the whole of a long list for a label.
	maxLabelWords = 3  // Enough for "const int a[]".
)

// outputWords are the words in a label that identify a list as an answer rather
// than a question.
var outputWords = []string{
	"output", "outputs", "out", "answer", "answers", "ans", "result", "results", "res", "expected", "moves",
	"explanation", "输出", "答案", "结果", "解释",
}

// TrimLabel returns text without its label, as defined by [CutLabel].
func TrimLabel(text string, names []string) string {
	_, rest := CutLabel(text, names)
	return rest
}

// CutLabel splits text into a label, which may be empty, and the list that
// follows it.
//
// Any list may be labeled with one of names followed by "=", as in "nums = 1 5
// 2". A list in square brackets or braces may also be labeled with a list
// marker such as "1.", or with up to three words followed by "=" or ":".
func CutLabel(text string, names []string) (label, rest string) {
	head := text[:min(len(text), maxLabelBytes)]
	if name, _, found := strings.Cut(head, "="); found && slices.Contains(names, Key(name)) {
		return name, Trim(text[len(name)+1:])
	}
	if StartsWithAny(head, OpenBrackets) || !strings.ContainsAny(head, "[{") { // Fast path.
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

// isLabel reports whether text can be the label of a list. It must have one to
// three words, must not look like a comment or like several cells, and must not
// contain any of outputWords.
func isLabel(text string) bool {
	count := len(strings.Fields(text))
	if count < 1 || count > maxLabelWords || StartsWithAny(Trim(text), "#/") || strings.ContainsAny(Trim(text), ",;|\t\"") {
		return false
	}
	words := strings.FieldsFunc(Key(text), func(r rune) bool { return !unicode.IsLetter(r) })
	return !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(outputWords, word) })
}

// TrimListMarker removes a leading list marker, such as "1.", "1)", "-" or "*".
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
