package records

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A headerKind says how surely a line is a header. The kinds rise, so a greater one is the likelier.
type headerKind uint8

const (
	noHeader  headerKind = iota
	sentence             // Single spaces split it, and it has other words, so it may be a title: Table of n and k
	loose                // Its other cells hold a number or an =, so it may be a row: n,k,2026
	commented            // # n k
	guessed              // Some field has none of its names: Circle size (n),k
	certain              // n,k
)

// isSure reports whether a header needs no row under it to show that it is one.
func (k headerKind) isSure() bool { return k > loose }

// beats reports whether a header takes the place of one above it. A likelier kind does. So does the same
// kind if that may be a title or a remark, since the lower line is nearer the rows.
func (k headerKind) beats(above headerKind) bool {
	return k > above || k == above && k < guessed
}

// headerAt returns the header that starts at a line of a queue, or nil. It tries each separator
// that the line holds.
func (p *parser) headerAt(q *queue, i int) *table {
	l := *q.peek(i)
	if len(l.text) >= pieceBytes || isObject(l.text) {
		return nil
	}
	text := unbracket(l.text)
	readings := []string{text}
	if p.isComment(l.text) { // The first reading takes its mark for part of a name, as in #id,n,k.
		readings = append(readings, commentText(text))
	}
	for _, text := range readings {
		for _, s := range p.headerSplitters(text) {
			t := p.splitHeader(q, i, text, s)
			t.kind = p.kindOf(t, text)
			if t.kind != noHeader && (!p.byPosition() || t.hasWordsInFields(text) || headsNumberedColumns(q, i, t)) {
				p.chooseSplitter(t, text, text != l.text)
				return t
			}
		}
	}
	return nil
}

// headerSplitters returns the ways in which a header may be split.
func (p *parser) headerSplitters(text string) []splitter {
	if s, found := p.splitterOfValues(text); found {
		return []splitter{s}
	}
	all := splittersOf(text)
	return slices.Insert(all, len(all)-1, splitter{separator: wideGap})
}

// splitHeader returns the table that a line of a queue would head, if its text were split in some way.
func (p *parser) splitHeader(q *queue, i int, text string, s splitter) *table {
	l := *q.peek(i)
	headings := s
	headings.parentheses = true
	names, isQuoteOpen := headings.split(nil, text, false)
	lines := 1
	if isQuoteOpen && text == l.text {
		var record Record
		record, lines = p.rowAt(q, i, p.newTable(nil, s), nil)
		names = record.Cells
	}
	t := p.newTable(names, s)
	t.line = line{text: number.Trim(l.text), number: l.number}
	t.lines = lines
	t.hasGaps = strings.Contains(l.text, wideGap)
	return t
}

// kindOf returns the kind of header that a line is, as a table splits its text.
func (p *parser) kindOf(t *table, text string) headerKind {
	kind := certain
	switch {
	case t.missing != nil:
		return noHeader
	case !p.byPosition() && !areHeadings(t.Names):
		kind = loose
	case t.separator == " " && t.hasOthers && !hasWideGap(text):
		kind = sentence
	case t.rank >= inParentheses:
		kind = guessed
	}
	switch {
	case kind == loose && !p.mayBeLoose(t):
		return noHeader
	case !p.isComment(t.line.text):
		return kind
	case kind != certain, p.byPosition() && !splitsComment(text, t.separator): // The comment is a remark.
		return noHeader
	default:
		return commented
	}
}

// splitsComment reports whether a comment is set out as cells, and not as prose.
func splitsComment(text, separator string) bool {
	if strings.HasPrefix(separator, " ") {
		return false
	}
	return strings.Contains(text, separator) && !strings.Contains(text, separator+" ")
}

// mayBeLoose reports whether a line that names every field may be a header, though it holds a number or an =.
func (p *parser) mayBeLoose(t *table) bool {
	switch {
	case t.isSpaced():
		return false
	case p.Lists: // In scores,1,5 the numbers are the list.
		return t.Places[0].From > 0 || len(t.Names) > 1 && !isNumber(t.Names[1])
	default:
		return true
	}
}

// areHeadings reports whether some cells hold a letter, and no = or number.
func areHeadings(cells []string) bool {
	hasLetter := false
	for _, cell := range cells {
		if isNumber(cell) || strings.Contains(NormalizeHeading(cell), "=") {
			return false
		}
		if strings.ContainsFunc(cell, unicode.IsLetter) {
			hasLetter = true
		}
	}
	return hasLetter
}

// chooseSplitter decides how the rows under a header are split. They are typed lines if the header shows
// no separator: it is one name, or its text was taken out of brackets or a comment.
func (p *parser) chooseSplitter(t *table, text string, wasEnclosed bool) {
	isLone := t.named == 1 && (t.isSpaced() || p.Lists && !t.padded) // A list's commas split no row.
	isRemark := t.kind == commented && strings.HasPrefix(text, "# ")
	switch {
	case isLone, wasEnclosed, isRemark:
		t.splitter = splitter{}
	case t.isSpaced():
		t.separator = " "
		t.headings = extents(text, t.Names)
		t.IsLinedUp = true
	}
	t.allowPlain(cmp.Or(t.separator, "\n")) // With none, a line is one cell.
}
