package app

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
)

var (
	startFlag     = newValue("start", "start counting at seat `S`")
	firstOutFlag  = newValue("first-out", "make seat `S` leave first, and count on from there")
	zeroBasedFlag = newSwitch("zero-based", "number the seats, given and printed, from 0")
	namesFlag     = newValue("names", "name the seats, from a `LIST`")
	seatingFlags  = []flag{startFlag, firstOutFlag, zeroBasedFlag}
)

// A seating is the user's convention for seats. Each is the standard game, in
// which seats run from 1 and counting starts there, turned round the circle.
// Solvers and the cache know only the standard game.
type seating struct {
	lowest   int64  // The number of the first seat.
	anchor   int64  // The seat given to --start or --first-out, less lowest.
	flag     string // Which of the two it was, if either.
	firstOut bool
	names    []string // Of the seats, if they have any.
}

func (c *call) seating() (seating, error) {
	s := seating{lowest: 1, firstOut: c.has(firstOutFlag)}
	if c.on(zeroBasedFlag) {
		s.lowest = 0
	}
	err := c.atMostOne(startFlag, firstOutFlag)
	if err == nil && c.has(namesFlag) {
		s.names, err = readList(c, namesFlag, nameList)
	}
	for _, f := range []valueFlag{startFlag, firstOutFlag} {
		if err == nil && c.has(f) {
			s.flag = f.String()
			s.anchor, err = s.read(s.flag, c.value(f))
		}
	}
	return s, err
}

// read reads a seat that the user gave, as its distance from the first. A number is a
// seat before it is a name.
func (s *seating) read(name, text string) (int64, error) {
	seat, err := number.Int(name, text)
	isSeat := err == nil && s.lowest <= seat && seat-s.lowest < int64(len(s.names))
	named := slices.Index(s.names, number.Trim(text))
	switch {
	case !isSeat && named >= 0 && slices.Contains(s.names[named+1:], s.names[named]):
		return 0, usagef("%s is %s, a name that several seats hold; give the seat's number", name, quote(text))
	case !isSeat && named >= 0:
		return int64(named), nil
	case err != nil && s.names != nil:
		return 0, usagef("%s is %s, which is neither a seat nor one of the names", name, quote(text))
	case err != nil:
		return 0, usage(err)
	}
	return s.distance(name, seat)
}

func (s *seating) distance(name string, seat int64) (int64, error) {
	if seat < s.lowest {
		return 0, usagef("%s is %d; seats start at %d", name, seat, s.lowest)
	}
	return seat - s.lowest, nil
}

// place is distance for a seat of a circle of n.
func (s *seating) place(n int64, name string, seat int64) (int64, error) {
	distance, err := s.distance(name, seat)
	if err != nil {
		return 0, err
	}
	return distance, s.within(n, name, distance)
}

// within refuses a seat, as read returns it, that a circle of n does not have.
func (s *seating) within(n int64, name string, seat int64) error {
	if seat >= n {
		return usagef("%s is %d, but the seats are %d to %d", name, seat+s.lowest, s.lowest, n-1+s.lowest)
	}
	return nil
}

// readWithin is read for a seat of a circle of n.
func (s *seating) readWithin(n int64, name, text string) (int64, error) {
	seat, err := s.read(name, text)
	if err == nil {
		err = s.within(n, name, seat)
	}
	return seat, err
}

// check refuses a circle too small to have the anchor, or not the size of the names.
func (s *seating) check(n int64) error {
	if s.names != nil && n != int64(len(s.names)) {
		return usagef("there are %s, but %s", console.Counted(n, "seat"), console.Counted(int64(len(s.names)), "name"))
	}
	return s.within(n, s.flag, s.anchor)
}

// label returns a seat, as show numbers it, in words that are safe to put before a person.
func (s *seating) label(seat int64) string {
	if s.names == nil {
		return strconv.FormatInt(seat, 10)
	}
	return output.Printable(s.names[seat-s.lowest])
}

// rotation returns how many seats on the standard game is turned. It may be negative.
func (s *seating) rotation(k int64) int64 {
	if s.firstOut { // The standard game's first to leave is k-1 seats from its start.
		return s.anchor - (k - 1)
	}
	return s.anchor
}

// show returns the user's number for a seat of the standard game.
func (s *seating) show(c solve.Circle, seat int64) int64 {
	return rotate(seat-1, s.rotation(c.K), c.N) + s.lowest
}

// showBig is show for a circle of any size.
func (s *seating) showBig(n *big.Int, k int64, seat *big.Int) *big.Int {
	shown := new(big.Int).Add(seat, big.NewInt(s.rotation(k)-1))
	return shown.Mod(shown, n).Add(shown, big.NewInt(s.lowest))
}

// standard returns the standard game's seat for one that read returned.
func (s *seating) standard(c solve.Circle, seat int64) int64 {
	return rotate(seat, -s.rotation(c.K), c.N) + 1
}

// rotate returns (seat + by) mod n, for 0 ≤ seat < n, without overflow.
func rotate(seat, by, n int64) int64 {
	if by == 0 {
		return seat
	}
	by %= n
	if by > 0 {
		by -= n
	}
	seat += by
	if seat < 0 {
		seat += n
	}
	return seat
}
