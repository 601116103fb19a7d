package records

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file finds the cells of a typed row.

// splitTyped makes the record of a row, and returns how it was split if it is bare.
func (r *Reader) splitTyped(next row) (used splitter) {
	t, text := r.table, next.text
	isList := r.options.List && !t.hasText && !t.inJSON
	var values []string
	var isArray bool
	if !isList && (t.inJSON || t.Names == nil || !t.hasText) {
		values, isArray = jsonArray(r.record.Cells, text)
	}
	switch {
	case isObject(text) && !next.isPiece:
		r.splitObject(next)
	case next.isElement && !startsWithAny(text, openers):
		r.record = Record{Header: t.Header, Err: fmt.Errorf("%s is neither an object nor an array", number.Quote(text))}
	case isList:
		r.splitList(next)
	case isArray:
		r.record = Record{Header: t.variant(JSON, number.JSON), Cells: values}
	case t.hasText && t.delimiter == " ":
		r.splitAligned(t, text)
	case t.hasText && t.delimiter != "", t.Names != nil && t.delimiter != " " && strings.Contains(text, t.delimiter):
		r.splitRow(t, text)
	case !t.hasText && strings.Contains(number.Fold(text), "="):
		r.splitNamed(number.Trim(number.Fold(text)))
	default:
		used = r.splitBare(text)
	}
	r.record.Err = cmp.Or(next.err, r.record.Err)
	if r.record.Err == nil && (r.record.Names == nil || slices.Contains(t.variants, r.record.Header)) {
		r.checkWidth(text)
	}
	return used
}

// splitList makes a whole row one cell.
func (r *Reader) splitList(next row) {
	t, text := r.table, next.text
	form, how := Bare, t.Notation
	if !next.isPiece {
		text = strings.TrimLeft(strings.TrimLeftFunc(text, func(c rune) bool { return c != '\t' && number.IsBlank(c) }), "\n")
	}
	if t.framed {
		text = strings.Trim(number.Trim(text), t.delimiter+" ")
	}
	if cell, ok := t.loneCell(text); ok && !next.isPiece {
		text, form, how = cell, Cells, number.Standard
	} else if isStructured(next, r.options.Fields) && !next.isPiece {
		form = Enclosed
	}
	// A typed [1,234, 5,678] is valid JSON too, but is still refused.
	if (next.isElement || strings.Contains(text, ".")) && strings.HasPrefix(text, "[") && json.Valid([]byte(text)) {
		how = number.JSON
	}
	r.record = Record{Header: t.variant(form, how), Cells: append(r.record.Cells[:0], text)}
}

// splitBare splits numbers that were typed with any delimiter, perhaps in brackets. At most
// one delimiter leaves nothing but numbers.
func (r *Reader) splitBare(typed string) (used splitter) {
	t, text, form := r.table, typed, Bare
	if !t.hasText {
		text = number.Trim(number.Fold(text))
	}
	if inside, ok := unbracket(text); ok {
		text, form = strings.NewReplacer("\n", " ", "\r", " ").Replace(inside), Enclosed
	}
	var best Record
	for _, s := range splittersOf(text) {
		commaIsInNumber := t.Notation != number.Standard || t.delimiter == " " && number.IsGrouped(text)
		if s.delimiter == "," && form == Bare && commaIsInNumber {
			continue
		}
		how := number.NotationOf(s.delimiter)
		r.record = Record{Header: t.variant(form, how), Cells: s.cells(text)}
		isSure := t.hasText && r.isValid() || !slices.ContainsFunc(r.record.Cells, func(cell string) bool { return !how.IsInt(cell) })
		if isSure || best.Header == nil || t.hasText && len(best.Cells) <= t.lastField() {
			best, used = r.record, s
		}
		if isSure {
			break
		}
	}
	r.record = best
	return used
}

func (r *Reader) checkWidth(text string) {
	switch t, cells := r.table, len(r.record.Cells); {
	case t.missing != nil:
		r.record.Err = fmt.Errorf("there is no header with the column %s", t.lack())
	case cells > t.width:
		r.record.Err = t.errTooWide(text)
	case t.Names == nil && cells <= t.lastField():
		r.record.Err = fmt.Errorf("%s has too few cells for %s", number.Quote(number.Trim(text)), t.fieldNames())
	}
}

// splitNamed splits n = 5, k = 2. A value runs up to the next name, so it may hold commas.
func (r *Reader) splitNamed(text string) {
	const separators = ",; \t"
	parts := strings.SplitN(text, "=", len(r.options.Fields)+3)
	names, cells := []string{number.Trim(parts[0])}, []string(nil)
	for _, part := range parts[1 : len(parts)-1] {
		part = number.Trim(part)
		cut := strings.LastIndexAny(part, separators) + 1
		names, cells = append(names, part[cut:]), append(cells, strings.TrimRight(part[:cut], separators))
	}
	t := r.tableOfKeys(names)
	r.record = Record{Header: t.variant(Enclosed, number.Standard), Cells: append(cells, strings.Trim(parts[len(parts)-1], separators))}
	if t.missing != nil || t.twice != nil || t.hasText {
		err := fmt.Errorf("%s is not of the form name = value, for just %s", number.Quote(text), r.table.fieldNames())
		r.record = Record{Header: r.table.Header, Err: err}
	}
}
