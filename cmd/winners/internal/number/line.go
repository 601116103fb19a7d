package number

import "strings"

// A lineState describes the line that a List is parsing. A long line may arrive
// in several fragments.
type lineState struct {
	start         int // The length of the list before this line.
	separator     string
	notation      Notation
	periods       int  // How many numbers on the line end in a period.
	hasCommaSpace bool // At least one comma is followed by a space.
	hasEmpty      bool // An empty cell was seen, so no number may follow.
}

// startLine detects the separator of a new line, and returns the text to scan
// for cells.
func (l *List) startLine(text string, fileNotation Notation) string {
	cells, isUnbracketed := Trim(text), l.closer == ""
	separator := separatorOf(cells, fileNotation, isUnbracketed)
	l.line = lineState{start: l.Len, separator: separator, hasCommaSpace: strings.Contains(cells, ", ")}
	switch {
	case isUnbracketed:
		l.line.notation = NotationOf(separator)
	case fileNotation == JSON:
		l.line.notation = JSON
		l.line.hasCommaSpace = false // In JSON, a comma is never a thousands separator.
	}
	switch separator {
	case "|":
		return strings.TrimPrefix(cells, "|")
	case " ":
		return strings.TrimRight(cells, ",")
	default:
		return text
	}
}

// separatorOf returns the separator between the cells of a line. A result of "
// " means any run of white space.
func separatorOf(cells string, fileNotation Notation, isUnbracketed bool) string {
	switch {
	case strings.Contains(cells, ";"):
		return ";"
	case isUnbracketed && fileNotation.HasDecimalComma() && isDecimalWithComma(cells):
		return ";"
	case strings.Contains(cells, "|"):
		return "|"
	case isUnbracketed && strings.Contains(cells, "\t") && !strings.Contains(cells, ",\t"):
		return "\t"
	case !strings.Contains(strings.TrimRight(cells, ","), ",") && strings.ContainsAny(cells, " \t\n"):
		return " "
	default:
		return ","
	}
}

// isDecimalWithComma reports whether text is a single number that contains one
// comma, such as 5,0.
func isDecimalWithComma(text string) bool { return strings.Count(text, ",") == 1 && IsNumeric(text) }

// scan adds the numbers in a fragment of the current line to the list.
func (l *List) scan(text string) {
	separator := l.line.separator[0]
	for text != "" && l.Err == nil {
		followsSeparator := text[0] != ' '
		if !followsSeparator {
			text = strings.TrimLeft(text, " ")
		}
		value, length := parseIntPrefix(text)
		isSimple := length > 0 && (length == len(text) || text[length] == separator)
		if !isSimple {
			length = cellLen(text, separator)
		}
		cell := text[:length]
		switch {
		case !isSimple && Trim(cell) == "":
			if separator != ' ' && length < len(text) {
				l.line.hasEmpty = true
			}
		case l.line.hasEmpty:
			l.failCell("", errNotNumber)
		case followsSeparator && l.mayBeThousands(cell):
			l.failCell(cell, errThousands)
		case isSimple:
			l.add(value)
		default:
			l.addCellSlow(Trim(cell))
		}
		text = text[min(length+1, len(text)):]
	}
}

// cellLen returns the length of the first cell in text. A quoted cell may
// contain the separator.
func cellLen(text string, separator byte) int {
	from := 0
	if strings.HasPrefix(text, `"`) {
		from = strings.IndexByte(text[1:], '"') + 1
	}
	for i := from; i < len(text); i++ {
		if text[i] == separator || separator == ' ' && text[i] < ' ' {
			return i
		}
	}
	return len(text)
}

// mayBeThousands reports whether a cell that immediately follows a separator
// may be a group of three digits that belongs to the previous number. There are
// two signs of this: a leading zero, as in "1 000", or a line in which only
// some commas are followed by a space, as in "1,234, 5,678".
func (l *List) mayBeThousands(cell string) bool {
	if cell[0] != '0' && !l.line.hasCommaSpace {
		return false
	}
	canGroup := l.line.separator == "," || l.line.separator == " "
	return canGroup && l.Len > l.line.start && leadingDigits(cell) == 3
}

// addCellSlow adds a cell that is not just an optional minus sign and up to 18 digits.
func (l *List) addCellSlow(cell string) {
	if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
		l.AddCell(cell[1:len(cell)-1], NotationOf(l.line.separator))
		return
	}
	switch {
	case strings.ContainsAny(cell, OpenBrackets+CloseBrackets):
		l.failCell(cell, errBrackets)
	case l.line.hasOtherSeparator(cell):
		l.failCell(cell, errSeparators)
	case strings.HasSuffix(cell, "."):
		l.line.periods++
	}
	l.AddCell(cell, l.line.notation)
}

// hasOtherSeparator reports whether cell contains a separator other than the
// line's own.
func (s *lineState) hasOtherSeparator(cell string) bool {
	switch {
	case strings.Contains(cell, ",") && !s.notation.HasDecimalComma():
		return true
	case strings.Contains(cell, "\u00a0") && s.separator == " ":
		return true
	default:
		return strings.ContainsAny(cell, " \t\n|")
	}
}
