package question

import (
	"errors"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// This file tells package records what each kind of value looks like.

// integerSyntax is for fields that hold one integer in each cell.
func integerSyntax() records.Syntax {
	return records.Syntax{
		Check: func(field, cell string, notation number.Notation) error {
			_, err := notation.ParseInt(field, cell)
			return err
		},
		HasNumber: number.IsNumeric,
	}
}

// answerSyntax is for a field that holds someone's answer, which is a number or a list unless they erred.
func answerSyntax() records.Syntax {
	return records.Syntax{
		Check: func(field, cell string, _ number.Notation) error {
			if !number.HasNumericPrefix(cell) {
				return errors.New(field + " is not a number")
			}
			return nil
		},
		HasNumber: number.HasNumericPrefix,
	}
}

// listSyntax is for a field that holds a list, which may have one of some labels before it.
func listSyntax(labels []string) records.Syntax {
	list := number.List{Labels: labels}
	return records.Syntax{
		Check: func(field, cell string, notation number.Notation) error {
			if err := checkFilled(field, cell, notation); err != nil {
				return err
			}
			list.Reset()
			list.AddLine(cell, notation)
			return list.Err // Its bracket may close on a later line.
		},
		HasNumber: func(cell string) bool { return number.HasNumericPrefix(number.TrimLabel(cell, labels)) },
		OneCell:   true,
		Lists:     true,
	}
}

// textSyntax is for a file that is one column of any text.
func textSyntax() records.Syntax {
	return records.Syntax{
		Check:      checkFilled,
		HasNumber:  func(string) bool { return false },
		IsItem:     isStringOrNull,
		AnyText:    true,
		OneCell:    true,
		SingleList: true,
	}
}

func isStringOrNull(text string) bool {
	return number.StartsWithAny(text, `"'`) || strings.HasPrefix(text, "null")
}

func checkFilled(field, cell string, _ number.Notation) error {
	if records.IsEmptyRow(strings.Trim(cell, number.OpenBrackets+number.CloseBrackets)) {
		return errors.New(field + " is empty")
	}
	return nil
}
