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

// This file keeps users' text text: in a spreadsheet, on a terminal, and in its cell.

// ErrNotUTF8 reports text that JSON, Markdown or a file with a byte-order mark would garble.
var ErrNotUTF8 = errors.New("this output format requires valid UTF-8")

// String writes text that the program made, quoted or escaped so that it stays one cell.
func (e *Encoder) String(text string) { e.text(text, false) }

// UserText is String for a user's text, which a spreadsheet must not take for a formula.
func (e *Encoder) UserText(text string) { e.text(text, true) }

func (e *Encoder) text(text string, fromUser bool) {
	if text == "" && !e.objects {
		e.Null()
		return
	}
	e.startCell()
	if !e.objects && e.style.Format != Markdown && isPlain(text) && !startsFormula(text) { // Nearly every cell.
		e.buffer = append(e.buffer, text...)
	} else {
		e.checkUTF8(text)
		e.buffer = e.style.appendText(e.buffer, text, fromUser)
	}
	e.endCell()
}

// JSON writes a valid JSON value: as it is to JSON, and otherwise as its text.
func (e *Encoder) JSON(value string) {
	if strings.ContainsAny(value, "\t\r\n") {
		var compact bytes.Buffer
		_ = json.Compact(&compact, []byte(value)) // It is valid.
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

// checkUTF8 fails the encoder if its format must be UTF-8, and some text is not.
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
		_ = encoder.Encode(text) // A string cannot fail.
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
	// Spreadsheets may also split CSV at semicolons and tabs, and take quotes off TSV.
	splits := strings.ContainsAny(text, ",;\t\"\r\n") || s.Separator == '|' && strings.Contains(text, "|")
	if s.Format == CSV && splits || s.Format == TSV && text[0] == '"' {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return append(cell, text...)
}

// isPlain reports whether text is ASCII that no format need quote or escape.
func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == ',' || c == ';' || c == '|' || c == '\\' {
			return false
		}
	}
	return true
}

// startsFormula follows OWASP's list for CSV injection.
func startsFormula(text string) bool {
	switch first, _ := utf8.DecodeRuneInString(text); first {
	case '=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r', '\n':
		return true
	}
	return false
}

// notFormula matches the text with a sign that a spreadsheet cannot compute: one number, with any decimal
// mark and thousands; or a list in which two numbers have no sign between them, unlike -5 -4 -9.
var notFormula = sync.OnceValue(func() *regexp.Regexp {
	const (
		oneNumber = `(\d+|\d{1,3}([.,]\d{3})+|[.,]\d+)([.,]\d*)?([eE][-+]?\d+)? *`
		list      = `[-+\d.,; ]*\d,?[ ;]+\d[-+\d.,; ]*`
	)
	return regexp.MustCompile(`^[-+](` + oneNumber + `|` + list + `)$`)
})

// isFormula reports whether a spreadsheet may run text. A negative integer, the usual case, skips the regexp.
func isFormula(text string) bool {
	return startsFormula(text) && (text[0] != '-' || !number.IsDigits(text[1:])) && !notFormula().MatchString(text)
}

// escapeForTerminal makes JSON text safe for a terminal, if it is going to one.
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
