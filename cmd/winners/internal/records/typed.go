package records

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// typedRow is rowAt for lines. A row that opens a bracket goes on over the lines that follow a
// comma, are indented or close it, so a bracket that is left open swallows no other row.
func (r *Reader) typedRow(t *table, buffer []string, i int) (record Record, lines int) {
	text, lines := r.text.peek(i).text, 1
	if !r.Lines && !r.Whole && r.Holds != Text && isOpen(number.DropLabel(text, r.list.Labels)) && !isObject(text) {
		rows := []string{dropComment(text)}
		for size := 0; !closes(rows[len(rows)-1]) && size < maxRowBytes && r.text.peek(i+lines) != nil; lines++ {
			last, next := number.Trim(rows[len(rows)-1]), r.text.peek(i+lines).text
			goesOn := strings.TrimRight(last, number.Openers+",") != last || number.StartsWithAny(next, number.Closers+", \t")
			if !goesOn || number.StartsWithAny(number.Trim(next), number.Openers) {
				break
			}
			if size += len(next); !r.isSkipped(next) {
				rows = append(rows, dropComment(next))
			}
		}
		text = strings.Join(rows, "\n")
	}
	switch record = r.typed(t, buffer, text); {
	case r.Holds != Text && !r.Whole && (text == `""` || number.Trim(text) == ""):
		record.Err = errors.New("the row is empty")
	case r.Holds != Number && heldLength(text, false) < 0:
		record.Err = errors.New("a quote is not closed on its line, so this may be one row or part of one; remove the quote, or the line break in its cell")
	}
	return record, lines
}

func closes(text string) bool { return strings.LastIndexAny(text, number.Closers) >= 0 }

// isOpen reports whether text starts a list in brackets, and does not end it.
func isOpen(text string) bool {
	return number.StartsWithAny(number.Trim(text), number.Openers) && !closes(text)
}

// typed returns the record of a row that may be written in any way.
func (r *Reader) typed(t *table, buffer []string, text string) Record {
	if !t.hasOthers && r.Holds != Text {
		text = dropComment(text)
	}
	record := Record{Header: t.Header, Cells: buffer, Form: Bare, Notation: t.notation}
	switch end := heldLength(text, false); {
	case isObject(text):
		return r.object(buffer, text)
	case !t.hasOthers && r.Holds != Number && end > 0 && IsEmptyRow(text[end:]):
		record = Record{Header: t.Header, Cells: append(buffer, t.content(text[:end]))}
	case !t.hasOthers && r.Holds != Number:
		if record.Cells = append(record.Cells, text); strings.Contains(text, ".") && r.isArray(text) {
			record.Notation = number.JSON // There, 1.000 is 1.
		}
	case r.isArray(text):
		record.Cells = r.members(buffer, text)
		record.Form, record.Notation = JSON, number.JSON
	case !t.hasOthers && strings.Contains(number.Fold(text), "="):
		return r.named(number.Trim(number.Fold(text)))
	default:
		return r.bare(t, text)
	}
	record.Err = t.checkWidth(record.Cells, text)
	return record
}

// bare splits a row, perhaps in brackets, by the first separator that leaves only numbers or makes it
// valid; or else by the first that gives it enough cells.
func (r *Reader) bare(t *table, text string) (best Record) {
	if !t.hasOthers {
		text = number.Fold(text)
	}
	if inside, ok := unbracket(text); ok && r.Holds == Number {
		text = inside
	}
	for _, s := range splittersOf(text) {
		if s.separator == "," && t.notation.HasDecimalComma() {
			continue
		}
		cells := s.cells(text)
		record := Record{Header: t.Header, Cells: cells, Err: t.checkWidth(cells, text), Form: Bare, Notation: number.NotationOf(s.separator)}
		if !t.hasOthers && len(cells) > 1 && strings.HasSuffix(cells[0], ".") != strings.HasSuffix(cells[1], ".") {
			record.Err = cmp.Or(record.Err, number.ErrNumbered)
		}
		if r.isValid(record) || !slices.ContainsFunc(cells, func(cell string) bool { return !number.Is(cell) }) {
			return record
		}
		if best.Header == nil || len(best.Cells) < len(t.Places) {
			best = record
		}
	}
	return best
}

// named splits n = 5, k = 2. A value runs up to the next name, so it may hold commas.
func (r *Reader) named(text string) Record {
	const between = ",; \t"
	parts := strings.SplitN(text, "=", len(r.Fields)+3)
	names, cells := []string{number.Trim(parts[0])}, []string(nil)
	for _, part := range parts[1 : len(parts)-1] {
		part = number.Trim(part)
		cut := strings.LastIndexAny(part, between) + 1
		names, cells = append(names, part[cut:]), append(cells, strings.TrimRight(part[:cut], between))
	}
	t := r.tableOfKeys(names)
	if t.missing != nil || t.twice != nil || t.hasOthers {
		return Record{Header: r.table.Header, Err: fmt.Errorf("%s is not of the form name = value, for just %s", number.Quote(text), r.table.fields)}
	}
	return Record{Header: t.Header, Cells: append(cells, strings.Trim(parts[len(parts)-1], between))}
}

// tableOfKeys returns the table of a row that names its own cells.
func (r *Reader) tableOfKeys(keys []string) *table {
	if r.keys == nil || !slices.Equal(r.keys.Names, keys) {
		r.keys = r.newTable(slices.Clone(keys), splitter{})
	}
	return r.keys
}
