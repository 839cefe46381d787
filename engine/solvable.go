package engine

// The interfaces in this file are optional. A ruleset implements one to make the
// odds quicker, or to keep a secret from the computer opponent.

// Attrition is for Rules in which each seat has one strength, the total of its
// tracks, and is beaten when that runs out. The tracks drain as Damage says, and
// never rise. Strength has no other effect on the duel, apart from what Losses says.
//
// It lets the odds run the rules once for each kind of turn, where they would
// otherwise run them again at every pair of strengths.
type Attrition[S comparable] interface {
	// Refill returns s with every track at Plenty.
	Refill(s S) S
	// Losses returns a new table, or nil if the dice take no account of strength.
	// With a table, a turn's dice must lead to one refilled state however they fall.
	Losses() LossTable[S]
}

// Plenty is more than any one turn can take from a track.
const Plenty = 10_000

// LossTable appends the ways in which a turn's dice can fall between seats of
// these strengths. The state is refilled, and waits for the turn's first die. A
// table remembers its work, so it is for one goroutine at a time.
type LossTable[S any] func(s S, strength [2]int, into []Toll) []Toll

// Toll is what each seat may lose in a turn, and how likely that is.
type Toll struct {
	Left, Right int32
	Chance      float64
}

// Simplifier is for Rules whose state holds numbers that are only kept count of.
// Without those, the exact odds have fewer states to solve.
type Simplifier[S comparable] interface {
	// Simplify clears whatever has no bearing on who wins, on how long that takes,
	// or on the value of either seat's first track.
	Simplify(s S) S
}

// Forgetter is for Rules whose state holds more of a hidden duelist's secrets
// than its tracks. The computer opponent must not play on them.
type Forgetter[S comparable] interface {
	// Forget returns s with those secrets of a seat put back to what these
	// rules' own set-up would suggest. It must wait for the same choice.
	Forget(s S, seat Seat) S
}

// solvable is what the odds and the computer opponent need of a state.
type solvable interface {
	// Refill and Losses are the methods of Attrition, and return nil under other rules.
	Refill() State
	Losses() LossTable[State]
	// Simplify and Forget change nothing under rules that lack them.
	Simplify() State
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

func (t state[S]) Losses() LossTable[State] {
	if rules, ok := t.rules.(Attrition[S]); ok {
		if table := rules.Losses(); table != nil {
			return func(s State, strength [2]int, into []Toll) []Toll { return table(s.(state[S]).s, strength, into) }
		}
	}
	return nil
}

func (t state[S]) Simplify() State {
	if rules, ok := t.rules.(Simplifier[S]); ok {
		return t.at(rules.Simplify(t.s))
	}
	return t
}

func (t state[S]) Forget(seat Seat) State {
	if rules, ok := t.rules.(Forgetter[S]); ok {
		return t.at(rules.Forget(t.s, seat))
	}
	return t
}
