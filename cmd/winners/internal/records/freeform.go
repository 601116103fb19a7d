package records

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

var (
	errEmptyRow       = errors.New("the row is empty")
	errQuoteOverLines = errors.New("missing closing quote on this line; " +
		"remove the opening quote, or remove the line break inside the quoted cell")
)

// freeFormRowAt parses the free-form row at line i. If the row has a bracket
// that closes on a later line, it first joins those lines into one.
func (p *parser) freeFormRowAt(q *queue, i int, rf *rowFormat, buffer []string) Record {
	if p.continuesBelow(q.peek(i).text) {
		p.joinBracketed(q, i)
	}
	text := q.peek(i).text
	record := p.parseFreeForm(rf, buffer, text)
	switch {
	case !p.SingleList && (text == `""` || number.Trim(text) == ""):
		record.Err = errEmptyRow
	case p.OneCell && record.Form != JSON && quotedPrefixLen(text) < 0:
		record.Err = errQuoteOverLines
	}
	return record
}

// continuesBelow reports whether a line opens a bracket that a later line may close.
func (p *parser) continuesBelow(text string) bool {
	if p.LineMode || p.SingleList {
		return false
	}
	return opensList(number.TrimLabel(text, p.Fields[0].First.Names)) && !isObject(text)
}

// joinBracketed joins line i, which opens a bracket, with the lines that
// continue it. If the result would exceed MaxRowBytes, it ends the queue with
// an error.
func (p *parser) joinBracketed(q *queue, i int) {
	first := trimComment(q.peek(i).text)
	last := number.TrimLabel(first, nil) // A label such as "int[] a" may have its own brackets.
	var row strings.Builder
	row.WriteString(first)
	for size := len(first); !hasCloseBracket(last); {
		next := q.peek(i + 1)
		if next == nil || !continuesList(last, next.text) {
			break
		}
		size += len(next.text) + len("\n")
		if size > MaxRowBytes {
			q.fail(i, errLongRow)
			return
		}
		if !p.skip(q, i+1, p.skipReasonOf(next.text, q.sawRow)) {
			last = trimComment(next.text)
			row.WriteString("\n" + last)
			q.remove(i + 1)
		}
	}
	q.ahead[i].text = row.String()
}

// continuesList reports whether text continues the open list on the line above
// it. It must follow a comma or the opening bracket, be indented, or start with
// a comma or a closing bracket. This prevents an unclosed bracket from
// absorbing the next row.
func continuesList(above, text string) bool {
	if number.StartsWithAny(number.Trim(text), number.OpenBrackets) {
		return false
	}
	above = number.Trim(above)
	wantsMore := strings.TrimRight(above, number.OpenBrackets+",") != above
	return wantsMore || number.StartsWithAny(text, number.CloseBrackets+", \t")
}

// parseFreeForm parses a row that may be in any of the free-form syntaxes.
func (p *parser) parseFreeForm(rf *rowFormat, buffer []string, text string) Record {
	text = p.withoutComment(rf, text)
	switch {
	case isObject(text):
		return p.parseObject(rf, buffer, text)
	case p.OneCell && !rf.hasOtherColumns:
		return p.parseOneCell(rf, buffer, text)
	case isArray(text):
		return p.parseArray(rf, buffer, text)
	case rf.hasOtherColumns || rf.missing != nil:
		return p.splitFreeForm(rf, text)
	}
	text = number.Fold(text)
	item := number.Trim(number.TrimListMarker(text))
	switch {
	case strings.Contains(item, "="):
		return p.parseAssignments(rf, item)
	case number.StartsWithAny(item, number.OpenBrackets):
		return p.splitFreeForm(rf, item)
	default: // Keep any list marker, because without brackets it could be one of the numbers.
		return p.splitFreeForm(rf, text)
	}
}

