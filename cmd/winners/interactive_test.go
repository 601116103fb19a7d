//go:build unix

package main

import (
	"path/filepath"
	"testing"

	"github.com/jmoiron/sqlx"
)

func TestEveryLineGetsOneReply(t *testing.T) {
	h := newHome(t)
	for kind, good := range map[string][2]string{"josephus": {"41 3", "31"}, "predict": {"7", "true"}, "order": {"5 2 1", "2"}, "find-k": {"41 31", "3"}} {
		run := h.talk("batch " + kind + " --lines --format text")
		for _, bad := range []string{"oops", "", "n,k", "# 5 2", "[1,5", `"1 2`, `{"n":5,`, "[[5,2]", "5\x00", "0 x", "sep=;"} {
			run.ask(bad, "")
			run.ask(good[0]+"\r", good[1])
		}
	}
}

func TestLineModeReadsKeysOfEachLine(t *testing.T) {
	h := newHome(t)
	run := h.talk("batch order --lines --columns id,turn,seat")
	run.ask(`{"n":5,"k":2,"turn":1}`, ",1,2")
	run.ask(`{"seat":3,"id":"a\nb","n":5,"k":2}`, `a\nb,5,3`)
	run.ask("0 0 0", ",,")

	run = h.talk("batch josephus --lines --keep --format jsonl")
	run.ask("oops", `{"n":"oops","k":null,"winner":null}`)
	run.ask(`{"id":7,"n":5,"k":2}`, `{"id":7,"n":5,"k":2,"winner":3}`)
}

func TestABatchAnswersWhenItsInputIsIdle(t *testing.T) {
	run := newHome(t).talk("batch josephus --format text")
	run.ask("5 2\n# more to come", "3")
	run.ask("41 3\n[6,", "31")
	run.ask(" 5]", "1")
}

func TestAPauseInAPipeDoesNotChangeAnAnswer(t *testing.T) {
	const input = `(echo scores; echo '"510,633,258"'; sleep 0.3; echo '"7,402,19"')`
	newHome(t).want(input+" | winners batch predict -q --columns length --format text", 0, "3\n3\n", "")
}

func TestAnEditedRowShowsInTheNextQuestion(t *testing.T) {
	h := newHome(t)
	h.want("winners precompute --max 9 -q", 0, "", "")
	run := h.talk("batch josephus --lines --format text")
	run.ask("5 2", "3")
	db := sqlx.MustOpen("sqlite", filepath.Join(h.folder, "cache.db"))
	db.MustExec("UPDATE josephus SET winner = 1;" + seal)
	run.ask("5 2", "1")
	check(t, db.Close())
}

func TestErrorInReplyIsNotRepeatedOnStderr(t *testing.T) {
	h := newHome(t)
	h.want("echo 0 2 | winners batch josephus -q --lines --columns winner,Error | grep -c stdin:1", 0, "1\n", "")
	h.want("echo 0 2 | winners batch josephus -q --lines --format text", 3, "\n", "stdin:1")
}
