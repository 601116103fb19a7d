package textbook

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

// lineWidth is the number of terminal columns that an explanation may use.
const lineWidth = 80

// A printFunc formats a paragraph and writes it, wrapped to fit lineWidth.
type printFunc func(format string, args ...any)

func newPrintFunc(w *bufio.Writer) printFunc {
	return func(format string, args ...any) {
		for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
			_, _ = w.WriteString(wrap(line) + "\n") // Flush reports the error.
		}
	}
}

// wrap breaks a line at spaces to fit lineWidth. If the line is indented, its
// continuations are indented further.
func wrap(line string) string {
	if len(line) <= lineWidth {
		return line
	}
	text := strings.TrimLeft(line, " ")
	indent := line[:len(line)-len(text)]
	var wrapped strings.Builder
	separator, column := indent, 0
	for word := range strings.SplitSeq(text, " ") {
		width := uniseg.StringWidth(word)
		if column > 0 && column+len(separator)+width > lineWidth {
			wrapped.WriteString("\n")
			separator, column = indent+indent, 0
		}
		wrapped.WriteString(separator + word)
		column += len(separator) + width
		separator = " "
	}
	return wrapped.String()
}

// printTurn describes a turn and lists what remains, on a second line if both
// do not fit on one.
func printTurn(printf printFunc, turn, remaining string) {
	separator := " "
	if uniseg.StringWidth(turn+" Remaining: "+remaining) > lineWidth {
		separator = "\n" + turn[:len(turn)-len(strings.TrimLeft(turn, " "))] + "  "
	}
	printf("%s%sRemaining: %s", turn, separator, remaining)
}

func formatScores(scores []int64) string {
	return abridge(scores, " ", func(score int64) string { return strconv.FormatInt(score, 10) })
}

// abridge formats a list of numbers. If the list is long, it shows only the two ends.
func abridge(numbers []int64, separator string, show func(int64) string) string {
	const maxShown, end = 12, 4
	switch {
	case len(numbers) == 0:
		return "none"
	case len(numbers) > maxShown:
		return abridge(numbers[:end], separator, show) + " ... " + abridge(numbers[len(numbers)-end:], separator, show)
	}
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = show(number)
	}
	return strings.Join(words, separator)
}
