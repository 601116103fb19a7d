package solve_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/winners/winners/solve"
)

func ExampleJosephus() {
	winner, err := solve.Josephus(context.Background(), 41, 3)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(winner)
	// Output: 31
}

func ExampleJosephusBig() {
	n := new(big.Int).SetUint64(9876543210987654321)
	winner, err := solve.JosephusBig(context.Background(), n, 12031)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(winner)
	// Output: 3554846299321782414
}

func ExampleOrder() {
	for seat, err := range solve.Order(context.Background(), 5, 2) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(seat, " ")
	}
	// Output: 2 4 1 5 3
}

func ExamplePredict() {
	totals, err := solve.Predict(context.Background(), []int64{1, 5, 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(totals.First, totals.Second, totals.FirstWins())
	// Output: 3 5 false
}

func ExampleMoves() {
	moves, err := solve.Moves(context.Background(), []int64{1, 5, 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(moves)
	// Output: LLL
}

// In this example, each player holds a card with a number on it. When a player is
// eliminated, that number becomes the next step.
func ExamplePlay() {
	steps := []int64{1, 3, 2, 1, -3, -1} // The first step, followed by the card of each seat.
	for seat, err := range solve.Play(context.Background(), 5, func(_, previous int64) int64 { return steps[previous] }) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(seat, " ")
	}
	// Output: 1 4 5 3 2
}

func ExampleLeastK() {
	k, err := solve.LeastK(context.Background(), 41, 31, solve.Range{From: 1, To: 1000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(k)
	// Output: 3
}

func ExamplePredictGreedy() {
	totals, _, err := solve.PredictGreedy(context.Background(), []int64{2, 2, 1, 5, 3, 8, 7, 3}, solve.GreedySecond)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(totals.First, totals.Second)
	// Output: 18 13
}

func ExampleSizesWonBy() {
	var sizes []*big.Int
	for n, err := range solve.SizesWonBy(context.Background(), 3, big.NewInt(1), big.NewInt(1000)) {
		if err != nil {
			log.Fatal(err)
		}
		sizes = append(sizes, n)
	}
	fmt.Println(sizes)
	// Output: [1 4 6 9 31 70 105 355 799]
}
