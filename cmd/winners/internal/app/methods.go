package app

import (
	"context"
	"math"

	"github.com/winners/winners/cmd/winners/internal/textbook"
	"github.com/winners/winners/solve"
)

// The names for --method, slowest first. The last of each is the default.
var (
	circleMethodNames = []string{"list", "queue", "linear", "jump"}
	arrayMethodNames  = []string{"recursive", "table", "row", "fusion"}
)

// circleMethod returns the named solver, if it can finish a circle within the limits.
func circleMethod(name string, c solve.Circle, l limiter) (func(context.Context, int64, int64) (int64, error), error) {
	n, k := float64(c.N), float64(c.K)
	switch name {
	case "list", "queue":
		solver := textbook.List
		if name == "queue" {
			solver = textbook.Queue
		}
		if err := l.check(playerLimit, n, "players for --method "+name); err != nil {
			return nil, err
		}
		return solver, l.checkWork(n * min(k, n/2))
	case "linear":
		return textbook.Linear, l.checkWork(n)
	}
	return solve.Josephus, l.checkCircle(c)
}

// arrayMethod returns the named solver, if it can finish an array of the given
// length within the limits.
func arrayMethod(name string, length int, l limiter) (func(context.Context, []int64) (solve.Totals, error), error) {
	n := float64(length)
	switch name {
	case "recursive":
		return textbook.Recursive, l.checkWork(math.Exp2(n + 1))
	case "table":
		return textbook.Table, l.check(tableLimit, n, "scores for --method table")
	case "row":
		return textbook.Row, l.checkWork(n * n / 2)
	}
	return solve.Predict, nil
}
