package question

import (
	"fmt"
	"testing"
)

const (
	class    = "Ann Ash\nBo Birch\nCy Cedar"
	ourClass = "Ann Ash Bo Birch Cy Cedar"
)

// settles checks that a file is refused for a cause, and that each N which the message offers works.
func settles(t *testing.T, file, cause string, all int64, withThem string) {
	t.Helper()
	offer := fmt.Sprintf("3 without the lines in doubt, or %d with them", all)
	check(t, names, []example{{file, "STOP", cause}, {file, "STOP", offer}})
	check(t, namesOf(9), []example{{file, "STOP", offer}})
	check(t, namesOf(3), []example{{file, ourClass, "as N leaves no seat"}})
	check(t, namesOf(all), []example{{file, withThem, ""}})
}

func TestNSettlesAFirstLine(t *testing.T) {
	for first, cause := range map[string]string{
		"Room 12": "by a digit", "Élève": "one word", "- Chess club": "list marker", "3": "the number of", "Student list": "like a heading",
	} {
		settles(t, first+"\n"+class, cause, 4, first+" "+ourClass)
	}
	settles(t, "Chess club\n\n"+class, `1: "Chess club" may be no player, since the list's only blank`, 4, "Chess club "+ourClass)
	check(t, names, []example{
		{"Cher\nAnn Ash\nBo Birch", "Cher Ann Ash Bo Birch", ""},
		{"Mary Ann\nBo\nCy\nDi", "Mary Ann Bo Cy Di", ""},
		{"Class 7b\n\nÉlève\n" + class, "STOP", `3: "Élève" may be no player`},
	})
}

func TestNShowsThatAGuessedHeadingPlays(t *testing.T) {
	check(t, namesOf(2), []example{{"Kids\nAdults\nTeens", "Adults Teens", ""}})
	check(t, namesOf(3), []example{{"Kids\nAdults\nTeens", "Kids Adults Teens", ""}, {"name\nAnn\nBo", "Ann Bo", ""}})
}
