package question

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

const maxNames = 10_000_000

var errTooManyNames = errors.New("too many names (the limit is 10^7)")

// Words that identify a column of names.
var (
	nameColumns = []string{"name", "names", "player", "student", "pupil", "姓名"}
	peopleWords = []string{
		"players", "students", "pupils", "participant", "participants", "member", "members", "attendee", "attendees",
		"guest", "guests", "entrant", "entrants", "contestant", "contestants", "employee", "employees",
		"person", "persons", "people", "child", "children", "kids", "名字", "名单", "学生",
	}
	// translatedNameColumns are the usual words for "name" in other languages.
	translatedNameColumns = []string{
		"nombre", "nombres", "nombre completo", "nome", "nomes", "nome completo", "nom", "noms", "nom complet", "naam", "namen",
		"navn", "namn", "imię", "imię i nazwisko", "jméno", "név", "nume", "isim", "ad soyad", "nama", "tên", "họ và tên",
		"имя", "фио", "ім'я", "όνομα", "الاسم", "نام", "שם", "नाम", "নাম", "ชื่อ", "名前", "氏名", "이름", "성명",
	}
	// namePrefixes can be joined to "name", as in "Username".
	namePrefixes = []string{"user", "nick", "full", "display", "screen", "last", "sur", "student", "player"}
	firstNames   = []string{"firstname", "givenname", "forename", "prénom", "prenom"}
	lastNames    = []string{"lastname", "familyname", "surname", "nom"}
)

// nameField returns the field that contains the names. It uses the chosen
// column if that is set, and otherwise looks for a common column name.
func nameField(chosen records.Column) records.Field {
	if chosen.IsSet() {
		return records.Field{Name: "name", First: chosen, Explicit: true, Hint: "check the column passed to --field name"}
	}
	field := fieldOf(records.Column{
		Names:   nameColumns,
		Guesses: []func(string) bool{records.MatchAny(peopleWords...), isFirstName, endsInName, records.MatchAny(translatedNameColumns...)},
	})
	field.AllowDuplicates = true
	field.HasFlag = true
	field.Hint = "choose the column with --field name=COLUMN"
	return field
}

var joinWords = strings.NewReplacer(" ", "", "_", "", "-", "")

func isFirstName(columnName string) bool {
	return slices.Contains(firstNames, joinWords.Replace(columnName))
}

func isLastName(columnName string) bool {
	return slices.Contains(lastNames, joinWords.Replace(columnName))
}

// endsInName reports whether the last word of a column name is "name", as in
// display_name, Username or 学生姓名. It does not match a person's name such as
// Kaname.
func endsInName(columnName string) bool {
	if strings.ContainsAny(columnName, ",;|\t") { // The text is several cells.
		return false
	}
	columnName = strings.TrimRight(columnName, " ?？")
	before, found := strings.CutSuffix(strings.TrimSuffix(columnName, "s"), "name")
	if !found {
		return strings.HasSuffix(columnName, "姓名")
	}
	word := before[strings.LastIndexAny(before, " _-.")+1:]
	return word == "" || slices.Contains(namePrefixes, word)
}

// lastNameColumn returns the index of the column of last names if the name
// field contains first names, and otherwise -1.
func lastNameColumn(h *records.Header) int {
	if h.Names == nil || len(h.Spans) == 0 || !isFirstName(records.NormalizeName(h.Names[h.Spans[0].From])) {
		return -1
	}
	return slices.IndexFunc(h.Names, func(name string) bool { return isLastName(records.NormalizeName(name)) })
}

// Names reads players' names from a column of a table, one name per line, a
// single line, or a JSON array. If column is set, it selects the column. The
// count decides whether ambiguous lines are names.
func (f File) Names(column records.Column, count NameCount) ([]string, error) {
	syntax := textSyntax()
	syntax.IsTitle = isNamesTitle
	syntax.DashDividers = true
	r, err := f.open(syntax, nameField(column))
	if err != nil {
		return nil, err
	}
	list := nameList{notef: r.Notef, isChosen: column.IsSet(), hasColumns: len(r.Header().Names) > 1 || column.Position > 0}
	if err := r.Each(list.add); err != nil {
		return nil, err
	}
	found, err := list.finish(r.Header())
	if err != nil {
		return nil, err
	}
	names, err := found.players(count, r.Notef)
	if !list.hasCells {
		dropMarkers(names)
	}
	return names, err
}

// A nameList collects the name from each record.
type nameList struct {
	notef      func(format string, args ...any)
	isChosen   bool // The user chose the column, so last names are not appended.
	hasColumns bool // The file is a table with several columns.
	names      []string
	header     *records.Header // The header of the last record.
	surname    int             // The column of last names in that header, or -1.

	firstLine  firstLineInfo
	table      nameTable
	sawDivider bool // A divider has appeared below the header.
	hasName    bool // At least one row has had a name.
	// multipleNamesErr is the error for the first line that contains several names.
	// It is ignored if that line turns out to be the whole list.
	multipleNamesErr error
	hasCells         bool // At least one name came from a cell or a JSON string.
}

