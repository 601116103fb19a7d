package records

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A headerKind classifies a line by how likely it is to be a header. Larger
// values are more likely.
type headerKind uint8

const (
	noHeader      headerKind = iota
	proseHeader              // Includes other words between single spaces, so it may be a title: Table of n and k
	mixedHeader              // Includes a number or "=", so it may be a row: n,k,2026
	commentHeader            // A comment: # n k
	guessedHeader            // A field is matched only by a guess: Circle size (n),k
	exactHeader              // Every field is matched by name: n,k
)

// isConclusive reports whether a header of this kind is accepted even without a
// valid row below it.
func (k headerKind) isConclusive() bool { return k > mixedHeader }

// overrides reports whether a candidate of kind k replaces a candidate above
// it. A more likely kind always does. The same kind does if it could be a title
// or a comment, because the lower line is closer to the rows.
func (k headerKind) overrides(above headerKind) bool {
	return k > above || k == above && k < guessedHeader
}

// headerAt parses line i as a header, and returns nil if it is not one. It
// tries each separator that the line contains.
func (p *parser) headerAt(q *queue, i int) *rowFormat {
	l := *q.peek(i)
	if len(l.text) >= fragmentBytes || isObject(l.text) {
		return nil
	}
	text := unbracket(l.text)
	variants := []string{text}
	if p.isComment(l.text) {
		// First treat the comment marker as part of a name, as in "#id,n,k", and then
		// try the line without it.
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

// headerSplitters returns the splitters to try on a possible header, in order.
func (p *parser) headerSplitters(text string) []splitter {
	if s, found := p.splitterOfValues(text); found {
		return []splitter{s}
	}
	all := splittersOf(text)
	return slices.Insert(all, len(all)-1, splitter{separator: wideGap})
}

// splitHeader returns the format that results from splitting text with s and
// using it as the header. The text comes from line i.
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

// kindOf classifies a possible header, given its text and the format that it
// would produce.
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
	case kind != exactHeader, p.byPosition() && !isDelimited(text, rf.separator):
		// It is an ordinary comment.
		return noHeader
	default:
		return commentHeader
	}
}

// isDelimited reports whether a comment looks like delimited cells rather than
// prose. It must contain the separator, and the separator must never be
// followed by a space.
func isDelimited(text, separator string) bool {
	if strings.HasPrefix(separator, " ") {
		return false
	}
	return strings.Contains(text, separator) && !strings.Contains(text, separator+" ")
}

// mayBeMixedHeader reports whether a line that names every field can be a
// header even though it contains a number or "=".
func (p *parser) mayBeMixedHeader(rf *rowFormat) bool {
	switch {
	case rf.isSpaced():
		return false
	case p.Lists: // In "scores,1,5", the numbers are the list itself.
		return rf.Spans[0].From > 0 || len(rf.Names) > 1 && !isNumber(rf.Names[1])
	default:
		return true
	}
}

// areColumnNames reports whether cells could be column names: at least one
// contains a letter, and none is a number or contains "=".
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

// chooseSplitter decides how to split the rows under a header. The rows are
// free-form lines if the header does not determine a separator, because it has
// only one name or was enclosed in brackets or a comment.
func (p *parser) chooseSplitter(rf *rowFormat, text string, wasEnclosed bool) {
	// The commas inside a list do not separate columns.
	isSingleColumn := rf.numNames == 1 && (rf.isSpaced() || p.Lists && !rf.padded)
	isSpacedComment := rf.kind == commentHeader && strings.HasPrefix(text, "# ")
	switch {
	case isSingleColumn, wasEnclosed, isSpacedComment:
		rf.splitter = splitter{}
	case rf.isSpaced():
		rf.separator = " "
		rf.nameExtents = extents(text, rf.Names)
		rf.IsAligned = true
	}
	rf.configureFastPath(cmp.Or(rf.separator, "\n")) // Without a separator, each line is one cell.
}
