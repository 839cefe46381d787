package mindscape

import "duelbox/engine"

const (
	contact       = 3 // tangents
	upkeepCost    = 1 // PSPs a round
	initiativeDie = 10
	checkDie      = 20
	attacksEach   = 2
)

// phase is what a round waits for. Saved duels hold these numbers.
type phase uint8

const (
	choosing phase = iota
	leftInitiative
	rightInitiative
	attacking
	defending
)

type state struct {
	PSP      [2]int16 `json:"psp"`
	Tangents [2]int16 `json:"tangents"`
	// Opening is set until round one is revealed.
	Opening bool           `json:"opening,omitempty"`
	Round   round          `json:"round,omitzero"`
	Winner  engine.Outcome `json:"winner,omitempty"`
	// Bonus is added to the score of a check.
	Bonus engine.Bonuses `json:"bonus,omitzero"`
}

// round is the part of a state that lasts from a reveal to the round's last die.
type round struct {
	Phase   phase     `json:"phase"`
	Choices [2]choice `json:"choices"`
	// Paid is set once an attack has paid the rest of its cost.
	Paid      [2]bool     `json:"paid"`
	Disrupted [2]bool     `json:"disrupted"`
	First     engine.Seat `json:"first"`
	// Attack counts from 0 through first, second, first, second.
	Attack uint8 `json:"attack"`
	// Face is the roll that the next one answers: left's initiative, or an attack.
	Face uint8 `json:"face"`
}

func (d round) attacker() engine.Seat { return d.First ^ engine.Seat(d.Attack%2) }

// powers returns the attack being made and the defense that it meets.
func (d round) powers() (a, def power) {
	return d.Choices[d.attacker()][attack], d.Choices[d.attacker().Other()][defense]
}

// Each check has a label of its own, so that a defense roll that is skipped
// does not hand its face to the next.
var checkLabels = [2][attacksEach]string{
	attack:  {"first attack", "second attack"},
	defense: {"first defense", "second defense"},
}

// ceiling is the highest face that passes a check: 1 always succeeds, and 20
// always fails.
func ceiling(score int) int { return min(max(score, 1), checkDie-1) }

// scores returns a seat's score for an attack, and the guard that it meets, which
// is the highest attack roll that the defense can answer. Both include the GM's bonus.
func (r *rules) scores(seat engine.Seat, a, d power, bonus engine.Bonuses) (score, guard int) {
	if d != none {
		guard = r.minds[seat.Other()].score(defense, d) + bonus.Of(seat.Other())
	}
	return r.minds[seat].score(attack, a) + r.modifiers[a][d] + bonus.Of(seat), guard
}

// scoresNow is the scores of the attack that is being made.
func (r *rules) scoresNow(s *state) (score, guard int) {
	a, d := s.Round.powers()
	return r.scores(s.Round.attacker(), a, d, s.Bonus)
}

func (r *rules) Wait(s state) engine.Wait {
	switch {
	case s.Winner != engine.Undecided:
		return engine.Wait{Winner: s.Winner}
	case s.Round.Phase == choosing:
		return engine.Wait{Choice: [2]bool{true, true}, Fresh: true}
	}
	return engine.Wait{Die: s.Round.die()}
}

func (d round) die() engine.Die {
	switch d.Phase {
	case leftInitiative:
		return engine.Die{Label: "initiative", Sides: initiativeDie, Seat: engine.Left}
	case rightInitiative:
		return engine.Die{Label: "initiative", Sides: initiativeDie, Seat: engine.Right}
	case defending:
		return engine.Die{Label: checkLabels[defense][d.Attack/2], Sides: checkDie, Seat: d.attacker().Other()}
	}
	return engine.Die{Label: checkLabels[attack][d.Attack/2], Sides: checkDie, Seat: d.attacker(), Pause: true}
}

func (r *rules) Choose(s state, moves [2]engine.Move, log *engine.Log) state {
	var choices [2]choice
	for seat, move := range moves {
		choices[seat][attack], choices[seat][defense] = split(move)
	}
	r.tellReveal(choices, log)
	s.Opening = false
	for _, seat := range engine.Seats {
		s.pay(seat, defense.cost(choices[seat][defense])+upFront(choices[seat][attack]))
		r.tellCosts(seat, choices[seat], log)
	}
	switch {
	case choices[engine.Left][attack] != none || choices[engine.Right][attack] != none:
		s.Round = round{Phase: leftInitiative, Choices: choices}
		return s
	case s.Tangents == [2]int16{}:
		r.tellTruce(log)
		return s.decided(engine.Draw)
	}
	return r.upkeep(s, log)
}

