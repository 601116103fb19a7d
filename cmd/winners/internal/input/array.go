package input

import (
	"cmp"
	"errors"
	"io"
	"runtime/debug"
	"slices"
	"strings"
)

// Scores reads one array from command-line arguments.
func Scores(args []string, layout Layout) ([]int64, error) {
	if slices.ContainsFunc(args, func(arg string) bool { return trim(arg) == "" }) {
		return nil, errors.New("an argument is empty")
	}
	var s scanner
	s.line(dropInput(trim(strings.Join(args, " "))), "")
	if layout == Unknown {
		return s.array()
	}
	if err := s.checkClosed(); err != nil {
		return nil, err
	}
	return unframe(s.scores(), layout)
}

// Array reads a file that is all one array. What it passes over goes to note.
func Array(r io.Reader, layout Layout, note func(string)) ([]int64, error) {
	a := new(arrayReader)
	if err := a.open(r, a, true, note); err != nil {
		return nil, err
	}
	shape, err := a.scanFile()
	if err != nil {
		return nil, err
	}
	err = a.scanner.checkClosed()
	if err == nil && layout == Unknown {
		err = shape.check(a)
	}
	if err != nil {
		return nil, &Error{0, err}
	}
	numbers := a.scanner.scores()
	if a.scanner = (scanner{}); len(numbers) > 16*blockScores {
		debug.FreeOSMemory() // The blocks go before the solver asks for as much again.
	}
	scores, err := unframe(numbers, layout)
	if err != nil {
		return nil, &Error{0, err}
	}
	return scores, nil
}

// A shape is how a file's scores fall on its lines.
type shape struct {
	lines       int
	firstWidth  int    // The scores on the first line.
	widest      int    // The most on any.
	emptyAt     int64  // The line of an empty cell, which only the end may have.
	groupedCell string // The last cell like "1,234" that was read as one score.
}

// scanFile gives the whole file to the scanner.
func (a *arrayReader) scanFile() (sh shape, _ error) {
	s := &a.scanner
	s.reset()
	for midLine, before := false, 0; ; {
		r, err := a.next()
		if err != nil {
			return sh, unlessEnd(err)
		}
		if midLine {
			s.scan(fold(r.text))
		} else {
			before = s.count
			a.startRow(r, &sh)
		}
		if midLine = r.partial; !midLine {
			s.endLine()
			sh.addLine(s.count - before)
		}
		if s.err != nil {
			return sh, &Error{r.line, s.err}
		}
		if sh.emptyAt > 0 && s.count > before {
			return sh, errorAt(sh.emptyAt, "score %d is empty", before+1)
		}
	}
}

// startRow scans a row that starts a line.
func (a *arrayReader) startRow(r row, sh *shape) {
	s := &a.scanner
	if score, length := plainPrefix(r.text); length > 0 && length == len(r.text) && s.closer == 0 && !r.element && !a.rows.hasText {
		s.add(score) // The fast path, for a column of plain numbers.
		return
	}
	if a.isRepeat(r) {
		return
	}
	if r.text == emptyCell {
		sh.emptyAt = cmp.Or(sh.emptyAt, r.line)
		return
	}
	text, delimiter, err := a.scoresText(r)
	if isGroupedCell(r.text) {
		sh.groupedCell, text = text, r.text
	}
	if err == nil && text == "" {
		err = describe(s.name(), "", nil)
	}
	s.fail(err)
	s.startLine(text, delimiter)
}

func (sh *shape) addLine(width int) {
	if width == 0 {
		return
	}
	if sh.lines++; sh.lines == 1 {
		sh.firstWidth = width
	}
	sh.widest = max(sh.widest, width)
}

// check refuses a file that could be read in two ways.
func (sh shape) check(a *arrayReader) error {
	s := &a.scanner
	hasHeading := a.header != nil || len(a.titles) > 0
	switch {
	case s.brackets == 1 && s.outside == 0:
		return nil
	case sh.lines == 1 && sh.groupedCell != "":
		return errGroupedCell(sh.groupedCell)
	case sh.lines > 1 && sh.firstWidth == 1 && s.outside > 0 && s.first() == int64(s.count-1) && (!hasHeading || sh.widest > 1):
		return errors.New("the first line is one number that equals the count of the scores after it; " +
			"say --layout length if it is their length, or --layout plain if it is a score")
	case s.brackets > 0, sh.lines > 1 && sh.widest > 1:
		return errors.New("this may be several arrays or one; use winners batch predict for an answer to each, " +
			"--layout plain to join them, or --layout length if a length comes first")
	}
	return nil
}

func (s *scanner) first() int64 {
	if len(s.blocks) > 0 {
		return s.blocks[0][0]
	}
	return s.block[0]
}
