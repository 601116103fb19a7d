package question

import (
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// This file recognizes the total at the bottom of a spreadsheet. Such a row is
// answered with a note in a batch, is an error in a single array, and is
// skipped in a list of names.

// IsTotal reports whether a row is labeled as a total or an average. If name is
// a player's name, only the name is examined. If it is empty or a number, the
// label may be in any cell.
func IsTotal(row *records.Record, name string) bool {
	if name != "" && !number.IsDigits(name) {
		word := totalWord(name)
		return word != "" && word != "sum" // Sum is also a surname.
	}
	return slices.ContainsFunc(row.Cells, func(cell string) bool { return totalWord(cell) != "" })
}

// labelPrefixChars are the characters that may precede the first letter of a label.
const labelPrefixChars = " \t\"'*`" + number.OpenBrackets

var totalWords = []string{"total", "totals", "average", "mean"}

// totalWord returns the keyword in a label such as "Sum", "Grand total" or
// "Average: 5". It returns "" if cell is not such a label.
func totalWord(cell string) string {
	if !number.StartsWithAny(cell, "TtGgSsAaMm"+labelPrefixChars) { // Fast path.
		return ""
	}
	label := strings.TrimPrefix(records.NormalizeName(cell), "grand ")
	if label == "sum" {
		return label
	}
	if !slices.ContainsFunc(totalWords, func(word string) bool { return strings.HasPrefix(label, word) }) {
		return ""
	}
	words := records.Words(strings.ReplaceAll(label, ":", " "))
	if slices.Contains(totalWords, words[0]) && (len(words) == 1 || slices.ContainsFunc(words, number.IsNumeric)) {
		return words[0]
	}
	return ""
}

// mayHaveTotal reports whether the file is laid out in a way that could end in
// a total. It must have one number per line, and either other columns, or a
// single blank line that precedes the last number.
func (f *numberFile) mayHaveTotal() bool {
	isSetApart := f.isAfterBlank && f.blanks == 1 && f.Brackets == 0
	return f.widest == 1 && (f.hasOtherColumns || isSetApart)
}

// endsInTotal reports whether the last number is the sum of the others. It
// requires at least three others and a nonzero sum, because otherwise this
// happens too often by chance.
func endsInTotal(numbers []int64) bool {
	last := len(numbers) - 1
	if last < 3 {
		return false
	}
	var sum int64
	for _, value := range numbers[:last] {
		sum += value
	}
	return sum != 0 && sum == numbers[last]
}
