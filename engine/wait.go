package engine

// Wait is what a state needs before the duel can go on: a die, a choice from
// one or both seats, or, once it is over, nothing.
type Wait struct {
	// Die has no sides unless a die is needed.
	Die    Die
	Choice [2]bool
	// Winner is set as soon as the duel is decided, even while spoils are chosen.
	Winner Outcome
	// Fresh marks the start of a turn. An undo takes back one turn, and the box's
	// dice are derived from the turn's number. Only dice may come before the first
	// turn. Spoils are not turns.
	Fresh bool
}

// Rolls reports whether a die is needed.
func (w Wait) Rolls() bool { return w.Die.Sides > 0 }

// Chooses reports whether a choice is needed.
func (w Wait) Chooses() bool { return w.Choice[Left] || w.Choice[Right] }

// Over reports whether nothing more can happen.
func (w Wait) Over() bool { return !w.Rolls() && !w.Chooses() }

// Only is a Choice that one seat makes alone.
func Only(seat Seat) [2]bool { return [2]bool{seat == Left, seat == Right} }

// Die asks for one die of up to 100 sides.
type Die struct {
	// Label is a fixed name, such as "exchange", that the box derives the roll
	// from. It must never change. Ruleset.Purpose gives the words that are shown.
	Label string
	Sides uint8
	Seat  Seat
	// Pause makes the box stop before this die, so that the GM can step in.
	Pause bool
	// Private marks a die whose size gives away one of its seat's numbers.
	Private bool
}
