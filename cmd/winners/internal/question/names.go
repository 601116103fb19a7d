package question

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

const maxNames = 10_000_000

var nameColumn = records.Column{Names: []string{"name", "names", "player", "student", "pupil", "姓名"}}

// Names reads players' names: a column of a table, a name on each line, or one line of names.
func (f File) Names() ([]string, error) {
	r, err := f.open(textSyntax(), nameColumn)
	if err != nil {
		return nil, err
	}
	var list nameList
	if err := r.Each(list.add); err != nil {
		return nil, err
	}
	names := list.names
	switch {
	case names == nil:
		return nil, records.Errorf(0, "there are no names")
	case len(names) == 1 && list.isTyped:
		return splitNames(names[0])
	case len(names) == 1 || r.Header().Names != nil:
		return names, nil
	case names[0] == strconv.Itoa(len(names)-1):
		return nil, errCounted("name")
	case mayBeHeading(names[0]) && !mayBeHeading(names[1]):
		return nil, records.Errorf(0, "%s may be a heading or a player; put just name above the first player", number.Quote(names[0]))
	default:
		return names, nil
	}
}

// A nameList collects the name in each record.
type nameList struct {
	names   []string
	isTyped bool  // The last was a typed line, which may be several names.
	several error // For a line of several cells, which is a fault unless it is the only line.
}

func (l *nameList) add(record *records.Record) error {
	if record.Err != nil {
		return &records.Error{Line: record.Line, Err: record.Err}
	}
	name, _ := record.Cell(record.Places[0].From)
	l.isTyped = record.Form == records.Bare
	if l.isTyped {
		name = strings.TrimRight(name, ",;\t ")
	}
	if l.isTyped && hasSeveralCells(name) {
		l.several = records.Errorf(record.Line, "%s has several cells; head the column of names with name, "+
			"or put the name in quotes", number.Quote(name))
	}
	name = number.Trim(name)
	l.names = append(l.names, name)
	switch {
	case len(l.names) > maxNames:
		return records.Errorf(record.Line, "there are more names than the limit of 10^7")
	case name == "":
		return records.Errorf(record.Line, "name %d is empty", len(l.names))
	case len(l.names) > 1:
		return l.several
	default:
		return nil
	}
}

// hasSeveralCells reports whether a line has a separator that no name has. Fox, Di is one name.
func hasSeveralCells(line string) bool {
	return strings.ContainsAny(line, "\t;") || strings.Count(line, ",") > strings.Count(line, ", ")
}

func mayBeHeading(line string) bool {
	return slices.ContainsFunc(strings.Fields(line), nameColumn.Matches)
}

// splitNames reads one line of names.
func splitNames(line string) ([]string, error) {
	line = strings.NewReplacer("，", ",", "、", ",", ";", ",", "\t", ",").Replace(line)
	r := csv.NewReader(strings.NewReader(line))
	r.TrimLeadingSpace = true
	r.LazyQuotes = true
	return r.Read()
}
