package question

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A Submission is someone's answer to one row, as typed. It is empty if they gave none.
type Submission struct {
	Text     string
	Notation number.Notation
	Line     int64

	isEmptyRow bool // Under a heading, it has nothing in it, not even the "" of a lone cell.
}

// SubmissionReader reads a file that has a claim for each row of a batch.
type SubmissionReader struct {
	others     []string // The columns after the first, which a table may have apart.
	verdicts   Verdicts
	records    *records.Reader
	ahead      []Submission // Read, and not yet asked for.
	hasObjects bool         // Their keys are its heading.
}

// Verdicts are a problem's own words for a win and a loss of the first player, if it has any.
type Verdicts struct{ Win, Loss string }

var defaultVerdicts = map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}

// Parse reads a claimed verdict, in any case. The problem's own words come before the usual ones.
func (v Verdicts) Parse(text string) (wins, ok bool) {
	word := number.Key(text)
	unguarded := strings.TrimPrefix(word, "'") // CSV output puts that before a word such as +.
	if win, loss := number.Key(v.Win), number.Key(v.Loss); win != "" {
		if word == win || unguarded == win {
			return true, true
		}
		if word == loss || unguarded == loss {
			return false, true
		}
	}
	wins, ok = defaultVerdicts[word]
	return wins, ok
}

// isValue reports whether text is one number or one verdict.
func (v Verdicts) isValue(text string) bool {
	_, isVerdict := v.Parse(text)
	return isVerdict || number.IsNumeric(text)
}

// isAnswer reports whether a cell starts with a number, or is a verdict.
func (v Verdicts) isAnswer(cell string) bool { return number.HasNumericPrefix(cell) || v.isValue(cell) }

// Submissions starts to read someone's answers for some columns of the results. They are lists if each has
// several values. Every row counts, even an empty one.
func (f File) Submissions(columns []string, areLists bool, verdicts Verdicts) (*SubmissionReader, error) {
	syntax := textSyntax()
	syntax.KeepBlanks = true
	syntax.HasNumber = verdicts.isAnswer
	syntax.IsTitle = verdicts.isTitle
	if !areLists {
		syntax.IsItem = func(text string) bool {
			first := text[:strings.IndexAny(text+",", ",] \n")]
			return isStringOrNull(text) || verdicts.isValue(first)
		}
	}
	commonNames := records.MatchAny("answer", "answers", "result", "results", "expected", "output", "expected output")
	r, err := f.open(syntax, fieldOf(records.Column{Names: columns[:1], Guesses: []func(string) bool{commonNames}}))
	if err != nil {
		return nil, err
	}
	reader := &SubmissionReader{records: r, others: columns[1:], verdicts: verdicts}
	if !areLists {
		err = reader.splitSingleLine()
	}
	return reader, err
}

// splitSingleLine takes each value of the first line for a claim, if the file has no other line.
func (r *SubmissionReader) splitSingleLine() error {
	for {
		submission, err := r.read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		r.ahead = append(r.ahead, submission)
		isAnother := len(r.ahead) > 1 && number.Trim(submission.Text) != ""
		if isAnother || len(r.ahead) == 1 && r.valuesOf(submission) == nil {
			return nil
		}
	}
	if len(r.ahead) == 0 {
		return nil
	}
	line := r.ahead[0]
	r.ahead = nil
	for _, value := range r.valuesOf(line) {
		r.ahead = append(r.ahead, Submission{Text: value, Line: line.Line})
	}
	return nil
}

// valuesOf returns the values on the line of a claim if they are several, or else nil. 1,000 is one.
func (r *SubmissionReader) valuesOf(submission Submission) []string {
	if len(r.records.Header().Names) > 1 || number.IsGrouped(submission.Text) {
		return nil
	}
	values := records.Words(submission.Text)
	if len(values) < 2 || slices.ContainsFunc(values, func(value string) bool { return !r.verdicts.isValue(value) }) {
		return nil
	}
	return values
}

// Next returns the next claim, or io.EOF. Under a heading an empty row is skipped, as it is among the
// questions, unless it stands for a bad row, as in a batch's own output.
func (r *SubmissionReader) Next(isForInvalidRow bool) (submission Submission, err error) {
	for {
		if len(r.ahead) > 0 {
			submission, r.ahead = r.ahead[0], r.ahead[1:]
		} else {
			submission, err = r.read()
		}
		if err != nil || isForInvalidRow || !submission.isEmptyRow {
			return submission, err
		}
	}
}

func (r *SubmissionReader) read() (Submission, error) {
	record, err := r.records.Next()
	if err != nil {
		return Submission{}, err
	}
	submission := Submission{Line: record.Line, isEmptyRow: isEmptyRow(record, r.hasObjects)}
	if record.Form == records.JSON && record.Names != nil {
		r.hasObjects = true
	}
	if record.Err != nil && !submission.isEmptyRow {
		return Submission{}, &records.Error{Line: record.Line, Err: record.Err}
	}
	submission.Text, submission.Notation = record.Cell(record.Spans[0].From)
	for _, name := range r.others {
		if at := slices.IndexFunc(record.Names, records.Column{Names: []string{name}}.Matches); at >= 0 {
			text, _ := record.Cell(at)
			submission.Text += " " + text
		}
	}
	return submission, nil
}

func isEmptyRow(r *records.Record, amongObjects bool) bool {
	hasHeader := r.Names != nil || amongObjects
	isSingleCell := r.Form == records.Cells && len(r.Names) == 1
	isUnreadable := r.Err != nil && len(r.Cells) == 0
	if !hasHeader || r.Form == records.JSON || isSingleCell || isUnreadable {
		return false
	}
	return !slices.ContainsFunc(r.Cells, func(cell string) bool { return !records.IsEmptyRow(cell) })
}
