package question

import (
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// This file finds the sum at the foot of a spreadsheet. A batch answers such a row with a note, one array
// refuses it, and a list of names skips it.

// IsTotal reports whether a row is labelled as a total or an average. If the row has a player's name,
// that is its label, unless it is a count. Otherwise any cell may be.
func IsTotal(row *records.Record, name string) bool {
	if name != "" && !number.IsDigits(name) {
		word := totalWord(name)
		return word != "" && word != "sum" // Sum is a surname.
	}
	return slices.ContainsFunc(row.Cells, func(cell string) bool { return totalWord(cell) != "" })
}

// labelPrefixChars may stand before the first letter of a label.
const labelPrefixChars = " \t\"'*`" + number.OpenBrackets

var totalWords = []string{"total", "totals", "average", "mean"}

// totalWord returns the keyword of a label such as Sum, Grand total or Average: 5, or "".
func totalWord(cell string) string {
	if !number.StartsWithAny(cell, "TtGgSsAaMm"+labelPrefixChars) { // That spares nearly every cell the rest.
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

// mayHaveTotal reports whether a file is one column with other columns beside it, or with its only blank
// line above its last number.
func (f *numberFile) mayHaveTotal() bool {
	isSetApart := f.isAfterBlank && f.blanks == 1 && f.Brackets == 0
	return f.widest == 1 && (f.hasOtherColumns || isSetApart)
}

// endsInTotal reports whether the last number is the sum of the others. With fewer than three, or
// a sum of 0, that is too often chance.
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
