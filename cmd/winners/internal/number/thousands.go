package number

import (
	"errors"
	"fmt"
	"strings"
)

var errThousands = errors.New("this looks like a thousands separator; remove those, or put a space after each comma")

// items watches a line for commas that may not be separators. An item is a run of
// cells with bare commas between them; spaces divide the line into items.
type items struct {
	count  int
	first  string // The first cell of this item.
	second string // Its second, while the item has the shape d,ddd,ddd.
	broken bool   // It has not.
	// suspect is an item with thousands separators, if there is more than one item.
	suspect string
}

// add notes the next cell. It refuses 1,000 at once, since no one writes the
// score 0 as 000.
func (it *items) add(cell string, afterBareComma bool) error {
	if !afterBareComma || it.count == 0 {
		it.endItem()
		it.count++
		it.first, it.second, it.broken = cell, "", false
		return nil
	}
	isGroup := leadingDigits(cell) == 3 && (len(cell) == 3 || cell[3] == '.')
	if isGroup && cell[0] == '0' {
		return fmt.Errorf("%s: %w", Quote(","+cell), errThousands)
	}
	it.broken = it.broken || !isGroup
	if it.second == "" {
		it.second = cell
	}
	return nil
}

func (it *items) endItem() {
	if it.second == "" || it.broken {
		return
	}
	if _, lead := cutSign(it.first); allDigits(lead) && len(lead) <= 3 {
		it.suspect = it.first + "," + it.second
	}
}

// endLine refuses 1,234 5,678, and makes ready for the next line.
func (it *items) endLine() (err error) {
	if it.count > 1 {
		it.endItem()
		if it.suspect != "" {
			err = fmt.Errorf("%s: %w", Quote(it.suspect), errThousands)
		}
	}
	*it = items{}
	return err
}

// IsGrouped reports whether text is one number with commas between its thousands,
// and so could also be a list.
func IsGrouped(text string) bool {
	const longest = len("-9,223,372,036,854,775,807.000")
	return len(text) <= 2*longest && strings.Contains(text, ",") && Standard.IsInt(text)
}
