package records

import (
	"errors"
	"fmt"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

var (
	errOpenQuote = errors.New("a quoted cell does not end with a closing quote; add one, or remove the opening quote")
	errDitto     = errors.New("a quote starts a cell that would include the following rows; " +
		"if the quote is a ditto mark or an inch mark, remove it")
)

// rowAt parses the row that starts at line i, and returns the number of lines
// that it occupies. If the row has a stray opening quote, only its first line
// is invalid.
func (p *parser) rowAt(q *queue, i int, rf *rowFormat, buffer []string) (_ Record, lines int) {
	if rf.separator == "" {
		return p.freeFormRowAt(q, i, rf, buffer), 1
	}
	first := *q.peek(i)
	record, isQuoteOpen := p.splitRow(rf, buffer, first.text)
	if !isQuoteOpen {
		return p.withOtherSeparator(rf, record, first.text), 1
	}
	texts, err := p.quotedLines(q, i, rf)
	if err != nil {
		q.openUntil = max(q.openUntil, first.number+int64(len(texts))-1)
		record.Err = err
		return record, 1
	}
	record, _ = p.splitRow(rf, nil, strings.Join(texts, "\n"))
	return record, len(texts)
}

// withOtherSeparator tries to repair an invalid record by treating spaces and
// commas as interchangeable, as for "5,2" under "n k". This is allowed only if
// every column is a field of one number. If it does not produce a valid row,
// the record is returned unchanged.
func (p *parser) withOtherSeparator(rf *rowFormat, record Record, text string) Record {
	// In a tab-separated row, a comma may be a decimal mark.
	isInterchangeable := rf.separator == " " || rf.separator == "," || rf.separator == "\t" && !strings.Contains(text, ",")
	if !isInterchangeable || rf.hasOtherColumns || p.OneCell || p.isValid(record) {
		return record
	}
	text = trimComment(text)
	other := Record{Header: rf.Header, Cells: Words(text)}
	commas := strings.Count(text, ",")
	isMixed := strings.ContainsAny(text, ";|") || commas != 0 && commas != rf.numNames-1
	if isMixed || len(other.Cells) != rf.numNames || !p.isValid(other) {
		return record
	}
	return other
}

// quotedLines returns the lines of a row that starts at line i with an unclosed
// quote. It returns an error if the quote is never closed properly, or if two
// of the lines look like rows, in which case the quote may be a ditto mark.
func (p *parser) quotedLines(q *queue, i int, rf *rowFormat) (texts []string, _ error) {
	first := *q.peek(i)
	if first.number < q.openUntil {
		return nil, errOpenQuote
	}
	rows, size := 0, 0
	for len(texts) < maxLookahead && size < MaxRowBytes && q.peek(i+len(texts)) != nil {
		text := q.peek(i + len(texts)).text
		texts = append(texts, text)
		size += len(text)
		if p.wouldBeRow(rf, text, first.text) {
			rows++
		}
		if rows > 1 {
			return texts, errDitto
		}
		end := quotedPrefixLen(`"` + text) // Where the cell that is already open ends.
		if len(texts) == 1 || end < 0 {
			continue
		}
		rest := strings.TrimLeft(text[end-1:], " ")
		if rest != "" && !strings.HasPrefix(rest, rf.separator) {
			return texts, errOpenQuote
		}
		if _, opensAgain := rf.split(nil, rest, false); !opensAgain {
			return texts, nil
		}
	}
	return texts, errOpenQuote
}

// roundThousands appears in numbers in prose, such as 1,000 and 25,000. It does
// not appear in rows, because a cell does not start with 00.
const roundThousands = ",00"

// wouldBeRow reports whether a line inside a quoted cell looks like a row.
// first is the line on which the cell starts.
func (p *parser) wouldBeRow(rf *rowFormat, text, first string) bool {
	lacksBrackets := p.Lists && hasCloseBracket(first) && !hasCloseBracket(text)
	if lacksBrackets || strings.Contains(text, roundThousands) {
		return false
	}
	return p.looksLikeRow(p.parseSingleLine(rf, text))
}

// parseSingleLine parses text as a complete row, even if it has an unclosed
// quote or bracket.
func (p *parser) parseSingleLine(rf *rowFormat, text string) Record {
	if rf.separator == "" {
		return p.parseFreeForm(rf, nil, text)
	}
	record, _ := p.splitRow(rf, nil, text)
	return p.withOtherSeparator(rf, record, text)
}

// splitRow parses a row of a table, and reports whether it has an unclosed quote.
func (p *parser) splitRow(rf *rowFormat, buffer []string, text string) (_ Record, isQuoteOpen bool) {
	text = p.withoutComment(rf, text)
	cells, isQuoteOpen := rf.split(buffer, text, rf.isSpaced())
	if trimmedLen(cells) > rf.width || p.Lists && rf.cutsList(cells) {
		cells, isQuoteOpen = rf.split(cells[:0], text, true)
	}
	var err error
	if rf.IsAligned {
		cells, err = p.alignedCells(rf, text, cells)
	}
	record := Record{Header: rf.Header, Notation: rf.notation}
	record.Cells = cells[:max(trimmedLen(cells), min(len(cells), len(rf.Names)))]
	record.Err = rf.checkWidth(record.Cells, text)
	if record.Err == nil {
		record.Err = err
	}
	if record.Err == nil && rf.Names != nil {
		record.Err = p.checkColumns(rf, cells, text)
	}
	return record, isQuoteOpen
}

// cutsList reports whether splitting at the separator has cut a bracketed list
// in the field.
func (rf *rowFormat) cutsList(cells []string) bool {
	return rf.missing == nil && rf.Spans[0].From < len(cells) && opensList(cells[rf.Spans[0].From])
}

// checkColumns returns an error if a row fits its header, but its cells may
// belong to different columns.
func (p *parser) checkColumns(rf *rowFormat, cells []string, text string) error {
	switch {
	case p.Lists && rf.kind == proseHeader && p.mayBeOneList(text), p.tabsMayAlign(rf, cells):
		return errAmbiguousSpacing
	case p.Lists && len(cells) > rf.numNames && number.HasNumericPrefix(cells[rf.numNames]):
		// The list has overflowed into the next cells.
		if p.SingleList || rf.Spans[0].To < rf.numNames {
			return rf.tooManyCellsError(text)
		}
		return fmt.Errorf("%w; if each number has its own cell, use %s", rf.tooManyCellsError(text), rf.OverflowFlag())
	case p.mayHaveRowName(rf, cells):
		return rf.tooManyCellsError(text)
	default:
		return nil
	}
}

// mayBeOneList reports whether a row under a header such as "Test scores" could
// be a single list, as "4 9" could.
func (p *parser) mayBeOneList(text string) bool {
	return !hasCloseBracket(text) && (!p.SingleList || number.HasNumericPrefix(text))
}

// mayHaveRowName reports whether a row has one extra, empty cell and is also
// valid without its first cell. That first cell may be a row name, as R writes
// them.
func (p *parser) mayHaveRowName(rf *rowFormat, cells []string) bool {
	return len(cells) == rf.width+1 && !p.AnyText && p.areValid(rf, cells[1:])
}
