//go:build unix

package main

import "testing"

func TestACacheWithAHardLinkIsReadOnly(t *testing.T) {
	h := newHome(t)
	h.want("winners josephus 41 3; ln cache.db link.db", 0, "31\n", "")
	for _, db := range []string{" --db cache.db", " --db link.db"} {
		h.want("winners josephus 41 3 --columns cached"+db, 0, "true\n", "")
		h.want("winners josephus 5 2"+db, 0, "3\n", "more than one hard link")
		h.want("winners precompute"+db, 1, "", "copy the file")
	}
	if got := h.files(); got != "cache.db link.db" {
		t.Errorf("the directory contains %s", got)
	}
	h.want("rm link.db; winners precompute -q --max 2; winners stats --columns josephus_rows", 0, "5\n", "")
}

func TestACacheThatIsMountedOnItsOwnIsReadOnly(t *testing.T) {
	h := newHome(t)
	h.want("winners josephus 41 3; touch inside.db", 0, "31\n", "")
	mounted := func(command string) string {
		return "unshare -m sh -c 'mount --bind cache.db inside.db && WINNERS_DB=inside.db " + command + "'"
	}
	if h.command(mounted("true")).Run() != nil {
		t.Skip("this user cannot mount files")
	}
	h.want(mounted("winners josephus 41 3 --columns cached"), 0, "true\n", "")
	h.want(mounted("winners precompute"), 1, "", "mount its directory instead")
}