// hasOtherLabel reports whether text is a list whose label is not the field's
// name. Such a line may also be prose.
func (p *parser) hasOtherLabel(text string) bool {
	label, _ := number.CutLabel(text, p.Fields[0].First.Names)
	return label != "" && !p.Fields[0].First.Matches(label)
}

// parseOneCell parses a line that is a single cell, which may be quoted.
func (p *parser) parseOneCell(rf *rowFormat, buffer []string, text string) Record {
	record := Record{Header: rf.Header, Cells: buffer}
	quoted := quotedPrefixLen(text)
	switch {
	case p.isItem(text):
		record.Cells = append(record.Cells, text)
		record.Form = JSON
		record.Notation = number.JSON
	case p.inDocument && len(text) > 1 && text[0] == '\'' && strings.HasSuffix(text, "'"):
		// Python prints strings in single quotes.
		record.Cells = append(record.Cells, text[1:len(text)-1])
	case quoted > 0 && IsEmptyRow(text[quoted:]):
		record.Cells = append(record.Cells, rf.content(text[:quoted]))
	default:
		record.Cells = append(record.Cells, text)
		record.Form = FreeForm
		record.Notation = rf.notation
		if strings.Contains(text, ".") && isArray(text) {
			record.Notation = number.JSON // In JSON, 1.000 means 1.
		}
	}
	record.Err = rf.checkWidth(record.Cells, text)
	return record
}

// splitFreeForm splits a row, which may be in brackets. It uses the first
// separator that produces a valid row or only numbers. If there is none, it
// uses the first that produces enough cells.
func (p *parser) splitFreeForm(rf *rowFormat, text string) (best Record) {
	if !p.OneCell {
		text = unbracket(text)
	}
	for _, s := range splittersOf(text) {
		if s.separator == "," && rf.notation.HasDecimalComma() {
			continue
		}
		record := Record{Header: rf.Header, Cells: s.cells(text), Form: FreeForm, Notation: number.NotationOf(s.separator)}
		if s.separator == "\t" && !rf.hasOtherColumns && rf.Names == nil {
			record.Cells = slices.DeleteFunc(record.Cells, isEmpty) // Extra tabs are only padding.
		}
		record.Err = rf.checkWidth(record.Cells, text)
		if record.Err == nil && !rf.hasOtherColumns && isNumbered(record.Cells) {
			record.Err = number.ErrNumbered
		}
		if p.isValid(record) || areNumbers(record.Cells) {
			return record
		}
		if best.Header == nil || len(best.Cells) < len(rf.Spans) {
			best = record
		}
	}
	return best
}

// isNumbered reports whether exactly one of the first two cells ends in a
// period, as in "1. 41".
func isNumbered(cells []string) bool {
	return len(cells) > 1 && strings.HasSuffix(cells[0], ".") != strings.HasSuffix(cells[1], ".")
}

func areNumbers(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !number.IsNumeric(cell) })
}

// parseAssignments parses a row such as "n = 5, k = 2". Each value extends to
// the next name, so it may contain commas.
func (p *parser) parseAssignments(rf *rowFormat, text string) Record {
	const between = ",; \t"
	parts := strings.SplitN(text, "=", len(p.Fields)+3) // Enough parts to detect an extra name.
	names := []string{number.Trim(parts[0])}
	var cells []string
	for _, part := range parts[1 : len(parts)-1] { // Each part is a value followed by the next name.
		part = number.Trim(part)
		cut := strings.LastIndexAny(part, between) + 1
		cells = append(cells, strings.TrimRight(part[:cut], between))
		names = append(names, part[cut:])
	}
	cells = append(cells, strings.Trim(parts[len(parts)-1], between))

	own := p.formatForKeys(names)
	if own.missing != nil || own.ambiguity != nil || own.hasOtherColumns {
		err := fmt.Errorf("cannot parse %s: expected name = value for %s, and nothing else", number.Quote(text), rf.fieldNames())
		return Record{Header: rf.Header, Err: err}
	}
	return Record{Header: own.Header, Cells: cells}
}
