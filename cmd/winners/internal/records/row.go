package records

import (
	"cmp"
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
func (p *parser) rowAt(q *queue, i int, t *table, buffer []string) (_ Record, lines int) {
	if t.separator == "" {
		return p.typedRowAt(q, i, t, buffer), 1
	}
	first := *q.peek(i)
	record, isQuoteOpen := p.splitRow(t, buffer, first.text)
	if !isQuoteOpen {
		return p.withOtherSeparator(t, record, first.text), 1
	}
	texts, err := p.quotedLines(q, i, t)
	if err != nil {
		q.openUntil = max(q.openUntil, first.number+int64(len(texts))-1)
		record.Err = err
		return record, 1
	}
	record, _ = p.splitRow(t, nil, strings.Join(texts, "\n"))
	return record, len(texts)
}

// withOtherSeparator returns the record of a row, or a valid one in which spaces and commas stand for each
// other. They may where every column is a field of one number, as in 5,2 under n k.
func (p *parser) withOtherSeparator(t *table, record Record, text string) Record {
	// Between tabs, a comma may be a decimal mark.
	isInterchangeable := t.separator == " " || t.separator == "," || t.separator == "\t" && !strings.Contains(text, ",")
	if !isInterchangeable || t.hasOthers || p.OneCell || p.isValid(record) {
		return record
	}
	text = dropComment(text)
	other := Record{Header: t.Header, Cells: Words(text)}
	commas := strings.Count(text, ",")
	isMixed := strings.ContainsAny(text, ";|") || commas != 0 && commas != t.named-1
	if isMixed || len(other.Cells) != t.named || !p.isValid(other) {
		return record
	}
	return other
}

// quotedLines returns the lines of a row that starts at a line of a queue, and leaves a quote open there.
// If two of them would be rows, the quote may be a ditto mark.
func (p *parser) quotedLines(q *queue, i int, t *table) (texts []string, _ error) {
	first := *q.peek(i)
	if first.number < q.openUntil {
		return nil, errOpenQuote
	}
	rows, size := 0, 0
	for len(texts) < maxLookahead && size < MaxRowBytes && q.peek(i+len(texts)) != nil {
		text := q.peek(i + len(texts)).text
		texts = append(texts, text)
		size += len(text)
		if p.wouldBeRow(t, text, first.text) {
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
		if rest != "" && !strings.HasPrefix(rest, t.separator) {
			return texts, errOpenQuote
		}
		if _, opensAgain := t.split(nil, rest, false); !opensAgain {
			return texts, nil
		}
	}
	return texts, errOpenQuote
}

// roundThousands is in the 1,000 and the 25,000 of prose, and in no row: a cell does not start with 00.
const roundThousands = ",00"

// wouldBeRow reports whether a line in a quoted cell would be a row like the one that opened the cell.
func (p *parser) wouldBeRow(t *table, text, first string) bool {
	lacksBrackets := p.Lists && hasCloser(first) && !hasCloser(text)
	if lacksBrackets || strings.Contains(text, roundThousands) {
		return false
	}
	return p.isLikeRow(p.lineAlone(t, text))
}

// lineAlone returns the record of one line, even if it leaves a quote or a bracket open.
func (p *parser) lineAlone(t *table, text string) Record {
	if t.separator == "" {
		return p.typed(t, nil, text)
	}
	record, _ := p.splitRow(t, nil, text)
	return p.withOtherSeparator(t, record, text)
}

// splitRow returns the record of a row of a table, and whether a quote is left open in it.
func (p *parser) splitRow(t *table, buffer []string, text string) (_ Record, isQuoteOpen bool) {
	text = p.withoutComment(t, text)
	cells, isQuoteOpen := t.split(buffer, text, t.isSpaced())
	if filled(cells) > t.width || p.Lists && t.cutsList(cells) {
		cells, isQuoteOpen = t.split(cells[:0], text, true)
	}
	var err error
	if t.IsLinedUp {
		cells, err = p.alignedCells(t, text, cells)
	}
	record := Record{Header: t.Header, Notation: t.notation}
	record.Cells = cells[:max(filled(cells), min(len(cells), len(t.Names)))]
	record.Err = cmp.Or(t.checkWidth(record.Cells, text), err)
	if record.Err == nil && t.Names != nil {
		record.Err = p.checkColumns(t, cells, text)
	}
	return record, isQuoteOpen
}

// cutsList reports whether the separator has cut the list in a row's field.
func (t *table) cutsList(cells []string) bool {
	return t.missing == nil && t.Places[0].From < len(cells) && opensList(cells[t.Places[0].From])
}

// checkColumns refuses a row that fits its header, but whose cells may belong to other columns.
func (p *parser) checkColumns(t *table, cells []string, text string) error {
	switch {
	case p.Lists && t.kind == sentence && p.mayBeOneList(text), p.tabsMayAlign(t, cells):
		return errSpaces
	case p.Lists && len(cells) > t.named && number.HasNumericPrefix(cells[t.named]): // The list has spilled out of its cell.
		if p.Whole || t.Places[0].To < t.named {
			return t.tooWide(text)
		}
		return fmt.Errorf("%w; if each number has its own cell, use %s", t.tooWide(text), t.SpillFlag())
	case p.mayHaveRowName(t, cells):
		return t.tooWide(text)
	default:
		return nil
	}
}

// mayBeOneList reports whether a row under words such as "Test scores" may be all one list, as 4 9 may.
func (p *parser) mayBeOneList(text string) bool {
	return !hasCloser(text) && (!p.Whole || number.HasNumericPrefix(text))
}

// mayHaveRowName reports whether a row has an extra, empty cell, and is valid without its first, as R writes it.
func (p *parser) mayHaveRowName(t *table, cells []string) bool {
	return len(cells) == t.width+1 && !p.AnyText && p.areValid(t, cells[1:])
}
