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

// labelPattern matches a label that may be numbered, and marked up in Markdown or HTML.
var labelPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		markup = `(?:[\s\x{a0}*]|</?\w[^<>]*>)*`
		words  = `(?i:sample |样例)?(\pL[\pL ]*?)(?:样例)?`
	)
	return regexp.MustCompile(`^(?:##+|[>-])?` + markup + words + ` *#?\d*` + markup + `[:：]` + markup)
})

var inEnglish = strings.NewReplacer("输入", inputLabel, "输出", outputLabel)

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
	return inEnglish.Replace(strings.ToLower(match[1])), strings.Trim(number.Trim(text[len(match[0]):]), "`")
}

func hasLabel(text, label string) bool {
	found, _ := cutLabel(text)
	return found == label
}
