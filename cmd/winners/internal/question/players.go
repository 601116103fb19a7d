package question

import (
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// isPointsPossible reports whether a name is that of the row that Canvas puts above the students.
func isPointsPossible(name string) bool { return strings.EqualFold(name, "Points Possible") }

// isNoPlayer reports whether a row is a total, or a line such as "Front row:". A string of JSON is always a player.
func isNoPlayer(record *records.Record, name string) bool {
	switch {
	case record.Form == records.JSON:
		return false
	case endsInColon(name), isTotalLine(name):
		return true
	default: // The label may stand in another column, beside no name or a count.
		return len(record.Cells) > 1 && (name == "" || number.IsDigits(name)) && slices.ContainsFunc(record.Cells, IsTotal)
	}
}

// isTotalLine reports whether a name is Total, or a line such as Total: 5. Sum is a surname.
func isTotalLine(name string) bool {
	if !number.StartsWithAny(name, totalStarts) {
		return false
	}
	words := records.Words(strings.ReplaceAll(strings.TrimPrefix(records.NormalizeHeading(name), "grand "), ":", " "))
	isTotal := len(words) > 0 && (words[0] == "total" || words[0] == "totals")
	return isTotal && (len(words) == 1 || slices.ContainsFunc(words, number.IsDigits))
}

func endsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}
