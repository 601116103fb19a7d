//go:build unix

package main

import (
	"fmt"
	"image/color"
	"image/png"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jmoiron/sqlx"
)

// A circleGame is a rule and a seating, played here by brute force.
type circleGame struct {
	k       int
	steps   []int  // In place of k.
	seating string // A flag that takes the anchor, or empty.
	anchor  int    // From 0.
	lowest  int
}

// Every circle has from fewest to most seats.
const fewest, most = 5, 9

func everyCircleGame() (games []circleGame) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, seating := range []string{"", "--start", "--first-out"} {
		for lowest := range 2 {
			g := circleGame{k: 2 + r.IntN(12), seating: seating, anchor: 1 + r.IntN(fewest-1), lowest: lowest}
			if seating == "" {
				g.anchor = 0
			}
			games = append(games, g)
			if g.steps = []int{2 + r.IntN(9), -2 - r.IntN(9), 3}; seating != "--first-out" {
				games = append(games, g)
			}
		}
	}
	return games
}

// order walks round the circle a seat at a time.
func (g circleGame) order(n int) (seats []int) {
	gone := make([]bool, n)
	for at := g.anchor; len(seats) < n; gone[at] = true {
		step, direction := g.k, 1
		if g.steps != nil {
			step = g.steps[len(seats)%len(g.steps)]
		}
		if step < 0 {
			step, direction = -step, n-1
		}
		if len(seats) == 0 { // The starting seat is count one.
			step--
		}
		if len(seats) == 0 && g.seating == "--first-out" {
			step = 0
		}
		for step > 0 {
			if at = (at + direction) % n; !gone[at] {
				step--
			}
		}
		seats = append(seats, at+g.lowest)
	}
	return seats
}

func (g circleGame) winner(n int) []int { return g.order(n)[n-1:] }

// turns returns the turn of each seat.
func (g circleGame) turns(n int) []int {
	turns := make([]int, n)
	for i, seat := range g.order(n) {
		turns[seat-g.lowest] = i + 1
	}
	return turns
}

func (g circleGame) seatFlags() (flags string) {
	if g.seating != "" {
		flags = fmt.Sprintf(" %s %d", g.seating, g.anchor+g.lowest)
	}
	return flags + strings.Repeat(" --zero-based", 1-g.lowest)
}

// flags returns the game as it is typed after N; or with "-k", for a batch.
func (g circleGame) flags(beforeK string) string {
	if g.steps != nil {
		return " --steps " + join(g.steps, ",") + g.seatFlags()
	}
	return fmt.Sprintf(" %s %d%s", beforeK, g.k, g.seatFlags())
}

func join[T any](values []T, separator string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", separator)
}

func lines[T any](values []T) string { return join(values, "\n") + "\n" }

func inEachCircle(answer func(n int) []int) (all []int) {
	for n := fewest; n <= most; n++ {
		all = append(all, answer(n)...)
	}
	return all
}

func listForEachCircle(answer func(n int) []int) (text string) {
	for n := fewest; n <= most; n++ {
		text += join(answer(n), " ") + "\n"
	}
	return text
}

// routes returns each way to ask a game, and what it must print.
func (g circleGame) routes() map[string]string {
	const n, sizes = most, " 5..9"
	game, order, seat := g.flags(""), g.order(n), fmt.Sprint(3+g.lowest)
	names := strings.Fields("a b c d e f g h i")
	named, winner := " --names "+join(names, ","), names[order[n-1]-g.lowest]
	turnOfSeat := func(n int) []int { return g.turns(n)[3:4] }
	batch := " -q --format text" + g.flags("-k")
	routes := map[string]string{
		"seq 5 9 | winners batch josephus" + batch:             lines(inEachCircle(g.winner)),
		"seq 9 | sed 's/^/9 /' | winners batch order" + batch:  lines(order),
		"seq 5 9 | winners batch order --seat " + seat + batch: lines(inEachCircle(turnOfSeat)),
		"winners josephus 9" + game:                            lines(g.winner(n)),
		"winners josephus" + game + named:                      winner + "\n",
		"winners josephus" + sizes + game:                      lines(inEachCircle(g.winner)),
		"winners order 9" + game:                               lines(order),
		"winners order 9 --turns 2..4" + game:                  lines(order[1:4]),
		"winners order 9 --last 2" + game:                      lines(order[n-2:]),
		"winners order 9 --by-seat" + game:                     lines(g.turns(n)),
		"winners order 9 --seat " + seat + game:                lines(turnOfSeat(n)),
		"winners order --seat d" + game + named:                lines(turnOfSeat(n)),
		"winners order" + sizes + game:                         lines(inEachCircle(g.order)),
		"seq 5 9 | winners batch order --turns 7.." + batch:    listForEachCircle(func(n int) []int { return g.order(n)[min(n, 6):] }),
		"seq 5 9 | winners batch order --last 6" + batch:       listForEachCircle(func(n int) []int { return g.order(n)[max(n-6, 0):] }),
		"seq 5 9 | winners batch order --by-seat" + batch:      listForEachCircle(g.turns),
		"winners plot -o - --after 3" + game + named + ` | sed -n 's/.*<title>\(.\): turn \(.\).*/\2\1/p' | sort | cut -c 2`: lines([]string{
			names[order[0]-g.lowest], names[order[1]-g.lowest], names[order[2]-g.lowest],
		}),
		"winners plot -o - --after 7 9" + game + " | grep -c winner; winners plot -o - --after 8 9" + game + " | grep -c winner": "0\n1\n",
		"winners order --turns 7.." + sizes + game:                   lines(inEachCircle(func(n int) []int { return g.order(n)[min(n, 6):] })),
		"winners order --last 6" + sizes + game:                      lines(inEachCircle(func(n int) []int { return g.order(n)[max(n-6, 0):] })),
		"winners order --seat " + seat + sizes + game:                lines(inEachCircle(turnOfSeat)),
		"winners order --by-seat" + sizes + game:                     lines(inEachCircle(g.turns)),
		"winners josephus --explain" + game + named + " | tail -n 1": winner + " is the last one remaining and wins.\n",
		"winners josephus --explain" + game + named + " | head -n 1": "The circle has 9 seats: " + join(names, ", ") + ".\n",
	}
	if g.steps != nil {
		return routes
	}

	least := g
	for least.k = 2; !slices.Equal(least.winner(n), g.winner(n)); {
		least.k++
	}
	findK := fmt.Sprint("9 ", order[n-1])
	maps.Copy(routes, map[string]string{
		"winners josephus --grid --no-header" + sizes + game + " | cut -d , -f 2":              lines(inEachCircle(g.winner)),
		"winners find-k --min-k 2 " + findK + g.seatFlags():                                    fmt.Sprintln(least.k),
		"echo " + findK + " | winners batch find-k -q --min-k 2 --format text" + g.seatFlags(): fmt.Sprintln(least.k),
	})
	for _, method := range []string{"list", "queue", "linear", "jump"} {
		routes["winners josephus 9 --method "+method+game] = lines(g.winner(n))
	}
	if g.seating != "" {
		routes[fmt.Sprintf("echo 9 %d %d | winners batch josephus -q --format text --field %s=3 --zero-based=%t",
			g.k, g.anchor+g.lowest, g.seating[2:], g.lowest == 0)] = lines(g.winner(n))
	}
	return routes
}

