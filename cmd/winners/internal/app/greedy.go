package app

import (
	"cmp"
	"context"

	"github.com/winners/winners/solve"
)

var (
	greedyNames = []string{"first", "second", "both"}
	greedyFlag  = newValue("greedy", "make `WHO` always take the larger end, and bypass the cache: "+either(greedyNames))
)

// greedy returns who is greedy, or 0 for nobody.
func (c *call) greedy() (solve.Greedy, error) {
	who, err := choice(c, greedyFlag, "", greedyNames)
	players := map[string]solve.Greedy{"first": solve.GreedyFirst, "second": solve.GreedySecond, "both": solve.GreedyBoth}
	return players[who], cmp.Or(err, c.atMostOne(greedyFlag, arrayMethodFlag))
}

// playGreedy answers for greedy players, within the limits.
func (l limiter) playGreedy(ctx context.Context, scores []int64, greedy solve.Greedy) (arrayRow, error) {
	if length := float64(len(scores)); greedy != solve.GreedyBoth {
		if err := l.checkWork(length * length); err != nil {
			return arrayRow{}, err
		}
	}
	totals, moves, err := solve.PredictGreedy(ctx, scores, greedy)
	return arrayRow{uncached(scores, totals), moves}, err
}
