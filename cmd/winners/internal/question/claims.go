package question

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A Claim is someone's answer to one row, as typed. It is empty if they gave none.
type Claim struct {
	Text     string
	Notation number.Notation
	Line     int64

	isEmptyRow bool // Under a heading, it has nothing in it, not even the "" of a lone cell.
}

// Claims reads a file that has a claim for each row of a batch.
type Claims struct {
	others     []string // The columns after the first, which a table may have apart.
	verdicts   Verdicts
	records    *records.Reader
	ahead      []Claim // Read, and not yet asked for.
	hasObjects bool    // Their keys are its heading.
}

// Verdicts are a problem's own words for a win and a loss of the first player, if it has any.
type Verdicts struct{ Win, Loss string }

var usualVerdicts = map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}

// Read reads a claimed verdict, in any case. The problem's own words come before the usual ones.
func (v Verdicts) Read(text string) (wins, ok bool) {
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
	wins, ok = usualVerdicts[word]
	return wins, ok
}

// isValue reports whether text is one number or one verdict.
func (v Verdicts) isValue(text string) bool {
	_, isVerdict := v.Read(text)
	return isVerdict || number.IsNumeric(text)
}

// isAnswer reports whether a cell starts with a number, or is a verdict.
func (v Verdicts) isAnswer(cell string) bool { return number.HasNumericPrefix(cell) || v.isValue(cell) }

// Claims starts to read someone's answers for some columns of the results. They are lists if each has
// several values. Every row counts, even an empty one.
func (f File) Claims(columns []string, areLists bool, verdicts Verdicts) (*Claims, error) {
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
	usual := records.MatchAny("answer", "answers", "result", "results", "expected", "output", "expected output")
	r, err := f.open(syntax, fieldOf(records.Column{Names: columns[:1], Guesses: []func(string) bool{usual}}))
	if err != nil {
		return nil, err
	}
	claims := &Claims{records: r, others: columns[1:], verdicts: verdicts}
	if !areLists {
		err = claims.splitLoneLine()
	}
	return claims, err
}

// splitLoneLine takes each value of the first line for a claim, if the file has no other line.
func (c *Claims) splitLoneLine() error {
	for {
		claim, err := c.read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		c.ahead = append(c.ahead, claim)
		isAnother := len(c.ahead) > 1 && number.Trim(claim.Text) != ""
		if isAnother || len(c.ahead) == 1 && c.valuesOf(claim) == nil {
			return nil
		}
	}
	if len(c.ahead) == 0 {
		return nil
	}
	line := c.ahead[0]
	c.ahead = nil
	for _, value := range c.valuesOf(line) {
		c.ahead = append(c.ahead, Claim{Text: value, Line: line.Line})
	}
	return nil
}

// valuesOf returns the values on the line of a claim if they are several, or else nil. 1,000 is one.
func (c *Claims) valuesOf(claim Claim) []string {
	if len(c.records.Header().Names) > 1 || number.IsGrouped(claim.Text) {
		return nil
	}
	values := records.Words(claim.Text)
	if len(values) < 2 || slices.ContainsFunc(values, func(value string) bool { return !c.verdicts.isValue(value) }) {
		return nil
	}
	return values
}

// Next returns the next claim, or io.EOF. Under a heading an empty row is skipped, as it is among the
// questions, unless it stands for a bad row, as in a batch's own output.
func (c *Claims) Next(isForBadRow bool) (claim Claim, err error) {
	for {
		if len(c.ahead) > 0 {
			claim, c.ahead = c.ahead[0], c.ahead[1:]
		} else {
			claim, err = c.read()
		}
		if err != nil || isForBadRow || !claim.isEmptyRow {
			return claim, err
		}
	}
}

func (c *Claims) read() (Claim, error) {
	record, err := c.records.Next()
	if err != nil {
		return Claim{}, err
	}
	claim := Claim{Line: record.Line, isEmptyRow: isEmptyRow(record, c.hasObjects)}
	if record.Form == records.JSON && record.Names != nil {
		c.hasObjects = true
	}
	if record.Err != nil && !claim.isEmptyRow {
		return Claim{}, &records.Error{Line: record.Line, Err: record.Err}
	}
	claim.Text, claim.Notation = record.Cell(record.Spans[0].From)
	for _, name := range c.others {
		if at := slices.IndexFunc(record.Names, records.Column{Names: []string{name}}.Matches); at >= 0 {
			text, _ := record.Cell(at)
			claim.Text += " " + text
		}
	}
	return claim, nil
}

func isEmptyRow(r *records.Record, amongObjects bool) bool {
	hasHeading := r.Names != nil || amongObjects
	isLoneCell := r.Form == records.Cells && len(r.Names) == 1
	isUnreadable := r.Err != nil && len(r.Cells) == 0
	if !hasHeading || r.Form == records.JSON || isLoneCell || isUnreadable {
		return false
	}
	return !slices.ContainsFunc(r.Cells, func(cell string) bool { return !records.IsEmptyRow(cell) })
}
