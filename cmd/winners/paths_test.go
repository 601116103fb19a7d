//go:build unix

package main

import (
	"testing"
)

func TestDotDotFollowsTheLinkBeforeIt(t *testing.T) {
	h := newHome(t)
	const rows = "winners stats --columns josephus_rows"
	h.want(`mkdir -p disk/project home; ln -s ../disk/project home/project; ln -s project/../linked.csv home/link
		winners precompute -q --max 10 --db disk/shard.db; winners precompute -q --max 3 --db home/shard.db
		echo 5 2 > disk/in.txt; echo 41 3 > home/in.txt`, 0, "", "")
	h.want("cd home/project; winners merge -q ../shard.db; "+rows, 0, "100\n", "")
	h.want("cd home/project; winners batch josephus ../in.txt -q --format text", 0, "3\n", "")
	h.want("cd home/project; winners export josephus --db ../shard.db -o ../../disk/shard.db", 2, "", "overwrite the cache")
	h.want("winners order 1 1 -o home/project/../out.csv; winners order 1 1 -o home/link; ls disk/*.csv", 0, "disk/linked.csv\ndisk/out.csv\n", "")
	h.want("(cd home/project; winners clear all -q -y --db ../shard.db); "+rows+" --db disk/shard.db; "+rows+" --db home/shard.db", 0, "0\n9\n", "")
}

func TestOutputNeverOverwritesCacheOrInput(t *testing.T) {
	h := newHome(t)
	h.want("winners precompute -q --max 3; echo 5 2 > in.txt; mkdir sub; ln cache.db hard; ln -s cache.db-wal soft", 0, "", "")
	for output, says := range map[string]string{
		"-o sub/../cache.db": "the cache", "-o hard": "the cache", "-o soft": "the cache", "-o cache.db-shm": "the cache",
		">> cache.db": "the cache", "-o /dev/stdout >> cache.db": "the cache",
		"-o sub/../in.txt": "the input", ">> in.txt": "the input", "-o /dev/stdout >> in.txt": "the input",
	} {
		h.want("winners batch josephus in.txt "+output, 2, "", says)
		h.want("winners batch josephus < in.txt "+output, 2, "", says)
	}
	for _, output := range []string{"absent/../cache.db", "absent/../in.txt", "cache.db/", "in.txt/."} {
		h.want("winners batch josephus in.txt -o "+output, 1, "", "cannot write "+output)
	}
	h.want("winners batch josephus cache.db", 2, "", "cannot use cache.db as input because it is the cache")
	h.want("cat in.txt; winners verify", 0, "5 2\n", "9 rows checked")
}

func TestTildeExpandsToHomeDirectory(t *testing.T) {
	h := newHome(t)
	h.want(`mkdir me; echo 1 5 > me/in; HOME=$PWD/me winners predict --file=~/in --db=~/t.db --output=~/t.txt
		HOME=$PWD/me winners merge -q '~/t.db'; ls . me`, 0, ".:\ncache.db\nme\n\nme:\nin\nt.db\nt.txt\n", "")
}

func TestOutputNeedsTheFilesOwnPermission(t *testing.T) {
	h := newHome(t)
	h.want("echo theirs > out; chmod 464 out; chmod 777 .; cp $(command -v winners) .", 0, "", "")
	h.unprivileged().want("./winners order 1 1 -o out; cat out", 0, "theirs\n", "cannot write out: permission denied")
}

func TestMergeDirectoryThatContainsTheCache(t *testing.T) {
	h := newHome(t)
	h.want("winners precompute -q --max 9 --db a.db; winners precompute -q --max 80 --db bad.db", 0, "", "")
	h.want("dd if=/dev/zero of=bad.db bs=16384 seek=3 count=1 conv=notrunc 2> /dev/null", 0, "", "")
	for _, args := range []string{"", "--db a.db"} {
		h.talk("batch josephus --format text "+args).ask("99 1", "99") // Each now has side files.
	}
	h.want("winners merge a.db* cache.db*", 0, "", "1 file merged, 81 new rows")
	h.want("winners merge bad.db a.db --db new.db", 1, "", "bad.db was not merged: ")
	h.want("winners stats --columns josephus_rows --db new.db", 0, "82\n", "")
	h.want("winners merge a.db new.db --db bad.db", 1, "", "stopped while merging a.db")
}

func TestOutputNeverReplacesADatabase(t *testing.T) {
	h := newHome(t)
	h.want("winners precompute -q --max 3 --db team.db; ln -s team.db link.csv", 0, "", "")
	for _, output := range []string{"team.db", "link.csv", "team.db-wal"} {
		h.want("winners export josephus -o "+output, 2, "", "winners merge")
	}
	h.want("winners verify --db team.db", 0, "", "9 rows checked")
}

func TestOutputKeepsAFilesHardLinks(t *testing.T) {
	newHome(t).want(`echo a much older answer > out; ln out link; winners order 2 1 -o out; cat link
		winners order 3 1 -o link; cat out; ls -A`, 0, "1\n2\n1\n2\n3\nlink\nout\n", "")
}

func TestOutputThroughLinkToOpenDescriptor(t *testing.T) {
	newHome(t).want(`ln -s /dev/stdout out; ln -s /dev/stderr err
		{ echo a; winners order 1 1 -o out; echo b; } > log; winners order 2 1 -o out >> log
		winners order 1 1 -o err 2>> log; cat log`, 0, "a\n1\nb\n1\n2\n1\n", "")
}
