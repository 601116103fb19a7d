// Package textbook holds the games as they are taught: the slow methods, written
// to be read, and explanations that tell a game turn by turn.
//
// Its functions take questions that package solve accepts, and do not check them.
package textbook

import "context"

// checkInterval is the number of steps between looks at a context.
const checkInterval = 1 << 16

// List finds the Josephus winner with a circular linked list: walk k-1 players,
// and unlink the next. It takes O(nk) time and O(n) memory.
func List(ctx context.Context, n, k int64) (int64, error) {
	type player struct {
		seat int64
		next *player
	}
	players := make([]player, n)
	for i := range n {
		players[i] = player{seat: i + 1, next: &players[(i+1)%n]}
	}

	before := &players[n-1] // The count starts at before.next.
	for size := n; size > 1; size-- {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		for range (k - 1) % size { // Whole laps change nothing.
			before = before.next
		}
		before.next = before.next.next
	}
	return before.seat, nil
}

// Queue finds the Josephus winner with a queue: move k-1 players from the front
// to the back, and drop the next. It takes O(nk) time and O(n) memory.
func Queue(ctx context.Context, n, k int64) (int64, error) {
	queue := make([]int64, n)
	for i := range n {
		queue[i] = i + 1
	}
	for len(queue) > 1 {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		for range (k - 1) % int64(len(queue)) { // Whole laps change nothing.
			queue = append(queue[1:], queue[0])
		}
		queue = queue[1:]
	}
	return queue[0], nil
}

// Linear finds the Josephus winner by the recurrence, in O(n) time and constant
// memory.
//
// Number the seats from 0. Once the first player has left, the rest form a
// smaller circle that starts at seat k. So the winner of a circle sits k seats
// after the winner of the circle one smaller.
func Linear(ctx context.Context, n, k int64) (int64, error) {
	var winner uint64 // Of a circle of 1. Unsigned, so that adding k cannot overflow.
	for size := uint64(2); size <= uint64(n); size++ {
		if size%checkInterval == 0 && ctx.Err() != nil {
			return 0, ctx.Err()
		}
		winner = (winner + uint64(k)) % size
	}
	return int64(winner) + 1, nil
}
