package number

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	digits  = "0123456789"
	openers = "[{("
	closers = "]})"

	// noBreakSpaces may stand between thousands: plain, narrow, figure and thin.
	noBreakSpaces = "\u00a0\u202f\u2007\u2009"
)

func isDigit(c byte) bool { return c-'0' < 10 }

func allDigits(text string) bool {
	return text != "" && leadingDigits(text) == len(text)
}

func leadingDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func startsWithAny(text, set string) bool {
	return text != "" && strings.IndexByte(set, text[0]) >= 0
}

func endsWithAny(text, set string) bool {
	return text != "" && strings.IndexByte(set, text[len(text)-1]) >= 0
}

// IsBlank holds for white space, and for what shows nothing: the byte-order mark of a joined
// file, a zero-width space, and the mark that ends a DOS file.
func IsBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a'
}

// Trim removes blanks from both ends of text.
func Trim(text string) string { return strings.TrimFunc(text, IsBlank) }

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Fold turns full-width forms, the minus sign and unusual spaces into ASCII. A
// no-break space that may stand between thousands becomes U+00A0.
func Fold(text string) string {
	if isASCII(text) {
		return text
	}
	text = width.Fold.String(text)
	var folded strings.Builder
	for i, r := range text {
		switch {
		case r == '−':
			r = '-'
		case r == '、':
			r = ','
		case strings.ContainsRune(noBreakSpaces, r) && endsWithAny(text[:i], digits) &&
			leadingDigits(text[i+utf8.RuneLen(r):]) == 3:
			r = '\u00a0'
		case r >= utf8.RuneSelf && unicode.IsSpace(r):
			r = ' '
		}
		folded.WriteRune(r)
	}
	return folded.String()
}

// Quote returns a user's text for a message: cut short, escaped, and in quotes.
func Quote(text string) string {
	const most = 40
	end := 0
	for range most {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	if end < len(text) {
		return strings.TrimSuffix(strconv.Quote(text[:end]), `"`) + `..."`
	}
	return strconv.Quote(text)
}

// describe says what was wrong with a value: k is "2.5"; it must be a whole number.
func describe(name, text string, reason error) error {
	text = Trim(text)
	if text == "" {
		return fmt.Errorf("%s is empty", name)
	}
	return fmt.Errorf("%s is %s; %w", name, Quote(text), reason)
}

// Key returns a name in the form in which it is compared.
func Key(name string) string { return strings.ToLower(Trim(Fold(name))) }
