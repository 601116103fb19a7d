package app

import "iter"

// Sizes of a block for ahead. An array may take 80 kB.
const (
	numbersAhead = 8192
	arraysAhead  = 64
)

// ahead yields what seq does, but runs it on a goroutine of its own, up to a few
// blocks of the given size ahead. Producing and printing then use a core each.
// It stops at seq's first error, and does not return before seq has.
func ahead[T any](seq iter.Seq2[T, error], size int) iter.Seq2[T, error] {
	const blocks = 3
	return func(yield func(T, error) bool) {
		empty, full := make(chan []T, blocks), make(chan []T, blocks)
		for range blocks {
			empty <- make([]T, 0, size)
		}
		var failure error // Valid once full is closed.
		go func() {
			defer close(full)
			block, wanted := <-empty
			for value, err := range seq {
				failure = err
				if err != nil || !wanted {
					break
				}
				block = append(block, value)
				if len(block) == size {
					full <- block
					block, wanted = <-empty
				}
			}
			full <- block
		}()
		defer func() {
			close(empty)
			for range full {
				continue
			}
		}()

		for block := range full {
			for _, value := range block {
				if !yield(value, nil) {
					return
				}
			}
			empty <- block[:0]
		}
		if failure != nil {
			var none T
			yield(none, failure)
		}
	}
}
