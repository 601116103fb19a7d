package records

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/winners/winners/cmd/winners/internal/number"
)

var errStray = errors.New("this looks like a question, but is in the prose of a page; put Input: before it, or remove it")

// The labels that matter. A label is some words and a colon, which start a line.
const inputLabel, outputLabel = "input", "output"

// labelPattern matches a label that may be numbered, and dressed in Markdown or HTML.
var labelPattern = sync.OnceValue(func() *regexp.Regexp {
	const dress = `(?:[\s\x{a0}*]|</?\w[^<>]*>)*`
	return regexp.MustCompile(`^(?:##+|[>-])?` + dress + `(?i:sample |样例)?(\pL[\pL ]*?)(?:样例)? *#?\d*` + dress + `[:：]` + dress)
})

// cutLabel returns the label that starts a line, or "", and the rest of the line.
func cutLabel(text string) (label, rest string) {
	head := text[:min(len(text), 200)]
	if !strings.Contains(head, ":") && !strings.Contains(head, "：") {
		return "", text
	}
	match := labelPattern().FindStringSubmatch(head)
	if match == nil {
		return "", text
	}
	label = strings.Replace(strings.Replace(strings.ToLower(match[1]), "输入", inputLabel, 1), "输出", outputLabel, 1)
	return label, strings.Trim(number.Trim(text[len(match[0]):]), "`")
}

// readPage returns a function that reads the next line of a page that is input, or a stray row.
func (r *Reader) readPage(page *text) func() (line, error) {
	var under string // A label that stood alone, and so holds the lines down to the next.
	var hasHeld, midLine, saidProse bool
	return func() (line, error) {
		for page.peek(0) != nil {
			l := *page.peek(0)
			page.drop(1)
			label, rest := cutLabel(l.text)
			switch {
			case label != "" && rest == "":
				under, hasHeld = label, false
				continue
			case label != "", number.Trim(rest) == "" && under == outputLabel && hasHeld: // A question may follow answers.
				under = ""
			}
			hasHeld = hasHeld || number.Trim(rest) != ""
			switch {
			case label == inputLabel, under == inputLabel, midLine:
				l.text, midLine = rest, l.goesOn
				return l, nil
			case under == "" && label == "" && r.isValid(r.typed(r.table, nil, l.text)):
				l.err = errStray
				return l, nil
			case !saidProse && label != outputLabel && number.Trim(rest) != "":
				saidProse = true
				r.Notef("this is a problem's page, so only its inputs are read; skipped the prose from line %d", l.number)
			}
		}
		return line{}, page.err
	}
}
