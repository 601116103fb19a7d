//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestSuggestedFieldFlagsWork checks that an error suggests a flag, and then pastes that flag into a shell.
func TestSuggestedFieldFlagsWork(t *testing.T) {
	const (
		predict  = "winners batch predict in --columns scores"
		josephus = "winners batch josephus in"
		names    = "winners josephus 2 --names @in"
	)
	h := newHome(t)
	for _, c := range []struct{ command, file, flag, want string }{
		{predict, "id,s1,s2,s3\n7,1,5,2", "--field scores=s1..s3", "[1,5,2]"},
		{predict, "game s1 s2 s3\n7 1 5 2", "--field scores=s1..s3", "[1,5,2]"},
		{predict, "# id s1 s2 s3\n7 1 5 2", "--field scores=2..", "[1,5,2]"},
		{predict, "who,a,b,c,total\nAnn,1,5,2,8", "--field scores=a..c", "[1,5,2]"},
		{predict, "Game  Round 1  Round 2\n7     4        9", `--field scores="Round 1..Round 2"`, "[4,9]"},
		{predict, "id,Ann's $1,Ann's $2\n7,4,9", `--field scores='Ann'\''s $1..Ann'\''s $2'`, "[4,9]"},
		{predict, "id,s,s,s\n7,1,5,2", "--field scores=2..", "[1,5,2]"},
		{predict, "id,\x1b[1m,\x1b[2m\n7,4,9", "--field scores=2..", "[4,9]"},
		{predict, "name,2024,2025\nAnn,4,9", "--field scores=2..", "[4,9]"},
		{predict, "Ann,1,5,2\nBo,4,9,1,7", "--field scores=2..", "[1,5,2]\n[4,9,1,7]"},
		{predict, "id,week,hand\n7,1,\"[1,5,2]\"", "--field scores=hand", "[1,5,2]"},
		{predict, `{"id":7,"piles":[1,5,2]}`, "--field scores=piles", "[1,5,2]"},
		{predict, "name,scores,,,total\nAnn,1,5,2,8", "--field scores=scores..4", "[1,5,2]"},
		{predict, "id,scores,\n7,4,9", "--field scores=scores..", "[4,9]"},
		{josephus, "id,who,circle size,k\n7,Ann,41,3", `--field n="circle size"`, "31"},
		{josephus, `{"size":41,"k":3}`, "--field n=size", "31"},
		{josephus, "people,players,k\n5,41,3", "--field n=players", "31"},
		{josephus, "n,k,first_out\n8,5,3", "--field first_out=first_out", "1"},
		{names, "Teacher name,Student name\nFlo,Ann\nFlo,Bo", `--field name="Student name"`, "Ann"},
		{names, `{"no":1,"who":"Ann"}`, "--field name=who", "Ann"},
	} {
		check(t, os.WriteFile(filepath.Join(h.folder, "in"), []byte(c.file+"\n"), 0o644))
		said, err := h.command(c.command + " 2>&1 >/dev/null").Output()
		words := strings.NewReplacer(";", " ", "\n", " ").Replace(string(said))
		if err == nil || !strings.Contains(words, c.flag+" ") {
			t.Errorf("%q: got %v, saying %q; want an error that suggests %s", c.file, err, said, c.flag)
		}
		got, err := h.command(c.command + " --no-cache --format text " + c.flag).Output()
		if err != nil || string(got) != c.want+"\n" {
			t.Errorf("%q with %s: got %q, %v; want %q", c.file, c.flag, got, err, c.want)
		}
	}
}

func TestSuggestedCommandsNameTheCache(t *testing.T) {
	h := newHome(t)
	const export = "winners export josephus -n 1..2 -k 2 --db 'my cache.db' --format text"
	h.want("winners precompute --max 1 -q --db 'my cache.db'", 0, "", "")
	h.want(export+` 2>&1 | sed 's/.*run: //' | sh`, 0, "", "2 new rows stored")
	h.want(export, 0, "1\n1\n", "")
}

func TestNoColumnIsSuggestedWithoutALikelyOne(t *testing.T) {
	h := newHome(t)
	h.want(`printf 'Predict the Winner\n1 5 2\n' | winners batch predict`, 2, "", "--field scores=FIRST..LAST")
	h.want(`printf 'n,note\n5,late\n' | winners batch josephus`, 2, "", "--field k=COLUMN")
	h.want(`printf 'size,k\n5,2\n' | winners batch josephus --field n=sise`, 2, "", "check the column passed to --field n")
}
