package input

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// maxPreamble is the number of rows within which the layout is fixed.
const maxPreamble = 20

// A grammar is what the top of a file needs to know about a game.
type grammar interface {
	columns() []column
	// isData reports whether a row is valid in a file with no header, and what
	// delimits its cells.
	isData(r row) (delimiter string, ok bool)
	// confirms reports whether a line of words, only some of which name columns,
	// is a header and not a title, given the row below it.
	confirms(h *header, below row) bool
	// checkHeading returns an error if a line above the data is a header under
	// which the data would be misread.
	checkHeading(r row) error
	// reading says how a row is read when there is no header.
	reading() string
}

// A table is a file's rows, less its titles and header.
type table struct {
	rows    *rowReader
	grammar grammar
	note    func(string)

	header    *header // Nil if there is none.
	delimiter string  // Of the sep= line, the header or the first valid row.
	titles    []row
	held      []row // Read while looking for the layout, and not yet passed on.
	heldErr   error // What followed them.
}

// open reads the top of a file, and makes a note of what it passes over.
func (t *table) open(r io.Reader, g grammar, inPieces bool, note func(string)) error {
	text, err := newSource(r)
	if err != nil {
		return err
	}
	*t = table{rows: &rowReader{source: text, inPieces: inPieces}, grammar: g, note: note}
	if err := t.findLayout(); err != nil {
		return err
	}
	t.announce(t.titles)
	return nil
}

// findLayout holds rows until it meets a header or a valid row.
func (t *table) findLayout() error {
	for i := 0; i < maxPreamble && t.hold(i); i++ {
		r := t.held[i]
		if delimiter, ok := declaredDelimiter(r.text); ok {
			if !slices.Contains(delimiters, delimiter) {
				return errorAt(r.line, "the separator %s is not supported; use commas, semicolons or tabs", Quote(delimiter))
			}
			t.delimiter, t.held, i = delimiter, t.held[:i], i-1
			continue
		}
		if delimiter, ok := t.grammar.isData(r); ok || r.partial || r.element {
			if t.delimiter == "" {
				t.delimiter = delimiter
			}
			return t.judge(t.held[:i])
		}
		h := readHeader(r, t.grammar.columns())
		if h.complete() && (!h.mayBeTitle() || t.hold(i+1) && t.grammar.confirms(h, t.held[i+1])) {
			t.titles, t.held = t.held[:i], t.held[i+1:]
			return t.adopt(h)
		}
	}
	return t.judge(t.held)
}

// hold reads ahead until held[i] exists, and reports whether it does.
func (t *table) hold(i int) bool {
	if i == len(t.held) && t.heldErr == nil {
		var r row
		if r, t.heldErr = t.rows.next(); t.heldErr == nil {
			t.held = append(t.held, r)
		}
	}
	return i < len(t.held)
}

func (t *table) adopt(h *header) error {
	t.header, t.rows.hasText = h, h.hasOthers()
	if len(h.names) > 1 {
		t.delimiter, t.rows.inPieces = h.delimiter, false
	}
	return h.repeated
}

// judge looks at the rows above the data of a file with no header. The first
// may be a title; the others stay, to be reported as bad rows.
func (t *table) judge(above []row) error {
	for _, r := range above {
		if !isStructured(r) {
			if err := t.grammar.checkHeading(r); err != nil {
				return err
			}
		}
	}
	switch {
	case len(above) == 0:
	case len(t.held) == 1 && isEnd(t.heldErr) && isEmptyArray(t.held[0].text):
		t.held = nil
	case isTitle(t.held[0], t.delimiter):
		t.titles, t.held = t.held[:1], t.held[1:]
	}
	return nil
}

// announce makes one note of the titles and columns that are passed over.
func (t *table) announce(titles []row) {
	var parts []string
	if len(titles) == 1 {
		parts = append(parts, fmt.Sprintf("skipped the title %s", Quote(trim(titles[0].text))))
	} else if len(titles) > 1 {
		parts = append(parts, fmt.Sprintf("skipped %d title lines, from %s", len(titles), Quote(trim(titles[0].text))))
	}
	if t.header == nil && len(titles) > 0 {
		parts = append(parts, t.grammar.reading())
	}
	if t.header != nil && t.header.hasOthers() {
		parts = append(parts, "ignored columns: "+strings.Join(t.header.ignored(), ", "))
	}
	if len(parts) > 0 {
		t.note(strings.Join(parts, "; "))
	}
}

// next returns the next row, or io.EOF.
func (t *table) next() (row, error) {
	if len(t.held) > 0 {
		r := t.held[0]
		t.held = t.held[1:]
		return r, nil
	}
	if t.heldErr != nil {
		return row{}, t.heldErr
	}
	return t.rows.next()
}

// isRepeat reports whether a row says again what the top of the file said, as in
// files that were joined.
func (t *table) isRepeat(r row) bool {
	text := trim(r.text)
	_, isDeclaration := declaredDelimiter(text)
	return isDeclaration || t.header != nil && text == t.header.text ||
		slices.ContainsFunc(t.titles, func(title row) bool { return text == trim(title.text) })
}

// startsJoinedFile reports whether a row that is not data belongs to the top of
// a second file. If it is a different header, the rows below are read by it.
func (t *table) startsJoinedFile(r row) (bool, error) {
	if t.isRepeat(r) {
		return true, nil
	}
	h := readHeader(r, t.grammar.columns())
	if !h.complete() || h.mayBeTitle() || slices.ContainsFunc(h.names, isDataCell) {
		return false, nil
	}
	err := t.adopt(h)
	t.announce(nil)
	return true, err
}

// declaredDelimiter reads Excel's sep=; line.
func declaredDelimiter(text string) (delimiter string, ok bool) {
	delimiter, ok = strings.CutPrefix(strings.Trim(text, `"`), "sep=")
	return delimiter, ok && len(delimiter) == 1
}
