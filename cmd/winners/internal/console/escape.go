package console

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsActive reports whether a terminal could act on a character.
func IsActive(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Printable escapes whatever in text a terminal could act on: control characters, line
// breaks, direction marks and bytes that are not UTF-8.
func Printable(text string) string {
	return Escape(text, func(r rune) bool { return r == notUTF8 || IsActive(r) })
}

// notUTF8 is what Escape asks about for a stray byte.
const notUTF8 = -1

// Escape writes the characters of text that need it as Go does, such as \n or \x1b.
func Escape(text string, needs func(rune) bool) string {
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			r = notUTF8
		}
		switch short := strings.IndexRune("\t\n\r", r); {
		case !needs(r):
			escaped.WriteString(text[:size])
		case short >= 0:
			escaped.WriteString(`\` + "tnr"[short:short+1])
		case r == notUTF8:
			fmt.Fprintf(&escaped, `\x%02x`, text[0])
		case r <= unicode.MaxLatin1:
			fmt.Fprintf(&escaped, `\x%02x`, r)
		default:
			fmt.Fprintf(&escaped, `\u%04x`, r)
		}
		text = text[size:]
	}
	return escaped.String()
}
