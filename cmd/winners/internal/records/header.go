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
	noHeader      headerKind = iota
	proseHeader              // Single spaces split it, and it has other words, so it may be a title: Table of n and k
	mixedHeader              // Its other cells hold a number or an =, so it may be a row: n,k,2026
	commentHeader            // # n k
	guessedHeader            // Some field has none of its names: Circle size (n),k
	exactHeader              // n,k
)

// isConclusive reports whether a header needs no row under it to show that it is one.
func (k headerKind) isConclusive() bool { return k > mixedHeader }

// overrides reports whether a header takes the place of one above it. A likelier kind does. So does the same
// kind if that may be a title or a remark, since the lower line is nearer the rows.
func (k headerKind) overrides(above headerKind) bool {
	return k > above || k == above && k < guessedHeader
}

// headerAt returns the header that starts at a line of a queue, or nil. It tries each separator
// that the line holds.
func (p *parser) headerAt(q *queue, i int) *rowFormat {
	l := *q.peek(i)
	if len(l.text) >= fragmentBytes || isObject(l.text) {
		return nil
	}
	text := unbracket(l.text)
	variants := []string{text}
	if p.isComment(l.text) { // The first reading takes its mark for part of a name, as in #id,n,k.
		variants = append(variants, commentText(text))
	}
	for _, text := range variants {
		for _, s := range p.headerSplitters(text) {
			rf := p.splitHeader(q, i, text, s)
			rf.kind = p.kindOf(rf, text)
			if rf.kind != noHeader && (!p.byPosition() || rf.hasWordsInFields(text) || isHeaderByFirstCell(q, i, rf)) {
				p.chooseSplitter(rf, text, text != l.text)
				return rf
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
func (p *parser) splitHeader(q *queue, i int, text string, s splitter) *rowFormat {
	l := *q.peek(i)
	nameSplitter := s
	nameSplitter.parentheses = true
	names, isQuoteOpen := nameSplitter.split(nil, text, false)
	lines := 1
	if isQuoteOpen && text == l.text {
		var record Record
		record, lines = p.rowAt(q, i, p.newRowFormat(nil, s), nil)
		names = record.Cells
	}
	rf := p.newRowFormat(names, s)
	rf.line = line{text: number.Trim(l.text), number: l.number}
	rf.lines = lines
	rf.hasGaps = strings.Contains(l.text, wideGap)
	return rf
}

// kindOf returns the kind of header that a line is, as a table splits its text.
func (p *parser) kindOf(rf *rowFormat, text string) headerKind {
	kind := exactHeader
	switch {
	case rf.missing != nil:
		return noHeader
	case !p.byPosition() && !areColumnNames(rf.Names):
		kind = mixedHeader
	case rf.separator == " " && rf.hasOtherColumns && !hasWideGap(text):
		kind = proseHeader
	case rf.rank >= inParentheses:
		kind = guessedHeader
	}
	switch {
	case kind == mixedHeader && !p.mayBeMixedHeader(rf):
		return noHeader
	case !p.isComment(rf.line.text):
		return kind
	case kind != exactHeader, p.byPosition() && !isDelimited(text, rf.separator): // The comment is a remark.
		return noHeader
	default:
		return commentHeader
	}
}

// isDelimited reports whether a comment is set out as cells, and not as prose.
func isDelimited(text, separator string) bool {
	if strings.HasPrefix(separator, " ") {
		return false
	}
	return strings.Contains(text, separator) && !strings.Contains(text, separator+" ")
}

// mayBeMixedHeader reports whether a line that names every field may be a header, though it holds a number or an =.
func (p *parser) mayBeMixedHeader(rf *rowFormat) bool {
	switch {
	case rf.isSpaced():
		return false
	case p.Lists: // In scores,1,5 the numbers are the list.
		return rf.Spans[0].From > 0 || len(rf.Names) > 1 && !isNumber(rf.Names[1])
	default:
		return true
	}
}

// areColumnNames reports whether some cells hold a letter, and no = or number.
func areColumnNames(cells []string) bool {
	hasLetter := false
	for _, cell := range cells {
		if isNumber(cell) || strings.Contains(NormalizeName(cell), "=") {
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
func (p *parser) chooseSplitter(rf *rowFormat, text string, wasEnclosed bool) {
	isSingleColumn := rf.numNames == 1 && (rf.isSpaced() || p.Lists && !rf.padded) // A list's commas split no row.
	isSpacedComment := rf.kind == commentHeader && strings.HasPrefix(text, "# ")
	switch {
	case isSingleColumn, wasEnclosed, isSpacedComment:
		rf.splitter = splitter{}
	case rf.isSpaced():
		rf.separator = " "
		rf.nameExtents = extents(text, rf.Names)
		rf.IsAligned = true
	}
	rf.configureFastPath(cmp.Or(rf.separator, "\n")) // With none, a line is one cell.
}
