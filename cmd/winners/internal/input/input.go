// Package input reads numbers and files as people bring them.
//
// It keeps one rule: an ordinary file gives the same questions as a clean one,
// and an ambiguous one gives an error that names the cause. A file passes through
// four stages, of which only the last depends on the game:
//
//	bytes to text      source     encodings, line ends, binary data
//	text to rows       rowReader  comments, rows of several lines, JSON arrays
//	rows to a table    table      titles and the header
//	rows to questions  [Circles], [Arrays] or [Array]
package input

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Row is one question of a batch, or the reason that a line is not one.
type Row[Q any] struct {
	Line     int64
	Question Q
	Err      error
}

// An Error is a fault of the input as a whole, after which no more is read.
// Any other error from this package's readers is that of their io.Reader or of
// a callback.
type Error struct {
	Line int64 // 0 if the fault is in no one line.
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

func errorAt(line int64, format string, args ...any) error {
	return &Error{line, fmt.Errorf(format, args...)}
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
	if text = trim(text); text == "" {
		return fmt.Errorf("%s is empty", name)
	}
	return fmt.Errorf("%s is %s; %w", name, Quote(text), reason)
}
