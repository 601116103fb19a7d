//go:build unix

package main

import (
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	seconds      = regexp.MustCompile(`in [0-9.]+ s`)
)

// pages returns the manual. It is not for -short, under which the race detector would only read it slowly.
func pages(t *testing.T) []string {
	t.Helper()
	if testing.Short() {
		t.Skip("it checks the manual")
	}
	return append(must(filepath.Glob("../../docs/*.md")), "../../README.md")
}

// needs skips a test whose tool is missing, except in CI, where none may be.
func needs(tb testing.TB, tool string) {
	tb.Helper()
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "" {
		tb.Fatal(err)
	} else if err != nil {
		tb.Skip(err)
	}
}

// TestExamples runs each page's console blocks, in order and with one cache, and
// compares all that they print but the times.
func TestExamples(t *testing.T) {
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			h := newHome(t)
			for _, block := range consoleBlock.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
				for _, example := range prompt.Split(block[1], -1)[1:] {
					line, want, _ := strings.Cut(strings.ReplaceAll(example, "\n> ", "\r"), "\n")
					line = strings.ReplaceAll(line, "\r", "\n") // A command goes on after "> ".
					for _, tool := range []string{"sqlite3", "parallel"} {
						if strings.Contains(line, tool+" ") {
							needs(t, tool)
						}
					}
					got, _ := h.command(line).CombinedOutput() // Some show a failure.
					if seconds.ReplaceAllString(string(got), "") != seconds.ReplaceAllString(want, "") {
						t.Errorf("$ %s\n%s\nbut the page has\n%s", line, got, want)
					}
				}
			}
		})
	}
}

// TestTheGoProgram runs the README's program, which has its output in a comment.
func TestTheGoProgram(t *testing.T) {
	program := regexp.MustCompile("(?s)```go\n(.*?// (.*?\n).*?)```").FindSubmatch(must(os.ReadFile("../../README.md")))
	folder := t.TempDir()
	source, built := filepath.Join(folder, "main.go"), filepath.Join(folder, "program")
	check(t, os.WriteFile(source, program[1], 0o644))
	if out, err := exec.CommandContext(boundedContext(t), "go", "build", "-o", built, source).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	newHome(t).want(built+"; winners stats --db winners.db --columns josephus_rows,predict_rows", 0, string(program[2])+"1 1\n", "")
}

// helpPages returns the help of a command and of each below it, by the words that ask for it.
func helpPages(h home, command string) map[string]string {
	help := string(must(h.command(command + " --help").Output()))
	pages := map[string]string{command: help}
	_, list, _ := strings.Cut(help, "\nCommands:\n")
	for _, sub := range regexp.MustCompile(`(?m)^  ([a-z][a-z-]+)  `).FindAllStringSubmatch(list, -1) {
		maps.Copy(pages, helpPages(h, command+" "+sub[1]))
	}
	return pages
}

func TestHelpIsShortAndInTheManual(t *testing.T) {
	pages, manual := helpPages(newHome(t), "winners"), string(must(os.ReadFile("../../docs/commands.md")))
	if pages["winners batch find-k"] == "" {
		t.Fatalf("found only %d pages", len(pages))
	}
	for command, help := range pages {
		if lines := strings.Count(help, "\n"); lines > 60 || regexp.MustCompile(`.{81}`).MatchString(help) {
			t.Errorf("the help of %s does not fit 80 columns and 60 lines:\n%s", command, help)
		}
		if !regexp.MustCompile(`\nExamples:\n(  .*winners .*\n){2}`).MatchString(help) {
			t.Errorf("the help of %s lacks two examples:\n%s", command, help)
		}
		for _, name := range append(regexp.MustCompile(`--[a-z][a-z-]+`).FindAllString(help, -1), strings.TrimPrefix(command, "winners ")) {
			if !regexp.MustCompile(name + `[^a-z-]`).MatchString(manual) { // So that --max-k is not --max.
				t.Errorf("docs/commands.md lacks %s", name)
			}
		}
	}
}

func TestEveryCommandHasAHeadingAndAnExample(t *testing.T) {
	manual := string(must(os.ReadFile("../../docs/commands.md")))
	for command := range helpPages(newHome(t), "winners") {
		words := strings.Fields(command)
		if len(words) == 1 {
			continue
		}
		name := words[1]
		if name == "batch" { // Its commands differ most, so each has a section.
			name = strings.Join(words[1:], " ")
		}
		_, section, _ := strings.Cut(manual, "# "+name+"\n")
		section, _, _ = strings.Cut(section, "\n#")
		if !strings.Contains(consoleBlock.FindString(section), "winners "+name) {
			t.Errorf("docs/commands.md lacks the heading %s, or an example under it", name)
		}
	}
}

func TestEveryLinkHasItsTarget(t *testing.T) {
	link, punctuation := regexp.MustCompile(`\]\(([\w/.]*\.md)?(#[\w-]+)?\)`), regexp.MustCompile(`[^\w\n# -]`)
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page))))
			anchors := strings.NewReplacer("# ", "#", " ", "-").Replace(punctuation.ReplaceAllString(strings.ToLower(string(target)), ""))
			if err != nil || !strings.Contains(anchors, match[2]+"\n") {
				t.Errorf("%s has a broken link, %s", filepath.Base(page), match[0])
			}
		}
	}
}
