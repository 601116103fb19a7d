package records

import (
	"regexp"
	"strings"
	"sync"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// The labels that matter. A label is some words and a colon, which start a line.
const inputLabel, outputLabel = "input", "output"

// maxLabelBytes is room for a label and its markup. A long line is not searched to its end for one.
const maxLabelBytes = 200

// markup matches the spaces, Markdown and HTML around a label.
const markup = `(?:[\s\x{a0}*]|</?\w[^<>]*>)*`

// labelPattern matches a label, which may be numbered.
var labelPattern = sync.OnceValue(func() *regexp.Regexp {
	const words = `(?i:sample |样例)?(\pL[\pL ]*?)(?:样例)?`
	return regexp.MustCompile(`^(?:##+|[>-])?` + markup + words + ` *#?\d*` + markup + `[:：]` + markup)
})

var translateLabel = strings.NewReplacer("输入", inputLabel, "输出", outputLabel)

// cutLabel returns the label that starts a line, or "", and the rest of the line.
func cutLabel(text string) (label, rest string) {
	head := text[:min(len(text), maxLabelBytes)]
	if !strings.Contains(head, ":") && !strings.Contains(head, "：") {
		return "", text
	}
	match := labelPattern().FindStringSubmatch(head)
	if match == nil {
		return "", text
	}
	return translateLabel.Replace(strings.ToLower(match[1])), strings.Trim(number.Trim(text[len(match[0]):]), "`")
}

// TrimInputLabel removes a label such as "Input:" from the start of text, which may
// have been pasted from a problem's page.
func TrimInputLabel(text string) string {
	if label, rest := cutLabel(number.Trim(text)); label == inputLabel {
		return rest
	}
	return text
}

func hasLabel(text, label string) bool {
	found, _ := cutLabel(text)
	return found == label
}

// standaloneLabelPattern matches a label of input or output that is all of its line, and so needs no colon. Its groups
// are a word such as Sample, the label, that word after it, and the colon. A copied page may have its button's text.
var standaloneLabelPattern = sync.OnceValue(func() *regexp.Regexp {
	const words = `(sample |example |样例)?(input|output|输入|输出)(样例)?`
	return regexp.MustCompile(`(?i)^(?:#+|[>-])?` + markup + words + ` *#?\d*` + markup + `([:：])?` + markup + `(?:copy|复制)?$`)
})

// standaloneLabel returns the label of input or output that is all of a line, or "". It is bare if it is only that word.
func standaloneLabel(text string) (label string, isBare bool) {
	if len(text) > maxLabelBytes || !strings.ContainsAny(text, "pP输") { // That spares rows of numbers the pattern.
		return "", false
	}
	match := standaloneLabelPattern().FindStringSubmatch(number.Trim(text))
	if match == nil {
		return "", false
	}
	return translateLabel.Replace(strings.ToLower(match[2])), match[1]+match[3]+match[4] == ""
}

// cutStatementLabel is cutLabel for a line of a queue that may be a page's. A bare Input may head the prose about
// the input, so it is a label only above a row, or above a count of them.
func cutStatementLabel(q *queue, i int, isRow func(text string) bool) (label, rest string) {
	text := q.peek(i).text
	label, isBare := standaloneLabel(text)
	if label == "" {
		return cutInnerLabel(text, isRow)
	}
	if label == outputLabel || !isBare {
		return label, ""
	}
	for below := i + 1; below <= i+maxLeadingLines && q.peek(below) != nil; below++ {
		next := number.Trim(q.peek(below).text)
		if isRow(next) || number.IsNumeric(next) {
			return label, ""
		}
		if next != "" && !isFence(next) {
			break
		}
	}
	return "", text
}

var innerInputPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\binput\b|输入`) })

// cutInnerLabel is like cutLabel, but also finds an input label later in the line if
// a row follows it, as in "Example 2: Input: n = 5, k = 2".
func cutInnerLabel(text string, isRow func(text string) bool) (label, rest string) {
	label, rest = cutLabel(text)
	head := text[:min(len(text), maxLabelBytes)]
	if label == inputLabel || isCodeComment(text) || !strings.ContainsAny(head, ":：") {
		return label, rest
	}
	if at := innerInputPattern().FindStringIndex(head); at != nil {
		if inner, row := cutLabel(text[at[0]:]); inner == inputLabel && isRow(row) {
			return inner, row
		}
	}
	return label, rest
}

var tagsPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + markup + `$`) })

// isOnlyTags reports whether a line is just HTML, such as </pre>.
func isOnlyTags(text string) bool {
	return strings.HasPrefix(number.Trim(text), "<") && tagsPattern().MatchString(text)
}
