package game

import (
	"context"
	"io"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/parallel"
	"github.com/winners/winners/cmd/winners/internal/textbook"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// Predict contains the options for playing Predict the Winner.
type Predict struct {
	Greedy solve.Greedy // 0 if both players play optimally.
	Method string       // One of ArrayMethods, or empty for the fastest.
	Moves  bool         // Also compute the moves, which the cache does not store.
	Limits Limits
	Cache  Cache // Cache.Store is needed only if UsesCache is true.
}

// An Outcome is an array and the result of playing it.
type Outcome struct {
	store.PredictResult // Hash is set only if the cache was used.
	Moves               string
	Missing             bool // The array was a miss with Cache.Only set, so there are no totals.
}

// ScoresHash returns the hash of the array. It is computed on demand, because
// hashing an array is more expensive than solving it.
func (o *Outcome) ScoresHash() store.Hash {
	if o.Hash == (store.Hash{}) {
		return store.HashScores(o.Scores)
	}
	return o.Hash
}

// UsesCache reports whether the totals are obtained from the Store. A disabled
// cache is skipped, because hashing an array takes longer than solving it.
func (g *Predict) UsesCache() bool { return g.Greedy == 0 && g.Method == "" && !g.Cache.Disabled }

func (g *Predict) cost(scores []int64) Cost {
	if g.Greedy == solve.GreedyFirst || g.Greedy == solve.GreedySecond {
		return Cost{Work: square(len(scores))}
	}
	return arrayMethods.find(g.Method).cost(scores)
}

// Play returns the outcome of an array, or an error if solving it would exceed
// the limits.
func (g *Predict) Play(ctx context.Context, scores []int64) (o Outcome, err error) {
	if err := g.Limits.Check(g.cost(scores)); err != nil {
		return o, err
	}
	switch {
	case g.UsesCache():
		outcomes, err := g.Query(ctx, nil, [][]int64{scores})
		if err != nil {
			return o, err
		}
		return outcomes[0], nil
	case g.Greedy != 0:
		o.Totals, o.Moves, err = solve.PredictGreedy(ctx, scores, g.Greedy)
	default:
		o.Totals, err = arrayMethods.find(g.Method).solve(ctx, scores)
	}
	o.Length, o.Scores = len(scores), scores
	if err == nil {
		err = g.addMoves(ctx, &o)
	}
	return o, err
}

// Query gets the outcome of each array from the Store, and appends it to outcomes.
func (g *Predict) Query(ctx context.Context, outcomes []Outcome, arrays [][]int64) ([]Outcome, error) {
	if g.Cache.Only {
		return g.lookUp(ctx, outcomes, arrays)
	}
	results, err := g.Cache.Store.PredictBatch(ctx, arrays)
	outcomes = slices.Grow(outcomes, len(results))
	for i := 0; i < len(results) && err == nil; i++ {
		g.Cache.count(results[i].Cached)
		outcomes = append(outcomes, Outcome{PredictResult: results[i]})
		err = g.addMoves(ctx, &outcomes[len(outcomes)-1])
	}
	return outcomes, err
}

// lookUp appends the cached outcome of each array to outcomes, without solving
// any misses.
func (g *Predict) lookUp(ctx context.Context, outcomes []Outcome, arrays [][]int64) ([]Outcome, error) {
	hashes := make([]store.Hash, len(arrays))
	if err := parallel.For(ctx, len(arrays), func(i int) { hashes[i] = store.HashScores(arrays[i]) }); err != nil {
		return outcomes, err
	}
	hits, err := g.Cache.Store.LookUpPredictBatch(ctx, hashes)
	outcomes = slices.Grow(outcomes, len(hits))
	for i, hit := range hits {
		o := Outcome{Missing: hit == nil}
		o.PredictResult = store.PredictResult{Hash: hashes[i], Length: len(arrays[i]), Scores: arrays[i]}
		if hit != nil {
			o.Totals, o.Cached = hit.Totals, true
		}
		g.Cache.count(o.Cached)
		outcomes = append(outcomes, o)
	}
	return outcomes, err
}

func (g *Predict) addMoves(ctx context.Context, o *Outcome) (err error) {
	if g.Moves && o.Moves == "" {
		o.Moves, err = solve.Moves(ctx, o.Scores)
	}
	return err
}

// Explain writes an explanation of a game, or returns an error if it exceeds
// the limits.
func (g *Predict) Explain(ctx context.Context, w io.Writer, scores []int64) error {
	method := arrayMethods.find(g.Method)
	if err := method.checkExplainable(g.Limits, int64(len(scores))); err != nil {
		return err
	}
	return method.explain(ctx, w, textbook.Array{Scores: scores, Greedy: g.Greedy})
}
