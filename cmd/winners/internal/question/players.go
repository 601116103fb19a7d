package question

import (
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// isPointsPossible reports whether name is the label of the row that a Canvas
// gradebook has above the students.
func isPointsPossible(name string) bool { return strings.EqualFold(name, "Points Possible") }

// isNonPlayer reports whether a row is a total, or a section title such as
// "Front row:". A JSON string is always a player.
func isNonPlayer(record *records.Record, name string) bool {
	return record.Form != records.JSON && (endsInColon(name) || IsTotal(record, name))
}

func endsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// repeatsColumnName reports whether a row's name is the same as the name of its column.
func repeatsColumnName(record *records.Record) bool {
	if record.Names == nil || record.Form == records.JSON {
		return false
	}
	at := record.Spans[0].From
	cell, _ := record.Cell(at)
	return strings.EqualFold(number.Trim(cell), number.Trim(record.Names[at]))
}

// hasMarker reports whether a line starts with a list marker. "1. Ann" does,
// but "1.5" does not.
func hasMarker(line string) bool {
	item := number.TrimListMarker(line)
	return item != line && item != "" && !number.IsDigits(item[:1])
}

// dropMarkers removes the list marker from each line, if every line has one.
func dropMarkers(lines []string) {
	if slices.ContainsFunc(lines, func(line string) bool { return !hasMarker(line) }) {
		return
	}
	for i, line := range lines {
		lines[i] = number.Trim(number.TrimListMarker(line))
	}
}
