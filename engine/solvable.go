package engine

// Attrition is Rules in which each seat has one strength, the total of its
// tracks, and is beaten when that runs out. The tracks drain in order and never
// rise. Strength has no other effect on the duel, apart from what Losses says.
//
// It is optional. It lets the odds run the rules once for each kind of turn,
// where they would otherwise run them again at every pair of strengths.
type Attrition[S comparable] interface {
	// Refill returns s with every track at Plenty.
	Refill(s S) S
	// Losses is given a refilled state that waits for a turn's first die. It
	// returns nil if the dice take no account of strength. Otherwise, every way
	// that they can fall must lead to the same state once that is refilled.
	Losses(s S) LossTable
}

// Plenty is more than any one turn can take from a track.
const Plenty = 10_000

// LossTable appends the ways in which a turn's dice can fall between seats of
// these strengths. It is for one goroutine at a time.
type LossTable func(strength [2]int, into []Toll) []Toll

// Toll is what each seat may lose in a turn, and how likely that is.
type Toll struct {
	Left, Right int
	Chance      float64
}

// Forgetter is Rules whose state holds more of a hidden duelist's secrets than
// its tracks. The computer opponent must not play on them.
type Forgetter[S comparable] interface {
	// Forget returns s with those secrets of a seat put back to what these
	// rules' own set-up would suggest. It must wait for the same choice.
	Forget(s S, seat Seat) S
}

// solvable is what the odds and the computer opponent need of a state.
type solvable interface {
	// Refill and Losses are the methods of Attrition, and return nil under other rules.
	Refill() State
	Losses() LossTable
	// Forget is the method of Forgetter, and changes nothing under other rules.
	Forget(seat Seat) State
	// Adopt returns a state of the same set-up as one of this duel, so that the
	// two can be compared. It is a quick form of Load(other.Save()).
	Adopt(other State) State
}

func (t state[S]) Adopt(other State) State { return t.at(other.(state[S]).s) }

func (t state[S]) Refill() State {
	if rules, ok := t.rules.(Attrition[S]); ok {
		return t.at(rules.Refill(t.s))
	}
	return nil
}

func (t state[S]) Losses() LossTable {
	if rules, ok := t.rules.(Attrition[S]); ok {
		return rules.Losses(t.s)
	}
	return nil
}

func (t state[S]) Forget(seat Seat) State {
	if rules, ok := t.rules.(Forgetter[S]); ok {
		return t.at(rules.Forget(t.s, seat))
	}
	return t
}
