package output

import (
	"regexp"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/number"
)

var (
	// markup is what a renderer may act on: these marks anywhere, underscores at the edge of a
	// word, and the heart of a link or a footnote.
	markup      = regexp.MustCompile("[\\\\|<&`~$*]|\\b_+|_+\\b|\\]\\(|\\[\\^|://|www\\.")
	punctuation = regexp.MustCompile(`[[:punct:]]`)
	lineBreaks  = strings.NewReplacer("\r\n", "<br>", "\n", "<br>", "\r", "<br>")
)

// escapeMarkdown returns a cell that is rendered as text. A number such as 2**10 needs no escape,
// and can be read back without one.
func escapeMarkdown(text string) string {
	if !number.IsNumeric(text) {
		text = markup.ReplaceAllStringFunc(text, func(marks string) string { return punctuation.ReplaceAllString(marks, `\$0`) })
	}
	return console.Printable(lineBreaks.Replace(text))
}
