package engine

// Forgetter is Rules whose state holds more of a hidden duelist's secrets than
// its tracks. The computer opponent must not play on them.
type Forgetter[S comparable] interface {
	// Forget returns s with those secrets of a seat put back to what these
	// rules' own set-up would suggest. It must wait for the same choice.
	Forget(s S, seat Seat) S
}

func (t state[S]) Forget(seat Seat) State {
	if rules, ok := t.rules.(Forgetter[S]); ok {
		return t.at(rules.Forget(t.s, seat))
	}
	return t
}
