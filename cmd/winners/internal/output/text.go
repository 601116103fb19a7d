package output

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file quotes and escapes text, so that it stays within its cell and is
// not interpreted by a spreadsheet or a terminal.

// ErrNotUTF8 is returned for text that is not valid UTF-8 if the output
// requires it: JSON, Markdown, or a file with a byte-order mark.
var ErrNotUTF8 = errors.New("this output format requires valid UTF-8")

// String writes text that the program generated, quoted or escaped as the
// format requires.
func (e *Encoder) String(text string) { e.text(text, false) }

// UserText writes text that came from the user, quoted or escaped as the format
// requires. It also prevents spreadsheets from treating the text as a formula.
func (e *Encoder) UserText(text string) { e.text(text, true) }

func (e *Encoder) text(text string, fromUser bool) {
	if text == "" && !e.objects {
		e.Null()
		return
	}
	e.startCell()
	if !e.objects && e.style.Format != Markdown && isPlain(text) && !startsFormula(text) {
		// Fast path for text that needs no escaping.
		e.buffer = append(e.buffer, text...)
	} else {
		e.checkUTF8(text)
		e.buffer = e.style.appendText(e.buffer, text, fromUser)
	}
	e.endCell()
}

// JSON writes a value that is valid JSON. In the JSON formats the value is
// copied, and in other formats it is written as text.
func (e *Encoder) JSON(value string) {
	if strings.ContainsAny(value, "\t\r\n") {
		var compact bytes.Buffer
		_ = json.Compact(&compact, []byte(value)) // The value is valid, so this cannot fail.
		value = compact.String()
	}
	switch {
	case e.objects:
		e.checkUTF8(value)
		e.startCell()
		e.buffer = append(e.buffer, e.style.escapeForTerminal(value)...)
		e.endCell()
	case value == "null":
		e.Null()
	case value[0] == '"':
		e.UserText(gjson.Parse(value).Str)
	default:
		e.UserText(value)
	}
}

// checkUTF8 records an error if text is not valid UTF-8 and the format requires it.
func (e *Encoder) checkUTF8(text string) {
	if (e.objects || e.style.Format == Markdown || e.style.BOM) && e.err == nil && !utf8.ValidString(text) {
		e.err = fmt.Errorf("cannot write %s: %w; save the input file as UTF-8", number.Quote(text), ErrNotUTF8)
	}
}

func (s Style) appendText(cell []byte, text string, fromUser bool) []byte {
	isSpreadsheet := s.Format == CSV || s.Format == TSV
	if isSpreadsheet && fromUser && !s.RawText && isFormula(text) {
		text = "'" + text
	}
	isPlain := isPlain(text)
	switch {
	case s.IsJSON() && isPlain:
		return append(append(append(cell, '"'), text...), '"')
	case s.IsJSON():
		var quoted strings.Builder
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(text) // Encoding a string cannot fail.
		return append(cell, s.escapeForTerminal(strings.TrimSuffix(quoted.String(), "\n"))...)
	case s.Format == Markdown:
		text = escapeMarkdown(text)
	case isPlain:
		return append(cell, text...)
	case s.Terminal:
		text = console.Printable(text)
	case s.Format != CSV:
		text = console.Escape(text, unicode.IsControl)
	case s.OneLine:
		text = console.Escape(text, func(r rune) bool { return r == '\n' || r == '\r' })
	}
	// Spreadsheets may also split CSV at semicolons and tabs, and they remove the
	// quotes from a TSV cell that starts with one.
	splits := strings.ContainsAny(text, ",;\t\"\r\n") || s.Separator == '|' && strings.Contains(text, "|")
	if s.Format == CSV && splits || s.Format == TSV && text[0] == '"' {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return append(cell, text...)
}

// isPlain reports whether text is printable ASCII without any quotes,
// separators or backslashes.
func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == ',' || c == ';' || c == '|' || c == '\\' {
			return false
		}
	}
	return true
}

// startsFormula reports whether text starts with one of the characters in
// OWASP's list for CSV injection.
func startsFormula(text string) bool {
	switch first, _ := utf8.DecodeRuneInString(text); first {
	case '=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r', '\n':
		return true
	}
	return false
}

// notFormula matches text that starts with a sign but that a spreadsheet will
// not evaluate as a formula. That is either a single number, with any decimal
// mark and thousands separators, or a list in which some two numbers have no
// sign between them. For example, "-5 4 -9" matches, but "-5 -4 -9" does not.
var notFormula = sync.OnceValue(func() *regexp.Regexp {
	const (
		oneNumber = `(\d+|\d{1,3}([.,]\d{3})+|[.,]\d+)([.,]\d*)?([eE][-+]?\d+)? *`
		list      = `[-+\d.,; ]*\d,?[ ;]+\d[-+\d.,; ]*`
	)
	return regexp.MustCompile(`^[-+](` + oneNumber + `|` + list + `)$`)
})

// isFormula reports whether a spreadsheet might evaluate text as a formula.
// Negative integers are the common case, so they are handled without the
// regular expression.
func isFormula(text string) bool {
	return startsFormula(text) && (text[0] != '-' || !number.IsDigits(text[1:])) && !notFormula().MatchString(text)
}

// escapeForTerminal escapes the unsafe characters in JSON text if the output is
// a terminal.
func (s Style) escapeForTerminal(text string) string {
	if !s.Terminal {
		return text
	}
	var clean strings.Builder
	for _, r := range text {
		if console.IsUnsafe(r) {
			fmt.Fprintf(&clean, `\u%04x`, r)
		} else {
			clean.WriteRune(r)
		}
	}
	return clean.String()
}
