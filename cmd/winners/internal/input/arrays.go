package input

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/solve"
)

var (
	arrayColumns = []column{scoresColumn}

	errEmptyArray = errors.New("the array is empty")
)

// Arrays reads a batch of Predict questions, and passes each row to emit as soon
// as it is known. What it passes over goes to note.
func Arrays(r io.Reader, layout Layout, note func(string), emit func(Row[[]int64]) error) error {
	a := new(arrayReader)
	if err := a.open(r, a, false, note); err != nil {
		return err
	}
	if layout == Length || layout == CountLength {
		return readFramed(a, layout, emit)
	}
	for unproven := layout == Unknown && a.header == nil; ; {
		r, err := a.scanRow()
		if err != nil {
			return unlessEnd(err)
		}
		read := Row[[]int64]{Line: r.line}
		if read.Question, read.Err = a.scanner.array(); read.Err == nil && unproven {
			if len(read.Question) == 1 && a.scanner.brackets == 0 && !isStructured(r) {
				return errorAt(r.line, "the first line is one number, which may be a score, a length or a count of arrays; "+
					"say which with --layout plain, --layout length or --layout count-length")
			}
			unproven = false
		}
		if err := emit(read); err != nil {
			return err
		}
	}
}

func unlessEnd(err error) error {
	if isEnd(err) {
		return nil
	}
	return err
}

type arrayReader struct {
	table
	scanner scanner
}

// scanRow leaves the scores of the next row, or its fault, in the scanner.
func (a *arrayReader) scanRow() (row, error) {
	for {
		r, err := a.next()
		if err != nil {
			return r, err
		}
		if a.scanAlone(r); a.scanner.err == nil {
			return r, nil
		}
		if joined, err := a.startsJoinedFile(r); !joined || err != nil {
			return r, err
		}
	}
}

func (a *arrayReader) scanAlone(r row) {
	a.scanner.reset()
	text, delimiter, err := a.scoresText(r)
	if err == nil && a.header == nil && isGroupedCell(r.text) {
		err = errGroupedCell(text)
	}
	a.scanner.fail(err)
	a.scanner.line(text, delimiter)
}

// scoresText returns the part of a row that holds scores, and the delimiter of
// the file if that bears on them.
func (a *arrayReader) scoresText(r row) (text, delimiter string, err error) {
	var cells []string
	switch {
	case r.err != nil:
		err = r.err
	case isObject(r.text):
		cells, err = members(r.text, arrayColumns)
	case a.header != nil && a.header.hasOthers():
		cells, err = a.header.pick(r.text, a.header.delimiter)
	case r.element && !startsWithAny(r.text, openers):
		err = fmt.Errorf("%s is neither an object nor an array", Quote(r.text))
	default:
		if cell, ok := loneQuotedCell(r.text); ok {
			return cell, "", nil
		}
		return r.text, a.delimiter, nil
	}
	if err != nil {
		return "", "", err
	}
	return cells[0], "", nil
}

// loneQuotedCell returns the content of a row's only cell, if that is in quotes.
func loneQuotedCell(text string) (cell string, ok bool) {
	if !startsWithAny(text, `"`) {
		return "", false
	}
	end := protectedPrefix(text)
	return unquote(text[:end]), isEmptyRow(text[end:])
}

// isGroupedCell reports whether a row is just a cell like "1,234", which is one
// score to a spreadsheet, and two where a cell holds an array.
func isGroupedCell(text string) bool {
	cell, ok := loneQuotedCell(text)
	if !ok || !strings.Contains(cell, ",") {
		return false
	}
	_, err := parseInt(cell, standard)
	return err == nil
}

func errGroupedCell(cell string) error {
	return fmt.Errorf("%s could be one score or several; remove the commas, or put it in brackets", Quote(cell))
}

// array returns what was scanned as one valid array.
func (s *scanner) array() ([]int64, error) {
	if err := s.checkClosed(); err != nil {
		return nil, err
	}
	if s.brackets > 1 || s.brackets == 1 && s.outside > 0 {
		return nil, errors.New("there is more beside the array's brackets; a row is one array, unless a header names its scores column")
	}
	return checked(s.scores())
}

func (s *scanner) checkClosed() error {
	if s.err == nil && s.closer != 0 {
		return fmt.Errorf("the closing %c is missing", s.closer)
	}
	return s.err
}

func checked(scores []int64) ([]int64, error) {
	switch {
	case len(scores) == 0:
		return nil, errEmptyArray
	case len(scores) > maxScores:
		return nil, errTooManyScores
	}
	return scores, solve.CheckScores(scores)
}

func (a *arrayReader) columns() []column { return arrayColumns }

func (a *arrayReader) isData(r row) (delimiter string, ok bool) {
	a.scanAlone(r)
	s := &a.scanner
	switch {
	case s.brackets > 0:
		delimiter = ","
	case s.separator == ',' && s.count > 1 && !strings.Contains(r.text, ","):
		delimiter = " "
	default:
		delimiter = string(s.separator)
	}
	return delimiter, s.err == nil && s.count > 0
}

// confirms takes "Exam scores" for a title, but not "id scores".
func (a *arrayReader) confirms(h *header, below row) bool {
	cells := split(below.text, h.delimiter)
	return slices.ContainsFunc(h.names, isIDName) ||
		len(cells) == len(h.names) && (startsWithAny(cells[h.at[0]], openers) || strings.Contains(cells[h.at[0]], " "))
}

func isIDName(heading string) bool { return slices.Contains(idColumn, columnName(heading)) }

func (a *arrayReader) checkHeading(r row) error {
	cells, delimiter := cellsOf(r)
	named := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
	if delimiter == " " || len(cells) < 2 ||
		slices.ContainsFunc(named, isDataCell) && !isIDName(cells[0]) && !isNumberedHeader(cells) {
		return nil
	}
	return errorAt(r.line, "the header has no column %s, and a column such as an id must not be read as a score; "+
		"put each array in one cell under that name, or remove the header and any other columns", scoresColumn)
}

// isNumberedHeader recognises ,0,1,2: what pandas writes above an index and
// columns that have no names.
func isNumberedHeader(cells []string) bool {
	for i, cell := range cells[1:] {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return cells[0] == ""
}

func (a *arrayReader) reading() string { return "every number below it is read as data" }
