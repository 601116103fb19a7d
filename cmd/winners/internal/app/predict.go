package app

import (
	"context"
	"io"
	"os"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/textbook"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

var (
	fileFlag         = newValue("file", "read one array from `FILE`, or from standard input for -")
	explainArrayFlag = newSwitch("explain", "tell the game turn by turn, and what each first move is worth")
	arrayMethodFlag  = newValue("method", "bypass the cache, and solve by `NAME`: "+either(arrayMethodNames))
)

var (
	layouts    = []question.Layout{question.Plain, question.Length, question.CountLength}
	layoutFlag = newValue("layout", "read arrays as a judge frames them, by `NAME`: "+either(layouts))
)

func predictCommand() command {
	return command{
		name:      "predict",
		arguments: "SCORES... | --file FILE",
		summary:   "print whether the first player wins an array of scores",
		help: `Two players in turn take a score from either end of the array, each to maximise
their own total. The first player wins a tie. The answer comes from the cache, or
is solved and stored. With no scores and no file, a pipe is read.

Columns: scores, first_wins, first_total, second_total, margin, cached; also
length, hash and moves.

Examples:
  winners predict 1 5 2
  winners predict '[-5, 4, 9]' --columns first_total,second_total,moves
  winners predict 0 0 7 6 5 6 1 --explain
  winners predict 2 2 1 5 3 8 7 3 --greedy second --columns margin
  winners predict --file judge.txt --layout length`,
		flags: append([]flag{fileFlag, layoutFlag, explainArrayFlag, greedyFlag, arrayMethodFlag}, resultFlags...),
		run:   runPredict,
	}
}

// An arrayRow is a Predict result as it is shown.
type arrayRow struct {
	store.PredictResult
	moves string
}

// arrayView shows many results; a single question and an export change it a little.
func arrayView() view[arrayRow] {
	return view[arrayRow]{
		columns: []output.Column[arrayRow]{
			{Name: "scores", Write: func(e *output.Encoder, r *arrayRow) {
				if r.Scores == nil || r.Length > store.MaxStoredScores {
					e.Null()
				} else {
					e.Ints(r.Scores)
				}
			}},
			boolColumn("first_wins", func(r *arrayRow) bool { return r.FirstWins() }),
			intColumn("first_total", func(r *arrayRow) int64 { return r.First }),
			intColumn("second_total", func(r *arrayRow) int64 { return r.Second }),
			intColumn("margin", func(r *arrayRow) int64 { return r.Margin() }),
			intColumn("length", func(r *arrayRow) int64 { return int64(r.Length) }),
			{Name: "hash", Write: func(e *output.Encoder, r *arrayRow) { e.String(r.Hash.String()) }},
			{Name: "moves", Write: func(e *output.Encoder, r *arrayRow) { e.String(r.moves) }},
			boolColumn("cached", func(r *arrayRow) bool { return r.Cached }),
			lineColumn[arrayRow](),
		},
		defaults: []string{"scores", "first_wins", "first_total", "second_total", "margin"},
		answer:   "first_wins",
		format:   output.CSV,
	}
}

// findMoves fills in the line of play, which the cache does not hold.
func (r *arrayRow) findMoves(ctx context.Context) (err error) {
	r.moves, err = solve.Moves(ctx, r.Scores)
	return err
}

func runPredict(c *call) error {
	method, err := choice(c, arrayMethodFlag, "", arrayMethodNames)
	if err != nil {
		return err
	}
	greedy, err := c.greedy()
	if err != nil {
		return err
	}
	if c.on(explainArrayFlag) {
		scores, err := c.scores()
		if err != nil {
			return err
		}
		return c.explain(int64(len(scores)), "scores", func(w io.Writer) error {
			if greedy != 0 {
				return textbook.ExplainGreedy(c.ctx, w, scores, greedy)
			}
			return textbook.ExplainPredict(c.ctx, w, scores)
		})
	}
	return answer(c, arrayView().alone(), func(p *printer[arrayRow]) (row arrayRow, _ error) {
		scores, err := c.scores()
		if err == nil && greedy != 0 {
			return c.limiter().playGreedy(c.ctx, scores, greedy)
		}
		if err == nil {
			row.PredictResult, err = c.predict(scores, method)
		}
		if err == nil && p.shows("moves") {
			err = row.findMoves(c.ctx)
		}
		return row, err
	})
}

// predict answers through the cache, or by a method if one is named.
func (c *call) predict(scores []int64, method string) (result store.PredictResult, err error) {
	if method == "" {
		err = c.withAnswers(nil, func(s *store.Store) (err error) {
			result, err = s.Predict(c.ctx, scores)
			return err
		})
		return result, err
	}
	solver, err := arrayMethod(method, len(scores), c.limiter())
	if err != nil {
		return result, err
	}
	totals, err := solver(c.ctx, scores)
	return uncached(scores, totals), err
}

func uncached(scores []int64, totals solve.Totals) store.PredictResult {
	return store.PredictResult{Hash: store.HashScores(scores), Length: len(scores), Scores: scores, Totals: totals}
}

// scores reads the array from the arguments, a file or a pipe.
func (c *call) scores() ([]int64, error) {
	layout, err := choice(c, layoutFlag, question.Unknown, layouts)
	if err != nil {
		return nil, err
	}
	path := "-"
	switch {
	case c.has(fileFlag) && len(c.args) > 0:
		return nil, c.usagef("give scores or --file, not both")
	case c.has(fileFlag):
		path = c.value(fileFlag)
	case len(c.args) > 0:
		scores, mixed, err := question.Arguments(c.args, layout)
		if err == nil && mixed != "" {
			c.Warnf("the scores are separated by both %s, and are read as one array", mixed)
		}
		if err != nil && len(c.args) == 1 {
			if _, statErr := os.Stat(c.args[0]); statErr == nil {
				return nil, usagef("%w; to read that file, use --file", err)
			}
		}
		return scores, usage(err)
	case console.IsTerminal(os.Stdin):
		return nil, c.usagef("the scores are missing")
	}
	return readFile(c, path, func(name string, file io.Reader) ([]int64, error) {
		return question.Array(name, file, layout, func(message string) { c.Say(message) })
	})
}
