package records

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// headerAt returns the header that starts at a line of the queue, or nil.
func (r *Reader) headerAt(i int) *table {
	l := *r.text.peek(i)
	if len(l.text) >= pieceBytes || isObject(l.text) {
		return nil
	}
	text, inBrackets := unbracket(l.text)
	readings, inComment := []string{text}, r.isComment(l.text)
	if inComment { // Its mark may be part of a name, as in #id,n,k.
		readings = append(readings, strings.TrimLeft(text, "#/ \t"))
	}
	for _, text := range readings {
		all := splittersOf(text)
		for _, s := range slices.Insert(all, len(all)-1, splitter{separator: wideGap}) {
			names, isOpen := s.split(nil, text, false)
			lines := 1
			if isOpen && text == l.text {
				record, count := r.rowAt(r.newTable(nil, s), nil, i)
				names, lines = record.Cells, count
			}
			t := r.newTable(names, s)
			t.line, t.lines, t.inComment = l, lines, inComment
			t.line.text, t.hasGaps = number.Trim(l.text), strings.Contains(l.text, wideGap)
			t.isSentence = s.separator == " " && t.hasOthers && !strings.Contains(number.Trim(text), wideGap)
			isProse := t.isSentence && (inComment || r.Holds == Text) || inComment && r.byPosition() && !splitsComment(text, s.separator)
			if isProse || !r.isHeader(t) {
				continue
			}
			isLone := filled(names) == 1 && (s.separator[0] == ' ' || r.Holds == List && !s.padded) // A list's commas split no row.
			if isLone || inBrackets || inComment && (text != l.text || strings.HasPrefix(text, "# ")) {
				t.splitter, t.notation = splitter{}, cmp.Or(t.notation, r.table.notation)
			} else if s.separator[0] == ' ' {
				t.separator, t.headings, t.IsLinedUp = " ", extents(text, names), true
			}
			return t
		}
	}
	return nil
}

// splitsComment reports whether a comment is set out as cells, and not as prose.
func splitsComment(text, separator string) bool {
	return separator != " " && separator != wideGap && strings.Contains(text, separator) && !strings.Contains(text, separator+" ")
}

// isHeader reports whether some names have every field, and no = or number. Where the user gave
// positions, only the fields' cells must be words.
func (r *Reader) isHeader(t *table) bool {
	if t.missing != nil || !r.byPosition() {
		return t.missing == nil && isWords(t.Names)
	}
	return !slices.ContainsFunc(t.Places, func(place Place) bool {
		name := number.Trim(t.Names[place.From])
		return name == "" || number.Starts(name) || isNumber(name)
	})
}

func isWords(cells []string) bool {
	hasLetter := strings.ContainsFunc(strings.Join(cells, ""), unicode.IsLetter)
	return hasLetter && !slices.ContainsFunc(cells, func(cell string) bool { return isNumber(cell) || strings.Contains(Undress(cell), "=") })
}

// adopt puts a header in force.
func (r *Reader) adopt(t *table) error {
	if t.twice != nil {
		return Errorf(t.line.number, "the header %w; rename one", t.twice)
	}
	r.table, r.sawRow, r.openUntil = t, false, 0
	return nil
}