func (r *rules) Roll(s state, face int, log *engine.Log) state {
	switch s.Round.Phase {
	case leftInitiative:
		s.Round.Phase, s.Round.Face = rightInitiative, uint8(face)
		return s
	case rightInitiative:
		return r.initiative(s, face, log)
	case attacking:
		return r.attackCheck(s, face, log)
	}
	return r.defenseCheck(s, face, log)
}

func (r *rules) initiative(s state, face int, log *engine.Log) state {
	first := engine.Nobody
	if left, right := int(s.Round.Face)+r.minds[engine.Left].initiative, face+r.minds[engine.Right].initiative; left < right {
		first = engine.Left
	} else if right < left {
		first = engine.Right
	}
	r.tellInitiative([2]int{int(s.Round.Face), face}, first, log)
	if first == engine.Nobody {
		s.Round.Phase, s.Round.Face = leftInitiative, 0
		return s
	}
	s.Round.First = first
	return r.attackFrom(s, 0, log)
}

// attackFrom goes on to the first attack that is still to be made, counting
// from next, or else to the next round.
func (r *rules) attackFrom(s state, next uint8, log *engine.Log) state {
	now := &s.Round
	now.Phase, now.Face = attacking, 0
	for now.Attack = next; now.Attack < 2*attacksEach; now.Attack++ {
		if seat := now.attacker(); now.Choices[seat][attack] != none && !now.Disrupted[seat] {
			return s
		}
	}
	return r.upkeep(s, log)
}

func (r *rules) attackCheck(s state, face int, log *engine.Log) state {
	seat := s.Round.attacker()
	a, _ := s.Round.powers()
	score, guard := r.scoresNow(&s)
	succeeds, answered := face <= ceiling(score), face <= guard
	r.tellAttack(&s, face, succeeds, answered, log)
	s.Bonus.Spend(seat)
	if !succeeds {
		return r.attackFrom(s, s.Round.Attack+1, log)
	}
	if !s.Round.Paid[seat] {
		s.Round.Paid[seat] = true
		s.pay(seat, onSuccess(a))
		r.tellRest(seat, a, log)
	}
	if !answered {
		return r.gainTangent(s, log)
	}
	s.Round.Phase, s.Round.Face = defending, uint8(face)
	return s
}

func (r *rules) defenseCheck(s state, face int, log *engine.Log) state {
	_, guard := r.scoresNow(&s)
	succeeds := face <= ceiling(guard)
	foils := succeeds && face >= int(s.Round.Face)
	r.tellDefense(&s, face, succeeds, foils, log)
	s.Bonus.Spend(s.Round.attacker().Other())
	if foils {
		return r.attackFrom(s, s.Round.Attack+1, log)
	}
	return r.gainTangent(s, log)
}

func (r *rules) gainTangent(s state, log *engine.Log) state {
	seat := s.Round.attacker()
	s.Tangents[seat]++
	r.tellTangent(seat, int(s.Tangents[seat]), log)
	if s.Tangents[seat] >= contact {
		return s.decided(seat.Wins())
	}
	return r.attackFrom(s, s.Round.Attack+1, log)
}

// upkeep begins a round.
func (r *rules) upkeep(s state, log *engine.Log) state {
	s.Round = round{}
	for _, seat := range engine.Seats {
		if s.Tangents[seat] == 0 {
			continue
		}
		kept := s.PSP[seat] >= upkeepCost
		r.tellUpkeep(seat, kept, log)
		s.pay(seat, upkeepCost)
		if !kept {
			s.Tangents[seat] = 0
		}
	}
	return s
}

// pay takes what there is.
func (s *state) pay(seat engine.Seat, cost int) { s.PSP[seat] = max(s.PSP[seat]-int16(cost), 0) }

func (s state) decided(winner engine.Outcome) state {
	return state{PSP: s.PSP, Tangents: s.Tangents, Winner: winner}
}
