package batch

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each returns an Ask for questions that are answered one by one, on every core. It
// fails only if its context ends.
func Each[Q, A any](m *Meter, answer func(context.Context, Q) (A, error)) Ask[Q, A] {
	return func(ctx context.Context, questions []Q) ([]A, []error, error) {
		answers, faults, total := make([]A, len(questions)), make([]error, len(questions)), int64(len(questions))
		var next atomic.Int64
		work := func() {
			for i := next.Add(1) - 1; i < total && ctx.Err() == nil; i = next.Add(1) - 1 {
				answers[i], faults[i] = answer(ctx, questions[i])
				m.Within(i, total)
			}
		}
		var others sync.WaitGroup
		for range min(runtime.GOMAXPROCS(0), len(questions)) - 1 {
			others.Go(work)
		}
		work()
		others.Wait()
		return answers, faults, ctx.Err()
	}
}

// Together returns an Ask for questions that are answered all at once, and cannot be bad. ask
// appends the answers to a buffer.
func Together[Q, A any](ask func(context.Context, []A, []Q) ([]A, error)) Ask[Q, A] {
	var answers []A
	return func(ctx context.Context, questions []Q) (_ []A, _ []error, err error) {
		clear(answers)
		answers, err = ask(ctx, answers[:0], questions)
		return answers, nil, err
	}
}
