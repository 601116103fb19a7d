package number

import "strings"

// A lineState is what a List knows of the line that it is reading, which may come in pieces.
type lineState struct {
	start         int // The numbers above it.
	separator     string
	notation      Notation
	periods       int  // Its numbers that end in one.
	hasCommaSpace bool // A space follows some of its commas.
	hasEmpty      bool // It has had an empty cell, which only its end may.
}

// startLine chooses the separator of a line, and returns the line from its first cell.
func (l *List) startLine(text string, fileNotation Notation) string {
	cells, isUnbracketed := Trim(text), l.closer == ""
	separator := separatorOf(cells, fileNotation, isUnbracketed)
	l.line = lineState{start: l.Len, separator: separator, hasCommaSpace: strings.Contains(cells, ", ")}
	switch {
	case isUnbracketed:
		l.line.notation = NotationOf(separator)
	case fileNotation == JSON:
		l.line.notation = JSON
		l.line.hasCommaSpace = false // Its commas never mark thousands.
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

// separatorOf returns what separates the cells of a line, which is bare if it is in no brackets.
// A space stands for any run of blanks.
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

// isDecimalWithComma reports whether text is one number, such as 5,0.
func isDecimalWithComma(text string) bool { return strings.Count(text, ",") == 1 && IsNumeric(text) }

// scan adds the cells of a piece of the line.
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

// cellLen returns the length of the cell that starts text. In quotes, it may hold the separator.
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

// mayBeThousands reports whether a cell that directly follows a separator may be the rest of the number
// before it. No one writes a 0 as the 000 of 1 000, and 1,234, 5,678 has two kinds of comma.
func (l *List) mayBeThousands(cell string) bool {
	if cell[0] != '0' && !l.line.hasCommaSpace {
		return false
	}
	canGroup := l.line.separator == "," || l.line.separator == " "
	return canGroup && l.Len > l.line.start && leadingDigits(cell) == 3
}

// addCellSlow adds a cell that is more than a sign and digits.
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

// hasOtherSeparator reports whether a cell holds a second kind of separator.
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
