package batch

import (
	"context"

	"github.com/winners/winners/cmd/winners/internal/parallel"
)

// Each returns an Ask for questions that are answered one by one, on every core. It
// fails only if its context ends.
func Each[Q, A any](m *Meter, answer func(context.Context, Q) (A, error)) Ask[Q, A] {
	return func(ctx context.Context, questions []Q) ([]A, []error, error) {
		answers, faults := make([]A, len(questions)), make([]error, len(questions))
		err := parallel.For(ctx, len(questions), func(i int) {
			answers[i], faults[i] = answer(ctx, questions[i])
			m.Within(int64(i), int64(len(questions)))
		})
		return answers, faults, err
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
