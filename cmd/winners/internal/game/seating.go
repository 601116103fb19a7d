package game

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A Seating describes how the user numbers and names the seats.
//
// In the standard game, seats are numbered from 1 and counting starts at seat
// 1. The solvers and the cache support only that game. Every other seating is a
// rotation of it, so only the seat numbers need to be converted.
type Seating struct {
	FirstSeat int64    // The number of the first seat: 0 or 1.
	FirstOut  bool     // Circle.Offset is the first seat eliminated, not where counting starts.
	Names     []string // The name of each seat, or nil.
}

// ParseSeat parses a seat number or a player's name. If text is both, it is
// treated as a seat number. Errors refer to the value as name.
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

// ParseSeatOrLast parses a seat number, which may exceed 2^63-1. It returns nil
// for the word "last".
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

// CheckSeat returns an error if a circle of n seats does not have the given seat.
func (s *Seating) CheckSeat(n int64, name string, seat int64) error {
	if seat < s.FirstSeat || seat-s.FirstSeat >= n {
		return invalidf("invalid value %d for %s: the seats are numbered %d to %d", seat, name, s.FirstSeat, n-1+s.FirstSeat)
	}
	return nil
}

// Label returns the name of a seat, or its number if the seats have no names.
// It returns "" for NoSeat.
func (s *Seating) Label(seat int64) string {
	switch {
	case seat == NoSeat:
		return ""
	case s.Names == nil:
		return strconv.FormatInt(seat, 10)
	}
	return s.Names[seat-s.FirstSeat]
}

// rotation returns the number of seats by which c is rotated relative to the
// standard game. It may be negative.
func (s *Seating) rotation(c Circle) int64 {
	if s.FirstOut { // The standard game first eliminates the seat k-1 places after its start.
		return c.Offset - (c.K - 1)
	}
	return c.Offset
}

// fromStandard converts a seat of the standard game to the user's numbering.
func (s *Seating) fromStandard(c Circle, seat int64) int64 {
	return rotate(seat-1, s.rotation(c), c.N) + s.FirstSeat
}

// fromStandardHuge converts a seat of the standard game to the user's
// numbering, in a circle whose size n may exceed 2^63-1.
func (s *Seating) fromStandardHuge(c Circle, n, seat *big.Int) *big.Int {
	shown := new(big.Int).Add(seat, big.NewInt(s.rotation(c)-1))
	return shown.Mod(shown, n).Add(shown, big.NewInt(s.FirstSeat))
}

// toStandard converts a seat in the user's numbering to a seat of the standard game.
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
