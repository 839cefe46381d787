package engine

// MaxBonus is the most that the GM can add to a roll, or take off it.
const MaxBonus = 99

// Bonuses is what the GM has added to each seat's rolls. A ruleset keeps it in
// its state, and says which of its rolls count.
type Bonuses struct {
	// Next is for one roll, and comes on top of Lasting.
	Next    [2]int8 `json:"next,omitzero"`
	Lasting [2]int8 `json:"lasting,omitzero"`
}

// Obey carries out a Bonus command.
func (b *Bonuses) Obey(command Command) {
	switch seat := command.Seat; {
	case command.Value == 0:
		b.Next[seat], b.Lasting[seat] = 0, 0
	case command.Lasting:
		b.Lasting[seat] = int8(command.Value)
	default:
		b.Next[seat] = int8(command.Value)
	}
}

// Of is what a seat adds to its next roll.
func (b Bonuses) Of(seat Seat) int { return int(b.Next[seat]) + int(b.Lasting[seat]) }

// Spend uses up the bonus that each of these seats had for its next roll.
func (b *Bonuses) Spend(seats ...Seat) {
	for _, seat := range seats {
		b.Next[seat] = 0
	}
}

// Terms returns a seat's bonus as part of a sum: one term, or none.
func (b Bonuses) Terms(seat Seat) []Term {
	if b.Of(seat) == 0 {
		return nil
	}
	return []Term{Plain("GM's bonus", b.Of(seat))}
}

// Marks returns a mark for each bonus that a seat has.
func (b Bonuses) Marks(seat Seat) (marks []Text) {
	if b.Lasting[seat] != 0 {
		marks = append(marks, Textf("bonus %+d", b.Lasting[seat]))
	}
	if b.Next[seat] != 0 {
		marks = append(marks, Textf("next roll %+d", b.Next[seat]))
	}
	return marks
}

// Explain returns a sentence to add to the log of a roll whose number needed
// includes a seat's bonus. It starts with a space, and is "" if there is no bonus.
func (b Bonuses) Explain(seat Seat) Text {
	if b.Of(seat) == 0 {
		return ""
	}
	return Textf(" The number needed includes the GM's bonus of %+d.", b.Of(seat))
}