func TestEveryJosephusCommandAgreesWithBruteForce(t *testing.T) {
	for _, g := range everyCircleGame() {
		t.Run(g.flags(""), func(t *testing.T) {
			h := newHome(t)
			for line, want := range g.routes() {
				h.want(line, 0, want, "")
			}
		})
	}
}

// margin plays an array by brute force. Bit 0 of greedy is the mover, and bit 1 the other.
func margin(scores []int, greedy int) int {
	if len(scores) == 0 {
		return 0
	}
	last, swapped := len(scores)-1, greedy>>1|greedy&1<<1
	left, right := scores[0]-margin(scores[1:], swapped), scores[last]-margin(scores[:last], swapped)
	switch {
	case greedy&1 == 0:
		return max(left, right)
	case scores[0] >= scores[last]:
		return left
	}
	return right
}

func TestEveryWayToPlayAnArrayAgreesWithBruteForce(t *testing.T) {
	h, r := newHome(t), rand.New(rand.NewPCG(1, 1))
	var scores []int
	for margins := map[int]bool{}; len(margins) < 4; { // Until each choice of players gives its own answer.
		scores, margins = r.Perm(9), map[int]bool{}
		for greedy := range 4 {
			margins[margin(scores, greedy)] = true
		}
	}
	for flags, greedy := range map[string]int{
		"": 0, "--no-cache": 0, "--greedy first": 1, "--greedy second": 2, "--greedy both": 3,
		"--method recursive": 0, "--method table": 0, "--method row": 0, "--method fusion": 0,
	} {
		ask, want := "echo "+join(scores, " ")+" | winners -q --format text --columns margin "+flags, fmt.Sprintln(margin(scores, greedy))
		h.want(ask+" predict", 0, want, "")
		if !strings.Contains(flags, "method") {
			h.want(ask+" batch predict", 0, want, "")
		}
	}
}

func TestCacheCommandsAffectOnlySelectedRows(t *testing.T) {
	h := newHome(t)
	const fill, count = "winners precompute -q -n 5..9 -k 3; winners predict 1; ", "; winners stats --columns josephus_rows,predict_rows"
	for table, left := range map[string]string{"josephus": "0 1", "predict": "5 0", "all": "0 0"} {
		h.want(fill+"winners clear -q --yes "+table+count, 0, "true\n"+left+"\n", "")
	}
	winners := lines(inEachCircle(circleGame{k: 3, lowest: 1}.winner))
	h.want(fill+"winners export josephus --format text -o out.gz; gzip -d < out.gz", 0, "true\n"+winners, "")

	db := sqlx.MustOpen("sqlite", filepath.Join(h.folder, "cache.db"))
	db.MustExec("INSERT INTO josephus VALUES (1e18, 1e18, 1, 0);" + seal) // Solving it would take years.
	check(t, db.Close())
	h.want("winners verify", 0, "", "skipped 1 row")
}

func TestTheHeatMapHasARowForEachN(t *testing.T) {
	h := newHome(t)
	// With k = 1 the last seat wins, so that column has the top colour. With k = 2, the winners
	// of 2, 3 and 4 are 1, 3 and 1; so only the middle of the next column has it too.
	h.want("winners plot -n 2..4 -k 1..2 -o map.png", 0, "", "")
	file := must(os.Open(filepath.Join(h.folder, "map.png")))
	defer func() { _ = file.Close() }()
	drawn := must(png.Decode(file))
	size := drawn.Bounds().Max
	at := func(row, column int) color.Color { return drawn.At(size.X*(3+3*column)/10, size.Y*(1+row)/4) }
	for row := range 3 {
		if at(row, 0) != at(0, 0) || (at(row, 1) == at(0, 0)) != (row == 1) {
			t.Errorf("row %d has %v and %v", row, at(row, 0), at(row, 1))
		}
	}
}
