package question

import (
	"fmt"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// checkHeadings refuses other headings above the rows, since they may put k before n.
func checkHeadings(title records.Title) error {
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
	case !title.IsWords() && !isNumbered:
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
