//go:build unix

package main

import "testing"

func TestANewCacheFollowsTheUmask(t *testing.T) {
	newHome(t).want("umask 002; winners josephus 5 2; ls -l cache.db | cut -c 1-10", 0, "3\n-rw-rw-r--\n", "")
}
