package engine

import (
	"fmt"
	"slices"

	"duelbox/engine/keys"
)

// Seat is a side of the table. Left and Right index arrays of two.
type Seat uint8

// The seats. Nobody stands where there is no seat, or no owner.
const (
	Left Seat = iota
	Right
	Nobody
)

// Seats is both seats, in the order in which they roll.
var Seats = [2]Seat{Left, Right}

var seatNames = []string{"left", "right", "nobody"}

// Other returns the seat across the table.
func (s Seat) Other() Seat { return s ^ 1 }

// Wins is the outcome in which this seat has won.
func (s Seat) Wins() Outcome { return LeftWins + Outcome(s) }

// Errorf reports a fault in one of this seat's keys.
func (s Seat) Errorf(key, format string, args ...any) error {
	return keys.Errorf(keys.Path(s.String(), key), format, args...)
}

func (s Seat) String() string { return seatNames[s] }

// MarshalText writes the seat's name.
func (s Seat) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a seat's name.
func (s *Seat) UnmarshalText(text []byte) error { return readName(s, seatNames, text) }

// ParseSeat reads "left" or "right" in any letter case.
func ParseSeat(word string) (Seat, bool) {
	i := slices.Index(seatNames[:Nobody], keys.Slug(word))
	return Seat(max(i, 0)), i >= 0
}

// Outcome is how a duel stands.
type Outcome uint8

// The outcomes.
const (
	Undecided Outcome = iota
	LeftWins
	RightWins
	Draw
)

var outcomeNames = []string{"", "left", "right", "draw"}

// Beaten is the outcome when these seats are beaten.
func Beaten(left, right bool) Outcome {
	switch {
	case left && right:
		return Draw
	case left:
		return RightWins
	case right:
		return LeftWins
	}
	return Undecided
}

// Seat returns the winner, or Nobody.
func (o Outcome) Seat() Seat {
	if o == LeftWins || o == RightWins {
		return Seat(o - LeftWins)
	}
	return Nobody
}

func (o Outcome) String() string { return outcomeNames[o] }

// MarshalText writes "left", "right", "draw" or nothing.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (o *Outcome) UnmarshalText(text []byte) error { return readName(o, outcomeNames, text) }

func readName[T ~uint8](into *T, names []string, text []byte) error {
	i := slices.Index(names, string(text))
	if i < 0 {
		return fmt.Errorf("%s is not one of %q", keys.Quote(string(text)), names)
	}
	*into = T(i)
	return nil
}
