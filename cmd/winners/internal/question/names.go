package question

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

const maxNames = 10_000_000

// The words that may head names.
var (
	nameHeadings = []string{"name", "names", "player", "student", "pupil", "姓名"}
	peopleWords  = []string{
		"players", "students", "pupils", "participant", "participants", "member", "members", "attendee", "attendees",
		"guest", "guests", "entrant", "entrants", "contestant", "contestants", "employee", "employees",
		"person", "persons", "people", "child", "children", "kids", "名字", "名单", "学生",
	}
	firstNames = []string{"firstname", "givenname", "forename"}
	lastNames  = []string{"lastname", "familyname", "surname"}
)

func nameField() records.Field {
	field := fieldOf(records.Column{
		Names:   nameHeadings,
		Guesses: []func(string) bool{records.OneOf(peopleWords...), isFirstName, endsInName},
	})
	field.AnyOf = true
	return field
}

var joinWords = strings.NewReplacer(" ", "", "_", "", "-", "")

func isFirstName(heading string) bool { return slices.Contains(firstNames, joinWords.Replace(heading)) }

func isLastName(heading string) bool { return slices.Contains(lastNames, joinWords.Replace(heading)) }

// endsInName reports whether a heading is like display_name, Username or 学生姓名.
func endsInName(heading string) bool {
	if strings.ContainsAny(heading, ",;|\t") { // It is several cells.
		return false
	}
	return strings.HasSuffix(heading, "name") || strings.HasSuffix(heading, " names") || strings.HasSuffix(heading, "姓名")
}

// lastNameColumn returns the column that completes a header's first names, or -1.
func lastNameColumn(h *records.Header) int {
	if h.Names == nil || len(h.Places) == 0 || !isFirstName(records.NormalizeHeading(h.Names[h.Places[0].From])) {
		return -1
	}
	return slices.IndexFunc(h.Names, func(name string) bool { return isLastName(records.NormalizeHeading(name)) })
}

// Names reads players' names: a column of a table, a name on each line, or one line of names.
func (f File) Names() ([]string, error) {
	syntax := textSyntax()
	syntax.IsTitle = func(cell string, isSetApart bool) bool {
		return isSetApart || hasDigit(cell) || hasAt(cell) || endsInColon(cell)
	}
	r, err := f.open(syntax, nameField())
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
	header  *records.Header // Of the last record.
	surname int             // Its column of last names, or -1.
	isTyped bool            // The last was a typed line, which may be several names.
	several error           // For a line of several cells, which is a fault unless it is the only line.
}

func (l *nameList) add(record *records.Record) error {
	if record.Err != nil {
		return &records.Error{Line: record.Line, Err: record.Err}
	}
	name, _ := record.Cell(record.Places[0].From)
	if record.Header != l.header {
		l.header = record.Header
		l.surname = lastNameColumn(record.Header)
	}
	if l.surname >= 0 {
		surname, _ := record.Cell(l.surname)
		name = number.Trim(name) + " " + number.Trim(surname)
	}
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
	return slices.ContainsFunc(strings.Fields(line), records.Column{Names: nameHeadings}.Matches)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func hasAt(text string) bool { return strings.Contains(text, "@") }

func endsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// splitNames reads one line of names.
func splitNames(line string) ([]string, error) {
	line = strings.NewReplacer("，", ",", "、", ",", ";", ",", "\t", ",").Replace(line)
	r := csv.NewReader(strings.NewReader(line))
	r.TrimLeadingSpace = true
	r.LazyQuotes = true
	return r.Read()
}
