package console

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsUnsafe reports whether a terminal might interpret r instead of displaying it.
func IsUnsafe(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Printable escapes everything in text that a terminal might interpret: control
// characters, line breaks, bidirectional controls and invalid UTF-8.
func Printable(text string) string {
	return Escape(text, func(r rune) bool { return r == invalidByte || IsUnsafe(r) })
}

// invalidByte is the rune that Escape passes to needsEscape for a byte that is
// not valid UTF-8.
const invalidByte = -1

// Escape replaces each character for which needsEscape returns true with a Go
// escape sequence, such as \n or \x1b.
func Escape(text string, needsEscape func(rune) bool) string {
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			r = invalidByte
		}
		switch short := strings.IndexRune("\t\n\r", r); {
		case !needsEscape(r):
			escaped.WriteString(text[:size])
		case short >= 0:
			escaped.WriteString(`\` + "tnr"[short:short+1])
		case r == invalidByte:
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