func (l *nameList) add(record *records.Record) error {
	if record.Err != nil {
		return &records.Error{Line: record.Line, Err: record.Err}
	}
	name := l.nameIn(record)
	l.firstLine.add(record, len(l.names))
	if err := l.checkNotPrinted(record, name, len(l.names)); err != nil {
		return err
	}
	switch {
	case isNested(record):
		return records.Errorf(record.Line, "invalid value %s for name %d: must be a string", number.Quote(name), len(l.names)+1)
	case repeatsColumnName(record):
		return records.Errorf(record.Line, "this row looks like the header of a second table; "+
			"remove one of the tables, or give both the same header")
	case !l.hasName && isPointsPossible(name) && record.Form != records.JSON:
		l.names, l.table = nil, nameTable{}
		l.notef("skipped line %d (%s) and any unnamed rows above it", record.Line, number.Quote(name))
		return nil
	case isNonPlayer(record, name):
		l.notef("skipped line %d (%s), which does not look like a player's name", record.Line, number.Quote(cmp.Or(name, record.Cells[0])))
		return nil
	case len(l.names) == maxNames:
		return &records.Error{Line: record.Line, Err: errTooManyNames}
	case l.hasColumns:
		l.table.add(record, name)
	case name == "":
		return errEmptyName(record.Line, len(l.names))
	}
	if name != "" {
		l.hasName = true
	}
	if len(l.names) == cap(l.names) {
		// Double the capacity. With append's slower growth, a long list would be
		// copied about five times over.
		l.names = slices.Grow(l.names, len(l.names))
	}
	l.names = append(l.names, name)
	isFreeForm := record.Form == records.FreeForm
	if !isFreeForm {
		l.hasCells = true
	}
	if isFreeForm && l.multipleNamesErr == nil && hasSeveralNames(name) {
		l.multipleNamesErr = records.Errorf(record.Line, "%s contains several values; put each name on its own line "+
			"(in double quotes if it contains a separator), or specify which column to read, for example %s",
			number.Quote(name), nameColumnFlags(name))
	}
	if len(l.names) > 1 {
		return l.multipleNamesErr
	}
	return nil
}

// nameColumnFlags returns --field flags for the cells of a line that could be
// names. It uses positions, because the line may be a row rather than a header.
func nameColumnFlags(line string) string {
	var columns []int
	for i, cell := range strings.Split(strings.NewReplacer(";", ",", "\t", ",").Replace(number.Fold(line)), ",") {
		if number.Trim(cell) != "" && !number.IsNumeric(cell) && !hasAt(cell) {
			columns = append(columns, i)
		}
	}
	return cmp.Or(new(records.Header).FieldFlags("name", columns...), "--field name=1")
}

func errEmptyName(line int64, index int) error {
	return records.Errorf(line, "name %d is empty; fill it in, or remove its row", index+1)
}

func (l *nameList) nameIn(record *records.Record) string {
	if record.Header != l.header {
		l.header = record.Header
		l.surname = lastNameColumn(record.Header)
	}
	name, _ := record.Cell(record.Spans[0].From)
	if record.Form == records.FreeForm {
		name = strings.TrimRight(name, ",;\t ")
	}
	if l.surname >= 0 && !l.isChosen {
		surname, _ := record.Cell(l.surname)
		name = number.Trim(name) + " " + number.Trim(surname)
	}
	return number.Trim(name)
}

// isNested reports whether a record has a JSON array or object instead of a name.
func isNested(record *records.Record) bool {
	at := record.Spans[0].From
	return record.Form == records.JSON && at < len(record.Cells) && number.StartsWithAny(record.Cells[at], "[{")
}

// finish returns the roster of possible players. If the file has no header,
// h.Names is nil.
func (l *nameList) finish(h *records.Header) (roster, error) {
	hasHeader := h.Names != nil
	found := roster{names: l.names}
	if h.IsGuess && len(h.Names) == 1 {
		found.guessedHeader = number.Trim(h.Names[0])
	}
	var err error
	switch {
	case l.names == nil:
		err = records.Errorf(0, "no names were found")
	case l.hasColumns:
		found.ambiguities = l.table.ambiguities(h.Names)
		err = l.table.checkNamed(found)
	case len(l.names) == 1 && !l.hasCells && (!hasHeader || l.multipleNamesErr != nil || strings.Contains(l.names[0], ",")):
		found.names, err = splitLine(l.names[0], l.firstLine.line)
	case len(l.names) > 1 && !hasHeader:
		found = l.firstLine.roster(l.names, l.notef)
	}
	return found, err
}
