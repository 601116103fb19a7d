package question

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// checkHeadings refuses other headings above the rows, since they may put k before n.
func checkHeadings(title records.Title) error {
	if !mayBeHeadings(title) || isPhrase(title) && !title.NamesField {
		return nil
	}
	if title.IsWords() && title.FitsRow() {
		return title.Lack
	}
	return nil
}

// checkListsTitle refuses headings above lists, since an id may be among the scores. They may be
// numbers, as in pandas's ,0,1,2.
func checkListsTitle(title records.Title) error {
	isNumbered := title.Separator != " " && !title.StartsLikeData()
	switch {
	case title.RowIsBare && title.Lack != nil && headsAnID(title.Text):
		return title.Lack
	case !mayBeHeadings(title), isPhrase(title), !title.IsWords() && !isNumbered:
		return nil
	case title.Lack == nil && len(title.Cells) <= title.RowWidth:
		return fmt.Errorf("%s may be a title or a header; remove it, or put each list under it in brackets",
			number.Quote(title.Text))
	case title.FitsRow():
		return title.Lack
	default:
		return nil
	}
}

func mayBeHeadings(title records.Title) bool { return len(title.Cells) > 1 && !title.IsRemark }

// isPhrase reports whether single-spaced words are a title, however many there are. They name a game,
// or start with a capital and have a blank line below.
func isPhrase(title records.Title) bool {
	text := number.Trim(title.Text)
	if title.Separator != " " || strings.Contains(text, "  ") || strings.Contains(text, "\t") {
		return false
	}
	for _, game := range []string{"josephus", "predict the winner", "约瑟夫", "预测赢家"} {
		if strings.Contains(number.Key(text), game) {
			return true
		}
	}
	first, _ := utf8.DecodeRuneInString(text)
	return title.IsSetApart && unicode.IsUpper(first)
}

// headsAnID reports whether a line starts with id, or is one word and then numbered headings, as
// Game Round 1 Round 2 is.
func headsAnID(text string) bool {
	words := records.Words(number.Key(text))
	if len(words) < 2 {
		return false
	}
	if words[0] == "id" {
		return true
	}
	rest := strings.Join(words[1:], "")
	stems := strings.FieldsFunc(rest, unicode.IsDigit)
	isNumbered := len(stems) > 1 && len(slices.Compact(stems)) == 1 && endsInDigit(rest)
	return isNumbered && !endsInDigit(words[0])
}

func endsInDigit(text string) bool { return text != "" && number.IsDigits(text[len(text)-1:]) }
