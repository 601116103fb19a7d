package number

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// OpenBrackets and CloseBrackets are the brackets that may enclose a list, in
// matching order. noBreakSpaces are the spaces that may be used as thousands
// separators.
const (
	OpenBrackets  = "[{("
	CloseBrackets = "]})"
	noBreakSpaces = "\u00a0\u202f\u2007\u2009"
)

// ClosingBracket returns the bracket that matches opener, which must be in
// [OpenBrackets].
func ClosingBracket(opener byte) string {
	i := strings.IndexByte(OpenBrackets, opener)
	return CloseBrackets[i : i+1]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isVisible reports whether c is a printable ASCII character other than a space.
func isVisible(c byte) bool { return '!' <= c && c <= '~' }

// IsDigits reports whether text consists of one or more ASCII digits.
func IsDigits(text string) bool { return text != "" && leadingDigits(text) == len(text) }

func leadingDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// StartsWithAny reports whether the first byte of text is in set.
func StartsWithAny(text, set string) bool {
	return text != "" && strings.IndexByte(set, text[0]) >= 0
}

// HasNumericPrefix reports whether text starts like a number or a list of numbers.
func HasNumericPrefix(text string) bool {
	for StartsWithAny(text, OpenBrackets+`"'+- \`) {
		text = text[1:]
	}
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsDigit(first) || first == '−'
}

// IsBlank reports whether r is white space or one of these invisible
// characters: a byte-order mark (which can appear inside concatenated files), a
// zero-width space, or the DOS end-of-file mark.
func IsBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a'
}

// Trim removes the characters that satisfy [IsBlank] from both ends of text.
func Trim(text string) string {
	if text == "" || isVisible(text[0]) && isVisible(text[len(text)-1]) { // Fast path.
		return text
	}
	return strings.TrimFunc(text, IsBlank)
}

func isASCII(text string) bool {
	var bits byte
	for i := range len(text) {
		bits |= text[i]
	}
	return bits < utf8.RuneSelf
}

// Fold converts full-width forms, the Unicode minus sign, the ideographic comma
// and Unicode spaces to ASCII. A no-break space that may be a thousands
// separator becomes U+00A0 instead.
func Fold(text string) string {
	if isASCII(text) {
		return text
	}
	var folded strings.Builder
	for i, r := range text {
		switch {
		case '！' <= r && r <= '～':
			r += '!' - '！'
		case r == '−':
			r = '-'
		case r == '、':
			r = ','
		case strings.ContainsRune(noBreakSpaces, r) && isBetweenThousands(text[:i], text[i+utf8.RuneLen(r):]):
			r = '\u00a0'
		case r >= utf8.RuneSelf && unicode.IsSpace(r):
			r = ' '
		}
		folded.WriteRune(r)
	}
	return folded.String()
}

func isBetweenThousands(before, after string) bool {
	return before != "" && isDigit(before[len(before)-1]) && leadingDigits(after) == 3
}

// Key normalizes a name for comparison, by folding it to ASCII where possible,
// trimming it and converting it to lower case.
func Key(name string) string { return strings.ToLower(Trim(Fold(name))) }

// Quote returns text quoted and escaped for use in a message, truncated if it is long.
func Quote(text string) string {
	const maxRunes = 40
	quoted := fmt.Sprintf("%.*q", maxRunes, text)
	if whole, _ := strconv.Unquote(quoted); whole != text {
		return strings.TrimSuffix(quoted, `"`) + `..."`
	}
	return quoted
}

// ShellQuote returns text in a form that can be pasted into a shell as one word.
// It prefers double quotes, which Windows shells also accept.
func ShellQuote(text string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+./:=@", r)
	}
	switch {
	case text != "" && !strings.ContainsFunc(text, isSpecial):
		return text
	case !strings.ContainsAny(text, "\"$`\\!"):
		return `"` + text + `"`
	default:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
}

// valueError returns an error such as `invalid value "2.5" for k: must be a
// whole number`. It returns nil if reason is nil.
func valueError(name, text string, reason error) error {
	switch {
	case reason == nil:
		return nil
	case Trim(text) == "":
		return fmt.Errorf("%s is empty", name)
	}
	return fmt.Errorf("invalid value %s for %s: %w", Quote(Trim(text)), name, reason)
}
