package batch

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each returns a Job's Ask for questions that are answered one by one, on every core. It
// fails only if its context ends.
func Each[Q, A any](m *Meter, answer func(context.Context, Q) (A, error)) func(context.Context, []Q) ([]Answer[A], error) {
	return func(ctx context.Context, questions []Q) ([]Answer[A], error) {
		answers, total := make([]Answer[A], len(questions)), int64(len(questions))
		var next atomic.Int64
		work := func() {
			for i := next.Add(1) - 1; i < total && ctx.Err() == nil; i = next.Add(1) - 1 {
				answers[i].Value, answers[i].Err = answer(ctx, questions[i])
				m.Within(i, total)
			}
		}
		var others sync.WaitGroup
		for range min(runtime.GOMAXPROCS(0), len(questions)) - 1 {
			others.Go(work)
		}
		work()
		others.Wait()
		return answers, ctx.Err()
	}
}
