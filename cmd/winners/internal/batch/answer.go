package batch

import (
	"context"

	"github.com/winners/winners/cmd/winners/internal/parallel"
)

// AnswerEach returns an AnswerFunc that calls answer for each question, using
// all cores. An error from answer makes only that row invalid. The AnswerFunc
// itself fails only if its context is done.
func AnswerEach[Q, A any](p *Progress, answer func(context.Context, Q) (A, error)) AnswerFunc[Q, A] {
	return func(ctx context.Context, questions []Q) ([]A, []error, error) {
		answers, errs := make([]A, len(questions)), make([]error, len(questions))
		err := parallel.For(ctx, len(questions), func(i int) {
			answers[i], errs[i] = answer(ctx, questions[i])
			p.ReportChunk(int64(i), int64(len(questions)))
		})
		return answers, errs, err
	}
}

// AnswerAll returns an AnswerFunc that passes all the questions to answer in
// one call, which appends their answers to a reused buffer. Individual
// questions cannot fail.
func AnswerAll[Q, A any](answer func(context.Context, []A, []Q) ([]A, error)) AnswerFunc[Q, A] {
	var answers []A
	return func(ctx context.Context, questions []Q) (_ []A, _ []error, err error) {
		clear(answers)
		answers, err = answer(ctx, answers[:0], questions)
		return answers, nil, err
	}
}
