package game

import (
	"context"
	"io"
	"math"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/textbook"
	"github.com/winners/winners/solve"
)

// A method is an algorithm for a game. Q is the game's question, A is its answer,
// and E is the description of the game that an explanation needs.
type method[Q, A, E any] struct {
	name    string
	cost    func(Q) Cost
	solve   func(context.Context, Q) (A, error)
	explain func(context.Context, io.Writer, E) error
	// explainLimit is the limit on the number of players or scores in an explanation.
	explainLimit Resource
}

// checkExplainable returns an error if a game of the given size is too large to explain.
func (m *method[Q, A, E]) checkExplainable(limits Limits, size int64) error {
	var cost Cost
	cost[m.explainLimit] = float64(size)
	return limits.Check(cost)
}

// methods lists the algorithms for one game, slowest first. The last is the default.
type methods[Q, A, E any] []method[Q, A, E]

func (ms methods[Q, A, E]) names() (names []string) {
	for _, m := range ms {
		names = append(names, m.name)
	}
	return names
}

// find returns the method with the given name, or the default if there is none.
func (ms methods[Q, A, E]) find(name string) *method[Q, A, E] {
	if i := slices.IndexFunc(ms, func(m method[Q, A, E]) bool { return m.name == name }); i >= 0 {
		return &ms[i]
	}
	return &ms[len(ms)-1]
}

// The names that [Josephus.Method] and [Predict.Method] accept, slowest first.
var (
	CircleMethods = circleMethods.names()
	ArrayMethods  = arrayMethods.names()
)

var circleMethods = methods[solve.Circle, int64, textbook.Circle]{
	{"list", simulationCost, onCircle(textbook.List), textbook.ExplainJosephus, TurnsToExplain},
	{"queue", simulationCost, onCircle(textbook.Queue), textbook.ExplainJosephus, TurnsToExplain},
	{"linear", linearCost, onCircle(textbook.Linear), textbook.ExplainRecurrence, TurnsToExplain},
	{"jump", jumpCost, onCircle(solve.Josephus), textbook.ExplainJosephus, TurnsToExplain},
}

func onCircle(f func(ctx context.Context, n, k int64) (int64, error)) func(context.Context, solve.Circle) (int64, error) {
	return func(ctx context.Context, c solve.Circle) (int64, error) { return f(ctx, c.N, c.K) }
}

func simulationCost(c solve.Circle) Cost {
	n := float64(c.N)
	return Cost{PlayersInList: n, Work: n * min(float64(c.K), n/2)}
}

func linearCost(c solve.Circle) Cost { return Cost{Work: float64(c.N)} }

func jumpCost(c solve.Circle) Cost { return Cost{Work: circleSteps(c)} }

var arrayMethods = methods[[]int64, solve.Totals, textbook.Array]{
	{"recursive", recursionCost, textbook.Recursive, textbook.ExplainPredict, TurnsToExplain},
	{"table", tableCost, textbook.Table, textbook.ExplainTable, ScoresToExplainByCell},
	{"row", rowCost, textbook.Row, textbook.ExplainRow, ScoresToExplainByCell},
	{"fusion", func([]int64) Cost { return Cost{} }, solve.Predict, textbook.ExplainPredict, TurnsToExplain},
}

func recursionCost(scores []int64) Cost { return Cost{Work: math.Exp2(float64(len(scores) + 1))} }

func tableCost(scores []int64) Cost { return Cost{ScoresInTable: float64(len(scores))} }

func rowCost(scores []int64) Cost { return Cost{Work: square(len(scores)) / 2} }

func square(n int) float64 { return float64(n) * float64(n) }
