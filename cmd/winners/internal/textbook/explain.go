package textbook

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
)

// A sayer writes one line.
type sayer func(format string, args ...any)

func sayTo(w *bufio.Writer) sayer {
	return func(format string, args ...any) {
		_, _ = fmt.Fprintf(w, format+"\n", args...) // Flush reports the error.
	}
}

func listScores(scores []int64) string {
	return abridge(scores, " ", func(score int64) string { return strconv.FormatInt(score, 10) })
}

// abridge lists numbers, and of a long list only the two ends.
func abridge(numbers []int64, separator string, show func(int64) string) string {
	const most, end = 12, 4
	switch {
	case len(numbers) == 0:
		return "none"
	case len(numbers) > most:
		return abridge(numbers[:end], separator, show) + " ... " + abridge(numbers[len(numbers)-end:], separator, show)
	}
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = show(number)
	}
	return strings.Join(words, separator)
}
