package output

import (
	"regexp"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/number"
)

var (
	// markup matches the text that a Markdown renderer might interpret: special
	// characters anywhere, underscores at the start or end of a word, and the
	// sequences that identify a link or a footnote.
	markup      = regexp.MustCompile("[\\\\|<&`~$*]|\\b_+|_+\\b|\\]\\(|\\[\\^|://|www\\.")
	punctuation = regexp.MustCompile(`[[:punct:]]`)
	lineBreaks  = strings.NewReplacer("\r\n", "<br>", "\n", "<br>", "\r", "<br>")
)

// escapeMarkdown escapes text so that it is rendered literally in a table cell.
// Numbers such as 2**10 are left as they are, because they render correctly and
// can then be read back as input.
func escapeMarkdown(text string) string {
	if !number.IsNumeric(text) {
		text = markup.ReplaceAllStringFunc(text, func(marks string) string { return punctuation.ReplaceAllString(marks, `\$0`) })
	}
	return console.Printable(lineBreaks.Replace(text))
}
