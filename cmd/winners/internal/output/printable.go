package output

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Printable escapes whatever in text a terminal could act on: control
// characters, line breaks, direction marks and bytes that are not UTF-8.
func Printable(text string) string {
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		char := text[:size]
		if r == utf8.RuneError || !strconv.IsGraphic(r) {
			char = strings.Trim(strconv.Quote(char), `"`)
		}
		escaped.WriteString(char)
		text = text[size:]
	}
	return escaped.String()
}
