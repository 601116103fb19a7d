package game

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A Seating is how the user numbers and names the seats. Every seating is the standard game, in
// which seats run from 1 and counting starts there, turned round the circle. The solvers and the
// cache know only the standard game.
type Seating struct {
	FirstSeat int64    // The number of the first seat: 0 or 1.
	FirstOut  bool     // A circle's anchor is the first to leave, and not where counting starts.
	Names     []string // Of the seats, if they have any.
}

// ParseSeat reads a seat's number or name. A number is a seat before it is a name. The error
// calls the text what.
func (s *Seating) ParseSeat(name, text string) (int64, error) {
	seat, err := number.ParseInt(name, text)
	isSeat := err == nil && s.FirstSeat <= seat && seat-s.FirstSeat < int64(len(s.Names))
	index := slices.Index(s.Names, number.Trim(text))
	switch {
	case !isSeat && index >= 0 && slices.Contains(s.Names[index+1:], s.Names[index]):
		return 0, invalidf("ambiguous value %s for %s: several players have that name; use the seat number", number.Quote(text), name)
	case !isSeat && index >= 0:
		return int64(index) + s.FirstSeat, nil
	case err != nil && s.Names != nil:
		return 0, invalidf("invalid value %s for %s: must be a seat number or a player's name", number.Quote(text), name)
	case err == nil && seat < s.FirstSeat:
		return 0, invalidf("invalid value %d for %s: seats are numbered from %d", seat, name, s.FirstSeat)
	}
	return seat, err
}

// ParseSeatOrLast reads the number of a seat of any size, or for the word last returns nil.
func (s *Seating) ParseSeatOrLast(name, text string) (*big.Int, error) {
	if number.Key(text) == "last" {
		return nil, nil
	}
	seat, err := number.ParseBig(name, text)
	switch {
	case err != nil && !number.IsNumeric(text):
		return nil, fmt.Errorf(`%w or "last"`, err)
	case err == nil && seat.Cmp(big.NewInt(s.FirstSeat)) < 0:
		return nil, invalidf("invalid value %v for %s: seats are numbered from %d", seat, name, s.FirstSeat)
	}
	return seat, err
}

// CheckSeat refuses a seat that a circle of n does not have.
func (s *Seating) CheckSeat(n int64, name string, seat int64) error {
	if seat < s.FirstSeat || seat-s.FirstSeat >= n {
		return invalidf("invalid value %d for %s: the seats are numbered %d to %d", seat, name, s.FirstSeat, n-1+s.FirstSeat)
	}
	return nil
}

// Label returns a seat's name, or else its number. NoSeat has neither.
func (s *Seating) Label(seat int64) string {
	switch {
	case seat == NoSeat:
		return ""
	case s.Names == nil:
		return strconv.FormatInt(seat, 10)
	}
	return s.Names[seat-s.FirstSeat]
}

// rotation returns how many seats on the standard game is turned. It may be negative.
func (s *Seating) rotation(c Circle) int64 {
	if s.FirstOut { // The standard game's first to leave is k-1 seats from its start.
		return c.Offset - (c.K - 1)
	}
	return c.Offset
}

// fromStandard returns the user's number for a seat of the standard game.
func (s *Seating) fromStandard(c Circle, seat int64) int64 {
	return rotate(seat-1, s.rotation(c), c.N) + s.FirstSeat
}

// fromStandardHuge is renumber for a circle of n, which may be any size.
func (s *Seating) fromStandardHuge(c Circle, n, seat *big.Int) *big.Int {
	shown := new(big.Int).Add(seat, big.NewInt(s.rotation(c)-1))
	return shown.Mod(shown, n).Add(shown, big.NewInt(s.FirstSeat))
}

// toStandard is the inverse of renumber.
func (s *Seating) toStandard(c Circle, seat int64) int64 {
	return rotate(seat-s.FirstSeat, -s.rotation(c), c.N) + 1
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
