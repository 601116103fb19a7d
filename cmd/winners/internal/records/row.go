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

// rowAt returns the row that starts at a line of a queue, and the number of its lines. A quote
// that is a slip spoils only the first.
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

// withOtherSeparator returns the record of a row, or a valid one in which spaces and commas stand for each
// other. They may where every column is a field of one number, as in 5,2 under n k.
func (p *parser) withOtherSeparator(rf *rowFormat, record Record, text string) Record {
	// Between tabs, a comma may be a decimal mark.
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

// quotedLines returns the lines of a row that starts at a line of a queue, and leaves a quote open there.
// If two of them would be rows, the quote may be a ditto mark.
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
		end := quotedPrefixLen(`"` + text) // Of the cell that the line starts in.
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

// roundThousands is in the 1,000 and the 25,000 of prose, and in no row: a cell does not start with 00.
const roundThousands = ",00"

// wouldBeRow reports whether a line in a quoted cell would be a row like the one that opened the cell.
func (p *parser) wouldBeRow(rf *rowFormat, text, first string) bool {
	lacksBrackets := p.Lists && hasCloseBracket(first) && !hasCloseBracket(text)
	if lacksBrackets || strings.Contains(text, roundThousands) {
		return false
	}
	return p.looksLikeRow(p.parseSingleLine(rf, text))
}

// parseSingleLine returns the record of one line, even if it leaves a quote or a bracket open.
func (p *parser) parseSingleLine(rf *rowFormat, text string) Record {
	if rf.separator == "" {
		return p.parseFreeForm(rf, nil, text)
	}
	record, _ := p.splitRow(rf, nil, text)
	return p.withOtherSeparator(rf, record, text)
}

// splitRow returns the record of a row of a table, and whether a quote is left open in it.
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

// cutsList reports whether the separator has cut the list in a row's field.
func (rf *rowFormat) cutsList(cells []string) bool {
	return rf.missing == nil && rf.Spans[0].From < len(cells) && opensList(cells[rf.Spans[0].From])
}

// checkColumns refuses a row that fits its header, but whose cells may belong to other columns.
func (p *parser) checkColumns(rf *rowFormat, cells []string, text string) error {
	switch {
	case p.Lists && rf.kind == proseHeader && p.mayBeOneList(text), p.tabsMayAlign(rf, cells):
		return errAmbiguousSpacing
	case p.Lists && len(cells) > rf.numNames && number.HasNumericPrefix(cells[rf.numNames]): // The list has spilled out of its cell.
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

// mayBeOneList reports whether a row under words such as "Test scores" may be all one list, as 4 9 may.
func (p *parser) mayBeOneList(text string) bool {
	return !hasCloseBracket(text) && (!p.SingleList || number.HasNumericPrefix(text))
}

// mayHaveRowName reports whether a row has an extra, empty cell, and is valid without its first, as R writes it.
func (p *parser) mayHaveRowName(rf *rowFormat, cells []string) bool {
	return len(cells) == rf.width+1 && !p.AnyText && p.areValid(rf, cells[1:])
}
