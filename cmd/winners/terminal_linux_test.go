package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTerminalDefaultsToAlignedTable(t *testing.T) {
	if _, err := exec.LookPath("script"); err != nil {
		t.Skip("the script command is needed to provide a terminal")
	}
	h := newHome(t)
	for args, want := range map[string]string{
		"josephus 5..6 2..3":                   "n  k  winner\n5  2       3\n5  3       4\n6  2       5\n6  3       1\n",
		"josephus 5 2..3 --grid":               "n  2  3\n5  3  4\n",
		"predict 1 5 --grid":                   "i  1  2\n1  1  4\n2     5\n",
		"josephus 5..6 2":                      "3\n5\n",
		"josephus 5..6 2..3 -o -":              "3\n4\n5\n1\n",
		"josephus 5..6 2..3 | cat":             "3\n4\n5\n1\n",
		"josephus 5 2..3 --grid --format csv":  "n,2,3\n5,3,4\n",
		"josephus 5 2..3 --grid --separator ,": "n,2,3\n5,3,4\n",
	} {
		h.want("script -qec 'winners "+args+"' /dev/null", 0, strings.ReplaceAll(want, "\n", "\r\n"), "")
	}
}
