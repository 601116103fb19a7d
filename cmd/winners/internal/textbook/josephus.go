// Package textbook implements the games as they are usually taught. It contains
// the slow algorithms, which are written for clarity, and the turn-by-turn
// explanations.
//
// Its functions do not validate their input, which must be valid for package
// solve.
package textbook

import "context"

// checkInterval is the number of steps between checks of the context.
const checkInterval = 1 << 16

// List finds the Josephus winner with a circular linked list. Each turn skips
// k-1 players and unlinks the next one. It takes O(nk) time and O(n) memory.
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
		for range (k - 1) % size { // Skip complete laps.
			before = before.next
		}
		before.next = before.next.next
	}
	return before.seat, nil
}

// Queue finds the Josephus winner with a queue. Each turn moves k-1 players
// from the front to the back and removes the next one. It takes O(nk) time and
// O(n) memory.
func Queue(ctx context.Context, n, k int64) (int64, error) {
	queue := make([]int64, n)
	for i := range n {
		queue[i] = i + 1
	}
	for len(queue) > 1 {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		for range (k - 1) % int64(len(queue)) { // Skip complete laps.
			queue = append(queue[1:], queue[0])
		}
		queue = queue[1:]
	}
	return queue[0], nil
}

// Linear finds the Josephus winner with the recurrence, in O(n) time and O(1)
// memory.
//
// Number the seats from 0. After the first elimination, the remaining players
// form a smaller circle that starts at seat k. So the winner of a circle is k
// seats after the winner of a circle with one player fewer.
func Linear(ctx context.Context, n, k int64) (int64, error) {
	// Start with a circle of one player. The type is unsigned so that adding k cannot
	// overflow.
	var winner uint64
	for size := uint64(2); size <= uint64(n); size++ {
		if size%checkInterval == 0 && ctx.Err() != nil {
			return 0, ctx.Err()
		}
		winner = (winner + uint64(k)) % size
	}
	return int64(winner) + 1, nil
}
