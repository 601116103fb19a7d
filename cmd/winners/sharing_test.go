//go:build unix

package main

import "testing"

func TestANewCacheFollowsTheUmask(t *testing.T) {
	newHome(t).want("umask 002; winners josephus 5 2; ls -l cache.db | cut -c 1-10", 0, "3\n-rw-rw-r--\n", "")
}

func TestNoTemporaryFolderIsNeeded(t *testing.T) {
	h := newHome(t)
	if h.command("cp $(command -v winners) . && chroot . /winners --version").Run() != nil {
		t.Skip("needs root, and a program with no shared libraries")
	}
	const confined = `chroot --userspec=65534:65534 . /winners -q --db "/it's/cache.db" `
	h.want(`chmod 755 .; mkdir -m 777 "it's"; `+confined+"precompute --max 1000", 0, "", "")
	h.want(`seq 2000 | sed "s/$/ $(seq -s ' ' 100 130)/" | `+confined+"batch predict > /dev/null", 0, "", "")
	h.want(confined+"stats --columns predict_rows; "+confined+"clear predict --yes", 0, "2000\n", "")
}
