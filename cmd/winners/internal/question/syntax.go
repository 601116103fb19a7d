package question

import (
	"errors"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// This file describes each kind of value to package records.

// integerSyntax returns the syntax of fields that contain one integer per cell.
func integerSyntax() records.Syntax {
	return records.Syntax{
		Check: func(field, cell string, notation number.Notation) error {
			_, err := notation.ParseInt(field, cell)
			return err
		},
		HasNumber: number.IsNumeric,
	}
}

// answerSyntax returns the syntax of a submitted answer, which is normally a
// number or a list.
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

// listSyntax returns the syntax of a list, which may be preceded by one of the labels.
func listSyntax(labels []string) records.Syntax {
	list := number.List{Labels: labels}
	return records.Syntax{
		Check: func(field, cell string, notation number.Notation) error {
			if err := checkFilled(field, cell, notation); err != nil {
				return err
			}
			list.Reset()
			list.AddLine(cell, notation)
			return list.Err // Do not call Finish, because the bracket may close on a later line.
		},
		HasNumber: func(cell string) bool { return number.HasNumericPrefix(number.TrimLabel(cell, labels)) },
		OneCell:   true,
		Lists:     true,
	}
}

// textSyntax returns the syntax of a file that is a single column of arbitrary text.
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
