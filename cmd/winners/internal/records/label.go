package records

import (
	"regexp"
	"strings"
	"sync"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A label is one or more words and a colon at the start of a line. Only these
// two labels have a meaning.
const inputLabel, outputLabel = "input", "output"

// maxLabelBytes is the maximum length of a label with its markup. It avoids
// searching the whole of a long line.
const maxLabelBytes = 200

// markup matches the spaces, Markdown and HTML around a label.
const markup = `(?:[\s\x{a0}*]|</?\w[^<>]*>)*`

// labelPattern matches a label, which may be numbered.
var labelPattern = sync.OnceValue(func() *regexp.Regexp {
	const words = `(?i:sample |样例)?(\pL[\pL ]*?)(?:样例)?`
	return regexp.MustCompile(`^(?:##+|[>-])?` + markup + words + ` *#?\d*` + markup + `[:：]` + markup)
})

var translateLabel = strings.NewReplacer("输入", inputLabel, "输出", outputLabel)

// cutLabel returns the label at the start of a line, in lower case, and the
// rest of the line. The label is "" if there is none.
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

// TrimInputLabel removes a label such as "Input:" from the start of text, which
// may have been pasted from a problem statement.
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

// standaloneLabelPattern matches an input or output label that takes up a whole
// line, and so does not need a colon. Its groups are a prefix such as "Sample",
// the label, a suffix with the same meaning, and the colon. The line may end
// with the text of a "Copy" button, if it was copied from a web page.
var standaloneLabelPattern = sync.OnceValue(func() *regexp.Regexp {
	const words = `(sample |example |样例)?(input|output|输入|输出)(样例)?`
	return regexp.MustCompile(`(?i)^(?:#+|[>-])?` + markup + words + ` *#?\d*` + markup + `([:：])?` + markup + `(?:copy|复制)?$`)
})

// standaloneLabel returns the input or output label that takes up a whole line,
// or "". isBare reports whether the label has no prefix, suffix or colon.
func standaloneLabel(text string) (label string, isBare bool) {
	// Avoid running the regular expression on rows of numbers.
	if len(text) > maxLabelBytes || !strings.ContainsAny(text, "pP输") {
		return "", false
	}
	match := standaloneLabelPattern().FindStringSubmatch(number.Trim(text))
	if match == nil {
		return "", false
	}
	return translateLabel.Replace(strings.ToLower(match[2])), match[1]+match[3]+match[4] == ""
}

// cutStatementLabel returns the label on line i of a possible problem
// statement, and the rest of the line. The word "Input" alone may be the title
// of a section that describes the input, so it counts as a label only if a row
// or a number follows it.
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

// cutInnerLabel returns the label of a line and the text after it. An input
// label may also appear later in the line if a row follows it, as in "Example
// 2: Input: n = 5, k = 2".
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

// isOnlyTags reports whether a line contains only HTML tags, such as </pre>.
func isOnlyTags(text string) bool {
	return strings.HasPrefix(number.Trim(text), "<") && tagsPattern().MatchString(text)
}
