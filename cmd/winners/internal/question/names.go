package question

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// Names reads players' names: a column of a table, a name on each line, or one line of names.
func (f File) Names() (names []string, _ error) {
	heading := records.Column{Names: []string{"name", "names", "player", "student", "pupil", "姓名"}}
	r, err := f.open(textSyntax(), heading.Names...)
	if err != nil {
		return nil, err
	}
	var table error // For a line of several cells, unless it is the only line.
	isLine := false
	err = r.Each(func(record *records.Record) error {
		if record.Err != nil {
			return &records.Error{Line: record.Line, Err: record.Err}
		}
		name, _ := record.Cell(record.Places[0].From)
		if isLine = record.Form == records.Bare; isLine {
			name = strings.TrimRight(name, ",;\t ")
		}
		if isLine && (strings.ContainsAny(name, "\t;") || strings.Count(name, ",") > strings.Count(name, ", ")) {
			table = records.Errorf(record.Line, "%s has several cells; head the column of names with name, or put the name in quotes", number.Quote(name))
		}
		switch names = append(names, number.Trim(name)); {
		case len(names) > 10_000_000:
			return records.Errorf(record.Line, "there are more names than the limit of 10^7")
		case number.Trim(name) == "":
			return records.Errorf(record.Line, "name %d is empty", len(names))
		case len(names) > 1:
			return table
		}
		return nil
	})
	mayBeHeading := func(name string) bool { return slices.ContainsFunc(strings.Fields(name), heading.Matches) }
	switch {
	case err != nil || names == nil:
		return nil, cmp.Or(err, records.Errorf(0, "there are no names"))
	case len(names) == 1 && isLine:
		line := csv.NewReader(strings.NewReader(strings.NewReplacer("，", ",", "、", ",", ";", ",", "\t", ",").Replace(names[0])))
		line.TrimLeadingSpace, line.LazyQuotes = true, true
		return line.Read()
	case len(names) == 1 || r.Header().Names != nil:
	case names[0] == strconv.Itoa(len(names)-1):
		return nil, records.Errorf(0, countedMessage, "name")
	case mayBeHeading(names[0]) && !mayBeHeading(names[1]):
		return nil, records.Errorf(0, "%s may be a heading or a player; put just name above the first player", number.Quote(names[0]))
	}
	return names, nil
}
