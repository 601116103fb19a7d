package question

import (
	"strings"

	"github.com/winners/winners/cmd/winners/internal/records"
)

// isPointsPossible reports whether a name is that of the row that Canvas puts above the students.
func isPointsPossible(name string) bool { return strings.EqualFold(name, "Points Possible") }

// isNoPlayer reports whether a row is a total, or a line such as "Front row:". A string of JSON is always a player.
func isNoPlayer(record *records.Record, name string) bool {
	return record.Form != records.JSON && (endsInColon(name) || IsTotal(record, name))
}

func endsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}
