package engine

import (
	"fmt"
	"strings"
)

// Verb names a GM command.
type Verb string

// The commands that every ruleset obeys while the duel is undecided.
const (
	// Yield is a defeat for Seat like any other.
	Yield Verb = "yield"
	// Set puts Seat's Track at Value, which is within the track's range. It is
	// also obeyed once the duel is decided, and then changes only the track.
	Set Verb = "set"
	// Bonus adds Value to Seat's next roll or, if Lasting, to all of them. It
	// replaces an earlier bonus of the same sort, and a Value of 0 lifts both.
	Bonus Verb = "bonus"
)

// LastingWord ends a Bonus command that stays until it is lifted.
const LastingWord = "lasting"

// MaxTrack is the highest that any track can be set.
const MaxTrack = 999

// Command is something that the GM does to a duel.
type Command struct {
	Verb Verb `json:"verb"`
	// Seat is Nobody in a command that names no seat.
	Seat  Seat   `json:"seat"`
	Track string `json:"track,omitempty"`
	Value int    `json:"value,omitempty"`
	// Lasting marks a Bonus that stays until it is lifted.
	Lasting bool `json:"lasting,omitempty"`
	// Early marks a command that is legal only before anyone has locked.
	Early bool `json:"early,omitempty"`
	// Outside marks a Set that carries a change made in another duel or in the
	// roster. A duel that it ends gives no spoils or growth.
	Outside bool `json:"outside,omitempty"`
}

// String spells the command as it is typed after "gm".
func (c Command) String() string {
	words := []string{string(c.Verb)}
	if c.Seat != Nobody {
		words = append(words, c.Seat.String())
	}
	if c.Verb == Set {
		words = append(words, c.Track, fmt.Sprint(c.Value))
	}
	if c.Verb == Bonus {
		words = append(words, fmt.Sprintf("%+d", c.Value))
	}
	if c.Lasting {
		words = append(words, LastingWord)
	}
	return strings.Join(words, " ")
}
