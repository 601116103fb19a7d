package question

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A Submission is the answer that someone submitted for one row, as they wrote
// it. Its Text is empty if they did not answer.
type Submission struct {
	Text     string
	Notation number.Notation
	Line     int64

	isEmptyRow bool // The file has a header, and this row is blank, without even "".
}

// A SubmissionReader reads a file that has one submitted answer for each row of
// a batch.
type SubmissionReader struct {
	others     []string // The checked columns after the first, which may be separate columns.
	verdicts   Verdicts
	records    *records.Reader
	ahead      []Submission // Submissions that have been read but not yet returned.
	hasObjects bool         // The file has JSON objects, whose keys serve as a header.
}

// Verdicts contains the words that a problem uses for a win and a loss by the
// first player. The zero value means that it has no special words.
type Verdicts struct{ Win, Loss string }

var defaultVerdicts = map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}

// Parse interprets a submitted verdict, ignoring case. The problem's own words
// take precedence over the defaults, such as "true" and "yes".
func (v Verdicts) Parse(text string) (wins, ok bool) {
	word := number.Key(text)
	unguarded := strings.TrimPrefix(word, "'") // CSV output escapes a word such as "+" this way.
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

// isValue reports whether text is a single number or verdict.
func (v Verdicts) isValue(text string) bool {
	_, isVerdict := v.Parse(text)
	return isVerdict || number.IsNumeric(text)
}

// isAnswer reports whether a cell starts with a number or is a verdict.
func (v Verdicts) isAnswer(cell string) bool { return number.HasNumericPrefix(cell) || v.isValue(cell) }

// Submissions returns a reader of the submitted answers for the given result
// columns. areLists is true if each answer has several values. In a file
// without a header, every line is an answer, even a blank one.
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

// splitSingleLine handles a file whose only line contains several values, by
// treating each value as a separate submission.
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

// valuesOf splits a submission into its values if it has more than one, and
// otherwise returns nil. "1,000" is one value.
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

// Next returns the next submission, or io.EOF. If the file has a header, empty
// rows are skipped, as they are among the questions. The exception is when
// isForInvalidRow is true, because a batch's own output has an empty row for
// each invalid row.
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
